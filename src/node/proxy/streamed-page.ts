import type { Duplex } from "node:stream";
import Negotiator from "negotiator";
import { withVary } from "../../edge/headers.ts";
import type { Injector } from "../../edge/inject/injector.ts";
import { MAX_HELD_BYTES, PATIENCE_MS } from "../../edge/inject/tagging.ts";
import { type Coding, createDecoder, createEncoder } from "../http/codings.ts";
import type { BodySink } from "./outlet.ts";
import type { PendingPage } from "./page.ts";

/** Relays a compressed page that is large or slow: decodes, injects and encodes as it comes. */
export class StreamedPage implements BodySink {
  readonly #page: PendingPage;
  readonly #coding: Coding;
  readonly #injector: Injector;
  readonly #decoder: Duplex;
  /** Both are kept until we commit to one: the origin's own bytes, and the decoded head. */
  readonly #raw: Uint8Array[] = [];
  readonly #decoded: Uint8Array[] = [];
  #heldBytes = 0;
  #encoder: Duplex | undefined;
  #unchanged: BodySink | undefined;
  #timer: NodeJS.Timeout | undefined;
  #hasEnded = false;

  constructor(page: PendingPage, coding: Coding, start: Uint8Array | undefined) {
    this.#page = page;
    this.#coding = coding;
    this.#injector = page.tagging.injector(page.headers);
    this.#decoder = createDecoder(coding, start)
      .on("data", (chunk: Buffer) => this.#send(this.#injector.push(chunk)))
      .on("drain", () => page.outlet.origin.resume())
      .on("end", () => {
        this.#send(this.#injector.end());
        this.#encoder?.end();
      })
      // Once part is sent, only a cut connection tells the client that the page is not whole.
      .on("error", () => {
        if (this.#encoder) return void page.outlet.res.destroy();
        page.tagging.skip(`its ${coding} data is broken`);
        this.#leaveUnchanged();
      });
    page.outlet.res.once("close", () => {
      this.#decoder.destroy();
      this.#encoder?.destroy();
    });
  }

  write(chunk: Uint8Array): void {
    if (this.#unchanged) return void this.#unchanged.write(chunk);
    if (!this.#encoder) {
      this.#raw.push(chunk);
      this.#heldBytes += chunk.length;
      if (this.#heldBytes > 2 * MAX_HELD_BYTES) this.#commit();
    }
    if (!this.#decoder.write(chunk)) this.#page.outlet.origin.pause();
  }

  end(): void {
    this.#hasEnded = true;
    (this.#unchanged ?? this.#decoder).end();
  }

  #send(parts: Uint8Array[]): void {
    if (this.#unchanged) return;
    if (this.#encoder) {
      if (parts.length > 0 && !this.#encoder.write(Buffer.concat(parts))) this.#decoder.pause();
      return;
    }
    this.#decoded.push(...parts);
    for (const part of parts) this.#heldBytes += part.length;
    const { outcome } = this.#injector;
    if (outcome && "skipped" in outcome) this.#leaveUnchanged();
    else if (outcome || this.#heldBytes > MAX_HELD_BYTES) this.#commit();
    else this.#timer ??= setTimeout(() => this.#commit(), PATIENCE_MS);
  }

  #commit(): void {
    clearTimeout(this.#timer);
    const { outlet, tagging, status, acceptEncoding } = this.#page;
    if (outlet.isClosed) return;
    const headers = tagging.taggedHeaders(status, this.#page.headers);
    let coding = this.#coding;
    if (coding === "zstd") {
      coding = new Negotiator({ headers: { "accept-encoding": acceptEncoding } }).encoding(["gzip"])
        ? "gzip"
        : "identity";
      headers.vary = withVary(headers.vary, "Accept-Encoding");
      if (coding === "identity") delete headers["content-encoding"];
      else headers["content-encoding"] = coding;
    }
    outlet.start(headers);
    this.#encoder = createEncoder(coding)
      .on("drain", () => this.#decoder.resume())
      .on("error", () => outlet.res.destroy());
    this.#encoder.pipe(outlet.res);
    this.#raw.length = 0;
    this.#send(this.#decoded.splice(0));
  }

  #leaveUnchanged(): void {
    if (this.#unchanged || this.#page.outlet.isClosed) return;
    clearTimeout(this.#timer);
    const sink = this.#page.leaveUnchanged();
    this.#unchanged = sink;
    this.#decoder.destroy();
    for (const chunk of this.#raw.splice(0)) sink.write(chunk);
    if (this.#hasEnded) sink.end();
    else this.#page.outlet.origin.resume();
  }
}
