// Boxes (ISO 14496-12) and JUMBF's labelled superboxes (ISO 19566-5), one level at a time.
import { bigEndian, hex, latin1, utf8 } from "../encodings/bytes.ts";
import { damaged, overLimit } from "../failures.ts";

const MAX_BOXES = 10_000;
/** C2PA's type UUIDs are four letters and then these bytes. */
const UUID_SUFFIX = "00110010800000aa00389b71";
const HAS_LABEL = 2;

export interface Box {
  type: string;
  content: Uint8Array;
}

export interface Superbox {
  /** Four letters, such as `c2ma`. Empty for another body's UUID. */
  type: string;
  label: string;
  /** The boxes after the description. */
  content: Uint8Array;
}

/** A `size` of 0 means that the box runs to the end. */
export function boxHeader(bytes: Uint8Array): { type: string; size: number; headerSize: number } {
  const size = bigEndian(bytes.subarray(0, 4));
  const type = latin1(bytes.subarray(4, 8));
  return size === 1 ? { type, size: bigEndian(bytes.subarray(8, 16)), headerSize: 16 } : { type, size, headerSize: 8 };
}

/** The first box, and whatever follows it. */
export function splitBox(bytes: Uint8Array): [Box, Uint8Array] {
  const { type, size, headerSize } = boxHeader(bytes);
  const end = size || bytes.length;
  if (end < headerSize || end > bytes.length) throw damaged("metadata");
  return [{ type, content: bytes.subarray(headerSize, end) }, bytes.subarray(end)];
}

export function boxesIn(bytes: Uint8Array): Box[] {
  const boxes: Box[] = [];
  for (let rest = bytes; rest.length > 0; ) {
    const [box, after] = splitBox(rest);
    if (boxes.push(box) > MAX_BOXES) throw overLimit("boxes in a box", MAX_BOXES);
    rest = after;
  }
  return boxes;
}

const typeOf = (uuid: Uint8Array) => (hex(uuid.subarray(4, 16)) === UUID_SUFFIX ? latin1(uuid.subarray(0, 4)) : "");

/** Whether these first bytes open a manifest store, and not some other JUMBF. */
export function startsStore(bytes: Uint8Array): boolean {
  const { type, headerSize } = boxHeader(bytes);
  const description = bytes.subarray(headerSize);
  return type === "jumb" && typeOf(description.subarray(boxHeader(description).headerSize)) === "c2pa";
}

export function openSuperbox(box: Box): Superbox {
  const [description, content] = splitBox(box.content);
  if (box.type !== "jumb" || description.type !== "jumd") throw damaged("metadata");
  const toggles = description.content[16] ?? 0;
  const label = toggles & HAS_LABEL ? utf8(description.content.subarray(17, description.content.indexOf(0, 17))) : "";
  return { type: typeOf(description.content), label, content };
}

export const superboxesIn = ({ content }: Superbox): Superbox[] =>
  boxesIn(content)
    .filter(({ type }) => type === "jumb")
    .map(openSuperbox);

export const contentOf = ({ content }: Superbox, wanted: string): Uint8Array | undefined =>
  boxesIn(content).find(({ type }) => type === wanted)?.content;
