// ITU-T X.690, one level at a time: callers descend a fixed path, so the file cannot choose the depth.
import { damaged, overLimit } from "../failures.ts";
import { bigEndian } from "./bytes.ts";

const MAX_ELEMENTS = 1000;

export interface DerElement {
  tag: number;
  content: Uint8Array;
}

/** The elements directly inside `parent`. */
export function childrenOf(parent: Pick<DerElement, "content"> | undefined): DerElement[] {
  if (!parent) throw damaged("certificate or time stamp");
  const { content } = parent;
  const children: DerElement[] = [];
  for (let at = 0; at < content.length; ) {
    const [tag = 0, first = 0] = content.subarray(at, at + 2);
    const start = at + 2 + (first < 0x80 ? 0 : first & 0x7f);
    at = start + (first < 0x80 ? first : bigEndian(content.subarray(at + 2, start)));
    // 0x80 is an indefinite length, which DER forbids.
    if (at > content.length || first === 0x80) throw damaged("certificate or time stamp");
    if (children.push({ tag, content: content.subarray(start, at) }) > MAX_ELEMENTS) {
      throw overLimit("DER elements in a sequence", MAX_ELEMENTS);
    }
  }
  return children;
}

/** Takes the child at each index in turn, and returns the children of the last. */
export function descend(content: Uint8Array, ...path: number[]): DerElement[] {
  return path.reduce((level, index) => childrenOf(level[index]), childrenOf({ content }));
}
