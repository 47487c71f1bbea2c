import type { Element } from "domhandler";
import { hash32 } from "../../core/hash.ts";
import { wordSet } from "../tree.ts";

/** A paragraph, heading, list, quotation, table or piece of code: the unit in which a site's template is learnt. */
export interface Block {
  /** Offset in the Markdown. */
  start: number;
  /** Of its words, whatever its links point to. */
  hash: number;
  /** Of its place in the page's layout. */
  slot: number;
  /** Of the id of the nearest container that has one, or 0. */
  region: number;
  /** Characters of text, and how many of them are in links. */
  length: number;
  linked: number;
  /** A heading's level, `CODE_BLOCK`, `CALLOUT_BLOCK`, or 0. */
  kind: number;
}

export const CODE_BLOCK = -1;
export const CALLOUT_BLOCK = -2;
const CONTAINERS = wordSet("div td header footer aside form center article main");
const FIRST_WORD = /\S+/;

export const mixHashes = (a: number, b: number): number => (Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b) | 0;

/** The slot of an element's content: its own name where it has one, else its place under the nearest name. */
export function slotOf({ name, attribs }: Element, outer: number): number {
  if (name === "body" || name === "html") return 0;
  const isContainer = CONTAINERS.has(name);
  const id = (isContainer && attribs.id) || "";
  if (!id && !attribs.class) return isContainer ? mixHashes(outer, hash32(name)) : outer;
  // Scripts add classes at the end, and numbers in a name differ from page to page.
  return hash32(`${name}#${id}.${FIRST_WORD.exec(attribs.class ?? "")?.[0]}`.replace(/\d+/g, "")) | 0;
}

export const regionOf = ({ name, attribs }: Element): number =>
  attribs.id && (name === "div" || name === "aside") ? hash32(attribs.id) | 0 : 0;

export class BlockList {
  readonly blocks: Block[] = [];
  slot = 0;
  region = 0;
  #hash = 0;
  #length = 0;
  #linked = 0;
  #groupDepth = 0;
  #group: Block | undefined;

  /** Sets the block apart from others with the same words, as a picture's name does. */
  mark(text: string): void {
    this.#hash = mixHashes(this.#hash, hash32(text));
  }

  count(text: string, linked = 0): void {
    this.mark(text);
    this.#length += text.length;
    this.#linked += linked;
  }

  /** Records that what has been counted was written at `start`. */
  written(start: number, kind: number): void {
    const block = this.#group ?? { start, hash: 0, slot: this.slot, region: this.region, length: 0, linked: 0, kind };
    if (block !== this.#group) this.blocks.push(block);
    else if (block.kind >= 0) block.kind = Math.min(kind, 0);
    if (this.#groupDepth > 0) this.#group = block;
    block.hash = mixHashes(block.hash, this.#hash);
    block.length += this.#length;
    block.linked += this.#linked;
    this.#hash = this.#length = this.#linked = 0;
  }

  /** All that `content` writes is one block, since a list or a quotation cannot lose a part and stay valid. */
  group(content: () => void, kind?: number): void {
    this.#groupDepth++;
    content();
    if (kind && this.#group) this.#group.kind = kind;
    if (--this.#groupDepth === 0) this.#group = undefined;
  }
}
