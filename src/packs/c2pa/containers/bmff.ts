import { concat } from "../../../core/bytes.ts";
import { bigEndian, hex, latin1, utf8 } from "../encodings/bytes.ts";
import { damaged } from "../failures.ts";
import { boxesIn, boxHeader } from "../store/boxes.ts";
import { checkStoreSize, MAX_STORE_BYTES, type Metadata, type Reader } from "./reader.ts";

const C2PA_BOX = "d8fec3d61b0e483c92975828877ec481";
const XMP_BOX = "be7acfcb97a942e89c71999491e3afac";
const UUID_SIZE = 16;
/** Version and flags. */
const FULL_BOX = 4;
/** Between the purpose and the store: where the file's Merkle boxes start. */
const MERKLE_OFFSET = 8;
/** Enough for ISO 14496-12's item tables in an image of thousands of tiles. */
const MAX_ITEM_FIELDS = 100_000;

/** The places in the file, as offset and length, of one item of an `iloc` box. */
function extentsOf(table: Uint8Array, wanted: number): [number, number][] {
  let at = 0;
  let fields = 0;
  const next = (size: number) => {
    at += size;
    if (at > table.length || ++fields > MAX_ITEM_FIELDS) throw damaged("structure");
    return bigEndian(table.subarray(at - size, at));
  };
  const version = next(FULL_BOX) >> 24;
  const sizes = next(2);
  const idSize = version < 2 ? 2 : 4;
  for (let items = next(idSize); items > 0; items--) {
    const id = next(idSize);
    const isInFile = version === 0 || next(2) === 0;
    next(2);
    const base = next((sizes >> 4) & 15);
    const extents = Array.from({ length: next(2) }, (): [number, number] => {
      next(version === 0 ? 0 : sizes & 15);
      return [base + next(sizes >> 12), next((sizes >> 8) & 15)];
    });
    if (id === wanted && isInFile) return extents;
  }
  return [];
}

/** HEIF keeps XMP as an item among the pixels. The `meta` box says where. */
async function xmpItem(meta: Uint8Array, { take }: Reader): Promise<string | undefined> {
  const boxes = boxesIn(meta.subarray(FULL_BOX));
  const [info, locations] = ["iinf", "iloc"].map((name) => boxes.find(({ type }) => type === name)?.content);
  if (!info || !locations) return undefined;
  const items = boxesIn(info.subarray(FULL_BOX + (info[0] ? 4 : 2)));
  const entry = items.find(({ content }) => utf8(content).includes("application/rdf+xml"))?.content;
  if (!entry) return undefined;
  const extents = extentsOf(locations, bigEndian(entry.subarray(FULL_BOX, FULL_BOX + (entry[0] === 3 ? 4 : 2))));
  checkStoreSize(extents.reduce((size, [, length]) => size + length, 0));
  const parts: Uint8Array[] = [];
  for (const [offset, length] of extents) parts.push(await take(offset, length));
  return utf8(concat(parts));
}

/** AVIF and HEIC. The store is a box before the pixels; if it is marked `original`, an update ends the file. */
export async function readBmff(reader: Reader): Promise<Metadata> {
  const { source, take } = reader;
  const stores: Uint8Array[] = [];
  let meta: Uint8Array | undefined;
  let xmp: string | undefined;
  for (let at = 0; ; ) {
    const isExtended = bigEndian(await take(at, 4)) === 1;
    const { type, size, headerSize } = boxHeader(await take(at, isExtended ? 16 : 8));
    if (type === "mdat" && stores.length === 0) break;
    const start = at + headerSize;
    const contentFrom = (offset: number) =>
      size === 0 ? source.read(start + offset, MAX_STORE_BYTES) : take(start + offset, size - headerSize - offset);

    const uuid = type === "uuid" && hex(await take(start, UUID_SIZE));
    if (type === "meta") meta ??= await contentFrom(0);
    if (uuid === XMP_BOX) xmp ??= utf8(await contentFrom(UUID_SIZE));
    if (uuid === C2PA_BOX) {
      const content = await contentFrom(UUID_SIZE + FULL_BOX);
      const [purpose = ""] = latin1(content.subarray(0, 16)).split("\0");
      const data = content.subarray(purpose.length + 1);
      // The specification leaves open whether an update has the offset.
      const store = boxHeader(data).type === "jumb" ? data : data.subarray(MERKLE_OFFSET);
      if (purpose === "manifest" || purpose === "update") return { stores: [...stores, store] };
      if (purpose === "original") stores[0] = store;
    }
    if (size > 0 && size < headerSize) throw damaged("structure");
    at += size;
    if (size > 0 && (await source.read(at, 1)).length > 0) continue;
    // Only a file that keeps its pixels inside `meta` may end without an `mdat`.
    if (stores.length === 0 && !(meta && utf8(meta).includes("idat"))) throw damaged("structure");
    break;
  }
  return stores.length > 0 ? { stores } : { xmp: xmp ?? (meta && (await xmpItem(meta, reader))) };
}
