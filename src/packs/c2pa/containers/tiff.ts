import { bigEndian, littleEndian, utf8 } from "../encodings/bytes.ts";
import { damaged, overLimit } from "../failures.ts";
import type { Metadata, Reader } from "./reader.ts";

const STORE_TAG = 0xcd41;
const XMP_TAG = 700;
const BIG_TIFF = 43;
const MAX_PAGES = 10_000;
const MAX_TAGS = 1000;

/** The store is a tag in the last directory or, from older writers, the first. */
export async function readTiff({ take }: Reader): Promise<Metadata> {
  const header = await take(0, 4);
  const numberOf = header[0] === 0x49 ? littleEndian : bigEndian;
  const numberAt = async (offset: number, size: number) => numberOf(await take(offset, size));
  const [wordSize, countSize] = numberOf(header.subarray(2)) === BIG_TIFF ? [8, 8] : [4, 2];
  const entrySize = 4 + 2 * wordSize;

  async function dataOf(entry: number): Promise<Uint8Array> {
    const length = await numberAt(entry + 4, wordSize);
    const field = entry + 4 + wordSize;
    return take(length > wordSize ? await numberAt(field, wordSize) : field, length);
  }

  const seen = new Set<number>();
  let store: number | undefined;
  let xmp: number | undefined;
  for (let at = await numberAt(wordSize, wordSize); at > 0; at = await numberAt(at, wordSize)) {
    if (seen.has(at)) throw damaged("structure");
    if (seen.add(at).size > MAX_PAGES) throw overLimit("pages", MAX_PAGES);
    const count = await numberAt(at, countSize);
    if (count > MAX_TAGS) throw overLimit("tags on a page", MAX_TAGS);
    at += countSize;
    for (let i = 0; i < count; i++, at += entrySize) {
      const tag = await numberAt(at, 2);
      if (tag === STORE_TAG) store = at;
      if (tag === XMP_TAG) xmp ??= at;
    }
  }
  return store ? { stores: [await dataOf(store)] } : { xmp: xmp ? utf8(await dataOf(xmp)) : undefined };
}
