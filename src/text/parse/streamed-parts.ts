import type { ChildNode, Element } from "domhandler";
import { setChildren } from "../tree.ts";
import type { TreeBuilder } from "../tree-builder.ts";

/** React's names: `B` stands before a Suspense fallback, `P` for a part still to come, and `S` holds either's content. */
const PART_ID = /^(.*)([BPS]):([\da-f]+)$/;
const BOUNDARY_START = /^\$[?!~]?$/;
const BOUNDARY_END = "/$";
const PENDING = "$?";

/** React streams a page's late parts as hidden elements. This moves them into place, as its inline scripts do. */
export class StreamedParts {
  hasMoved = false;
  readonly #places = new Map<string, Element>();
  readonly #contents = new Map<string, Element>();
  /** The comments that opened the boundaries around this point. */
  readonly #boundaries: string[] = [];
  /** Empty elements that stand where a fallback ends, since the tree keeps no comments. */
  readonly #fallbackEnds = new Map<Element, Element>();
  readonly #fallbacks: Element[] = [];

  note(element: Element): void {
    const { id } = element.attribs;
    const [, prefix, role, number] = (id?.includes(":") && PART_ID.exec(id)) || [];
    if (role === "S") this.#contents.set(`${prefix}${number}`, element);
    else if (role && element.name === "template") this.#places.set(`${prefix}${number}`, element);
    if (role === "B") this.#fallbacks.push(element);
  }

  noteComment(comment: string, tree: TreeBuilder): void {
    if (BOUNDARY_START.test(comment)) this.#boundaries.push(comment);
    const start = comment === BOUNDARY_END && this.#boundaries.pop() === PENDING && this.#fallbacks.pop();
    if (!start) return;
    this.#fallbackEnds.set(start, tree.open("template", {}));
    tree.close();
  }

  putInPlace(): void {
    const arrived = new Map<ChildNode, Element>();
    for (const [key, place] of this.#places) {
      const content = this.#contents.get(key);
      if (content && !isWithin(place, content)) arrived.set(place, content);
    }
    const contents = new Set<ChildNode>(arrived.values());
    // Inner parts come later in the stream, and must be whole before the outer ones move.
    for (const parent of new Set([...arrived.keys()].reverse().map((place) => place.parent))) {
      if (parent) setChildren(parent, this.#replaced(parent.children, arrived, contents));
    }
    this.hasMoved = arrived.size > 0;
  }

  #replaced(nodes: ChildNode[], arrived: Map<ChildNode, Element>, contents: Set<ChildNode>): ChildNode[] {
    let fallback: Element | undefined;
    return nodes.flatMap((node) => {
      if (contents.has(node)) {
        fallback = undefined;
        return [];
      }
      if (fallback) {
        if (node === this.#fallbackEnds.get(fallback)) fallback = undefined;
        return [];
      }
      const content = arrived.get(node);
      if (!content) return [node];
      if ("attribs" in node && PART_ID.exec(node.attribs.id ?? "")?.[2] === "B") fallback = node;
      return content.children.splice(0);
    });
  }
}

function isWithin(node: ChildNode, outer: Element): boolean {
  let parent = node.parent;
  while (parent && parent !== outer) parent = parent.parent;
  return parent === outer;
}
