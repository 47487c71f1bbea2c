import type { Element } from "domhandler";
import { TreeBuilder } from "../tree-builder.ts";
import type { Closing, Tag } from "./tags.ts";

/** Decides where each element begins and ends when tags are missing, stray or in the wrong order, as browsers do. */
export class OpenElements {
  readonly tree = new TreeBuilder();
  readonly #tags: Tag[] = [];
  /** For each open element, whether what it holds is SVG or MathML. */
  readonly #foreign: boolean[] = [];
  /** The depths of elements that have ended, but for the blocks still open in them. */
  readonly #ended = new Set<number>();
  /** Below this depth, no end tag closes anything. */
  floor = 0;

  get depth(): number {
    return this.#tags.length;
  }

  get current(): Tag | undefined {
    return this.#tags.at(-1);
  }

  get isForeign(): boolean {
    return this.#foreign.at(-1) ?? false;
  }

  /** Returns the new element, or nothing for a tag that browsers ignore. */
  start(tag: Tag, attribs: Record<string, string>, closesItself: boolean): Element | undefined {
    const { name } = tag;
    if (tag.isHtmlOnly) while (this.isForeign && this.depth > this.floor) this.#pop();
    if ((name === "form" || name === "body" || name === "html") && this.#isOpen(name)) return undefined;
    const wasForeign = this.isForeign;
    if (!wasForeign) for (const closing of tag.implies) this.#close(closing);
    const element = this.tree.open(name, attribs);
    const startsForeign = name === "svg" || name === "math";
    if (tag.isVoid || (closesItself && (wasForeign || startsForeign))) this.tree.close();
    else {
      this.#tags.push(tag);
      this.#foreign.push(startsForeign || (wasForeign && !tag.holdsHtml));
    }
    return element;
  }

  end(tag: Tag): void {
    const { name } = tag;
    // What follows these still belongs to the body.
    if (name === "body" || name === "html") return;
    if (tag === this.current && this.depth > this.floor) this.closeTo(this.depth - 1);
    else if (name === "br" || (!this.#close(tag.ends) && name === "p")) {
      this.tree.open(name, {});
      this.tree.close();
    }
  }

  closeTo(depth: number): void {
    while (this.depth > depth || (this.#ended.size > 0 && this.#ended.has(this.depth - 1))) this.#pop();
  }

  #isOpen(name: string): boolean {
    return this.#tags.some((tag, depth) => tag.name === name && !this.#ended.has(depth));
  }

  /** Returns whether there was such an element to close. */
  #close({ closes, within }: Closing): boolean {
    let holdsBlock = false;
    for (let depth = this.depth - 1; depth >= this.floor; depth--) {
      const tag = this.#tags[depth];
      if (!tag) break;
      if (closes.has(tag.name) && !this.#ended.has(depth)) {
        if (holdsBlock && tag.endsLate) this.#ended.add(depth);
        else this.closeTo(depth);
        return true;
      }
      if (within.has(tag.name)) break;
      holdsBlock ||= tag.isSpecial;
    }
    return false;
  }

  #pop(): void {
    this.#tags.pop();
    this.#foreign.pop();
    if (this.#ended.size > 0) this.#ended.delete(this.depth);
    this.tree.close();
  }
}
