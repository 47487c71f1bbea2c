import { bigEndian, latin1, utf8 } from "../encodings/bytes.ts";
import type { ByteSource, Metadata, Reader } from "./reader.ts";

const XMP = "XML:com.adobe.xmp\0";
/** Length, type and checksum. */
const FRAME = 12;

/**
 * Encoders split the pixels into hundreds of equal chunks, which must be consecutive. So a like header further on,
 * in step with this one, shows that only pixels lie between.
 */
async function lastEqualChunk(source: ByteSource, at: number, header: string, stride: number): Promise<number> {
  for (let count = Math.floor(((source.size ?? 0) - at) / stride) - 1; count > 1; count = Math.floor(count / 2)) {
    if (latin1(await source.read(at + count * stride, 8)) === header) return at + count * stride;
  }
  return at;
}

/** The store should come before the pixels, but may follow them. */
export async function readPng({ source, take }: Reader): Promise<Metadata> {
  let xmp: string | undefined;
  let sawPixels = false;
  for (let at = 8; ; ) {
    const header = await take(at, 8);
    const length = bigEndian(header.subarray(0, 4));
    const type = latin1(header.subarray(4));
    if (type === "caBX") return { stores: [await take(at + 8, length)] };
    if (type === "IEND") return { xmp };
    if (type === "iTXt" && length > XMP.length && latin1(await take(at + 8, XMP.length)) === XMP) {
      xmp ??= utf8(await take(at + 8, length));
    }
    if (type === "IDAT" && !sawPixels) {
      sawPixels = true;
      at = await lastEqualChunk(source, at, latin1(header), length + FRAME);
    }
    at += length + FRAME;
  }
}
