// The content codings that Toolfront can read and write.
import { Duplex, PassThrough, pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { Decompress } from "fzstd";
import { toWebStream } from "./web-streams.ts";

export type Coding = "identity" | "gzip" | "deflate" | "br" | "zstd";
export type WritableCoding = Exclude<Coding, "zstd">;

const { BROTLI_OPERATION_FLUSH, BROTLI_PARAM_LGWIN, BROTLI_PARAM_QUALITY, Z_SYNC_FLUSH } = zlib.constants;

export function codingOf(contentEncoding: string): Coding | undefined {
  const name = contentEncoding.trim().toLowerCase().replace(/^x-/, "") || "identity";
  return (["identity", "gzip", "deflate", "br", "zstd"] as const).find((coding) => coding === name);
}

/** The part of a client's Accept-Encoding that we ask origins for. zstd is read only when one sends it unasked. */
export function readableEncodings(acceptEncoding: string): string {
  const kept = acceptEncoding.split(",").filter((item) => /^\s*(gzip|deflate|br|identity)\s*(;|$)/i.test(item));
  return kept.join(",").trim() || "identity";
}

/** `deflate` should have a zlib header, whose low four bits are 8, but some servers leave it out. */
const isBareDeflate = (start?: Uint8Array) => start !== undefined && ((start[0] ?? 8) & 0x0f) !== 8;

export function createDecoder(coding: Coding, start?: Uint8Array): Duplex {
  switch (coding) {
    case "identity":
      return new PassThrough();
    case "gzip":
      return zlib.createGunzip();
    case "deflate":
      return isBareDeflate(start) ? zlib.createInflateRaw() : zlib.createInflate();
    case "br":
      return zlib.createBrotliDecompress();
    case "zstd":
      return Duplex.from(decodeZstd);
  }
}

/** Node 20 has no zstd. Small slices bound how much one step can expand to. */
async function* decodeZstd(source: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  const decoded: Buffer[] = [];
  const decoder = new Decompress((data) => data.length > 0 && decoded.push(Buffer.from(data)));
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; at += 512) {
      decoder.push(chunk.subarray(at, at + 512));
      yield* decoded.splice(0);
    }
  }
  decoder.push(new Uint8Array(), true);
  yield* decoded;
}

/** Flushes after each chunk, so that a page sent in parts arrives in parts. */
export function createEncoder(coding: WritableCoding): Duplex {
  if (coding === "identity") return new PassThrough();
  if (coding === "br") return zlib.createBrotliCompress({ flush: BROTLI_OPERATION_FLUSH, ...brotliOptions(false) });
  return (coding === "gzip" ? zlib.createGzip : zlib.createDeflate)({ flush: Z_SYNC_FLUSH, level: 1 });
}

function brotliOptions(thorough: boolean): zlib.BrotliOptions {
  return { params: { [BROTLI_PARAM_QUALITY]: thorough ? 9 : 2, [BROTLI_PARAM_LGWIN]: 20 } };
}

export type ZlibCoding = "gzip" | "deflate" | "br";

/** Throws on broken data, and past `maxOutputLength`. */
export function decodeWhole(coding: ZlibCoding, bytes: Buffer, maxOutputLength: number): Buffer {
  const options = { maxOutputLength, chunkSize: 2 ** 17 };
  if (coding === "br") return zlib.brotliDecompressSync(bytes, options);
  if (coding === "gzip") return zlib.gunzipSync(bytes, options);
  return (isBareDeflate(bytes) ? zlib.inflateRawSync : zlib.inflateSync)(bytes, options);
}

export function encodeQuickly(coding: ZlibCoding, bytes: Buffer): Buffer {
  if (coding === "br") return zlib.brotliCompressSync(bytes, brotliOptions(false));
  return (coding === "gzip" ? zlib.gzipSync : zlib.deflateSync)(bytes, { level: 1, chunkSize: 2 ** 15 });
}

/** For bytes that will be sent many times. Runs on the thread pool. */
export function encodeThoroughly(coding: ZlibCoding, bytes: Uint8Array): Promise<Buffer> {
  if (coding === "br") return promisify(zlib.brotliCompress)(bytes, brotliOptions(true));
  return promisify(coding === "gzip" ? zlib.gzip : zlib.deflate)(bytes, { level: 9 });
}

export function decodeStream(
  body: ReadableStream<Uint8Array>,
  contentEncoding: string,
): ReadableStream<Uint8Array> | undefined {
  const coding = codingOf(contentEncoding);
  if (!coding || coding === "identity") return coding && body;
  // An error on either side destroys the decoder, which the reader sees.
  return toWebStream(pipeline(Readable.from(body), createDecoder(coding), () => {}));
}
