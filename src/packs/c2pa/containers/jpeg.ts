import { concat } from "../../../core/bytes.ts";
import { bigEndian, latin1, utf8 } from "../encodings/bytes.ts";
import { damaged } from "../failures.ts";
import { boxHeader, startsStore } from "../store/boxes.ts";
import { checkStoreSize, type Metadata, type Reader } from "./reader.ts";

const APP1 = 0xe1;
const APP11 = 0xeb;
const END_OF_IMAGE = 0xd9;
const START_OF_SCAN = 0xda;
const XMP = "http://ns.adobe.com/xap/1.0/\0";
/** "JP", the number of the box, and the number of this part of it. */
const PART_HEADER = 8;

/** The store is a box split over APP11 segments (ISO 19566-5, D.2), all before the image data. */
export async function readJpeg({ take }: Reader): Promise<Metadata> {
  const parts: Uint8Array[] = [];
  let storeId: string | undefined;
  let size = 0;
  let xmp: string | undefined;
  for (let at = 2; ; ) {
    const [prefix, marker = 0] = await take(at, 2);
    // Decoders pass over fill bytes, stray bytes and markers that have no length.
    if (prefix !== 0xff || marker === 0xff || marker < 2 || (marker >= 0xd0 && marker < END_OF_IMAGE)) {
      at++;
      continue;
    }
    if (marker === START_OF_SCAN || marker === END_OF_IMAGE) return { stores: storeId ? [concat(parts)] : [], xmp };

    const start = at + 4;
    const length = bigEndian(await take(at + 2, 2)) - 2;
    if (length < 0) throw damaged("structure");
    at = start + length;
    if (marker !== APP1 && marker !== APP11) continue;

    const head = await take(start, Math.min(length, 64));
    if (marker === APP1 && latin1(head).startsWith(XMP)) xmp ??= utf8(await take(start, length));
    const id = latin1(head.subarray(0, 4));
    if (marker !== APP11 || !id.startsWith("JP")) continue;

    const box = head.subarray(PART_HEADER);
    if (storeId ? id === storeId : startsStore(box)) {
      // Each further part repeats the header of the box.
      const skipped = PART_HEADER + (storeId ? boxHeader(box).headerSize : 0);
      storeId = id;
      size += length;
      checkStoreSize(size);
      parts.push(await take(start + skipped, length - skipped));
    }
  }
}
