import { ToolError } from "../../../core/errors.ts";
import type { ByteSource } from "../containers/reader.ts";
import { overLimit } from "../failures.ts";

export const MAX_DOWNLOAD_BYTES = 128 * 2 ** 20;
const FIRST_WINDOW = 16_384;
/** After a jump, the next header is all that is known to be needed. */
const JUMP_WINDOW = 4096;
const MAX_WINDOW = 2 ** 21;
/** A file of many small parts would take a request for each, so the window doubles after this many. */
const REQUESTS_PER_DOUBLING = 8;

function brokenOff(): never {
  throw new ToolError("unavailable", "The download broke off.");
}

/**
 * Reads parts of a file by Range requests. Where the server answers with the whole file, it reads that stream only
 * as far as it is asked to. No stated length is relied on to hold data.
 */
export function rangedSource(request: (range: string) => Promise<Response>): ByteSource {
  /** `buffer` holds the bytes from `start` to `end`. */
  let buffer = new Uint8Array(FIRST_WINDOW);
  let start = 0;
  let end = 0;
  let fileEnd = Infinity;
  let wholeFile: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let window = FIRST_WINDOW / 2;
  let requests = 0;
  let downloaded = 0;

  /** False at the end of the body. */
  async function pull(body: ReadableStreamDefaultReader<Uint8Array>): Promise<boolean> {
    const chunk = (await body.read().catch(brokenOff)).value;
    if (!chunk) return false;
    downloaded += chunk.length;
    if (downloaded > MAX_DOWNLOAD_BYTES) throw overLimit("bytes to download", MAX_DOWNLOAD_BYTES);
    if (end - start + chunk.length > buffer.length) {
      const held = buffer;
      buffer = new Uint8Array(Math.max(held.length * 2, end - start + chunk.length));
      buffer.set(held);
    }
    buffer.set(chunk, end - start);
    end += chunk.length;
    return true;
  }

  /** Earlier reads still point into the old buffer. */
  function restartAt(offset: number): void {
    buffer = new Uint8Array(JUMP_WINDOW);
    start = end = offset;
  }

  async function fetchFrom(offset: number, until: number): Promise<void> {
    const isJump = offset < start || offset > end;
    if (isJump) restartAt(offset);
    window = Math.min(
      MAX_WINDOW,
      isJump ? JUMP_WINDOW * 2 ** Math.floor(requests / REQUESTS_PER_DOUBLING) : window * 2,
    );
    requests++;
    const from = end;
    const to = Math.min(fileEnd, Math.max(until, from + window));
    const { status, headers, body } = await request(`bytes=${from}-${to - 1}`);
    source.linkHeader ??= headers.get("link") ?? undefined;
    const stream = body?.getReader();
    if (status === 416 || !stream) {
      fileEnd = from;
      return;
    }
    if (status !== 206) {
      restartAt(0);
      wholeFile = stream;
      return;
    }

    // Another origin may hide this header. A short answer then marks the end.
    const [, first = from, total] = /(\d+)-\d+\/(\d+)?/.exec(headers.get("content-range") ?? "") ?? [];
    if (+first > from) throw new ToolError("unavailable", "The server answered with the wrong part of the file.");
    if (+first < from) restartAt(+first);
    while (end <= to && (await pull(stream)));
    await stream.cancel();
    if (total && +total >= end) fileEnd = source.size = +total;
    if (end <= from || (!total && end < to)) fileEnd = end;
  }

  const source: ByteSource = {
    async read(offset, length) {
      if (offset > Number.MAX_SAFE_INTEGER) return new Uint8Array();
      while (offset < fileEnd && (offset < start || end < Math.min(fileEnd, offset + length))) {
        if (!wholeFile) await fetchFrom(offset, offset + length);
        else if (!(await pull(wholeFile))) fileEnd = end;
      }
      return buffer.subarray(offset - start, Math.min(end, offset + length) - start);
    },
  };
  return source;
}
