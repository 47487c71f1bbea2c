import { LRUCache } from "lru-cache";
import { PATIENCE_MS } from "../../edge/inject/tagging.ts";
import { type Coding, decodeWhole, encodeQuickly, encodeThoroughly, type ZlibCoding } from "../http/codings.ts";
import type { BodySink } from "./outlet.ts";
import type { PendingPage } from "./page.ts";
import { StreamedPage } from "./streamed-page.ts";

/** A page within both limits is recoded in one piece, which costs less than streams and can be cached. */
const MAX_WHOLE_COMPRESSED_BYTES = 256 * 1024;
const MAX_WHOLE_DECODED_BYTES = 2 ** 20;
const CACHE_BYTES = 32 * 2 ** 20;

interface Recoded {
  /** The origin's bytes. A result is reused only for equal bytes, so it cannot reach the wrong visitor. */
  raw: Buffer;
  /** All else that the result depends on. */
  inputs: string;
  body?: Buffer | Promise<Buffer>;
}

const recent = new LRUCache<string, Recoded>({
  maxSize: CACHE_BYTES,
  // The result is about as large as the origin's bytes, and sits in a buffer of at least 16 kB.
  sizeCalculation: ({ raw, inputs }, key) => 2 * raw.length + inputs.length + key.length + 2 ** 14,
});

/** Relays a compressed page: whole if it is small and arrives at once, else as a stream. */
export class CompressedPage implements BodySink {
  readonly #page: PendingPage;
  readonly #coding: Exclude<Coding, "identity">;
  readonly #chunks: Uint8Array[] = [];
  #size = 0;
  #stream: BodySink | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(page: PendingPage, coding: Exclude<Coding, "identity">) {
    this.#page = page;
    this.#coding = coding;
  }

  write(chunk: Uint8Array): void {
    if (this.#stream) return void this.#stream.write(chunk);
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size > MAX_WHOLE_COMPRESSED_BYTES) this.#startStreaming();
    else if (`${this.#size}` !== this.#page.headers["content-length"]) {
      this.#timer ??= setTimeout(() => this.#startStreaming(), PATIENCE_MS);
    }
  }

  end(): void {
    clearTimeout(this.#timer);
    if (!this.#stream && this.#coding !== "zstd" && this.#sendWhole(this.#coding, Buffer.concat(this.#chunks))) return;
    (this.#stream ?? this.#startStreaming()).end();
  }

  #startStreaming(): BodySink {
    clearTimeout(this.#timer);
    const stream = new StreamedPage(this.#page, this.#coding, this.#chunks[0]);
    this.#stream = stream;
    for (const chunk of this.#chunks.splice(0)) stream.write(chunk);
    return stream;
  }

  /** Returns false for a page that turns out too large. */
  #sendWhole(coding: ZlibCoding, raw: Buffer): boolean {
    const { tagging, status, headers, outlet } = this.#page;
    const { plan, url } = tagging.visit;
    const key = `${coding} ${url.href}`;
    const inputs = `${plan.tag} ${headers["content-security-policy"]} ${headers["content-security-policy-report-only"]}`;
    const previous = recent.get(key);
    const isRepeat = !!previous && previous.inputs === inputs && previous.raw.equals(raw);

    let body = isRepeat ? previous.body : undefined;
    if (!body) {
      const injected = this.#inject(coding, raw);
      if (injected === "too large") return false;
      if (injected === "skipped") {
        const sink = this.#page.leaveUnchanged();
        sink.write(raw);
        sink.end();
        return true;
      }
      // Good compression is worth its time only for bytes that are likely to be asked for again.
      const willRepeat = previous ? isRepeat : !!(headers.etag ?? headers["last-modified"]);
      body = willRepeat ? encodeThoroughly(coding, injected) : encodeQuickly(coding, injected);
      recent.set(key, { raw, inputs, body: willRepeat ? body : undefined });
    }

    Promise.resolve(body)
      .then((bytes) => {
        outlet.start({ ...tagging.taggedHeaders(status, headers), "content-length": `${bytes.length}` });
        if (!outlet.isClosed) outlet.res.end(bytes);
      })
      .catch(() => outlet.res.destroy());
    return true;
  }

  /** The decoded page with the tag. */
  #inject(coding: ZlibCoding, raw: Buffer): Buffer | "skipped" | "too large" {
    const { tagging, headers } = this.#page;
    let html: Buffer;
    try {
      html = decodeWhole(coding, raw, MAX_WHOLE_DECODED_BYTES);
    } catch (error) {
      if (error instanceof RangeError) return "too large";
      tagging.skip(`its ${coding} data is broken`);
      return "skipped";
    }
    const injector = tagging.injector(headers);
    const parts = [...injector.push(html), ...injector.end()];
    return injector.outcome && "skipped" in injector.outcome ? "skipped" : Buffer.concat(parts);
  }
}
