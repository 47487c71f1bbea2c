import { latin1, littleEndian, utf8 } from "../encodings/bytes.ts";
import type { Metadata, Reader } from "./reader.ts";

/** The store is a RIFF chunk, after the pixels. */
export async function readWebp({ take }: Reader): Promise<Metadata> {
  const end = 8 + littleEndian(await take(4, 4));
  let xmp: string | undefined;
  for (let at = 12; at + 8 <= end; ) {
    const header = await take(at, 8);
    const type = latin1(header.subarray(0, 4));
    const length = littleEndian(header.subarray(4));
    if (type === "C2PA") return { stores: [await take(at + 8, length)] };
    if (type === "XMP ") xmp ??= utf8(await take(at + 8, length));
    at += 8 + length + (length % 2);
  }
  return { xmp };
}
