import type { ChildNode, Element } from "domhandler";
import { closest, isElement, isText, parentOf, setChildren } from "../tree.ts";

/** Puts what each declarative shadow root shows in place of its host's children, with the slots filled. */
export class ShadowRoots {
  readonly #templates: Element[] = [];
  /** The slots of each root, in order. */
  readonly #slots = new Map<Element, Element[]>();

  get hasMoved(): boolean {
    return this.#templates.length > 0;
  }

  note(element: Element): void {
    if (isShadowRoot(element)) {
      this.#templates.push(element);
      this.#slots.set(element, []);
    } else if (element.name === "slot") {
      const root = closest(element, isShadowRoot);
      if (root) this.#slots.get(root)?.push(element);
    }
  }

  flatten(): void {
    for (const template of this.#templates) {
      const host = parentOf(template);
      // A host keeps only its first root, and has dropped any other by now.
      if (!host?.children.includes(template)) continue;
      const assigned = bySlotName(host.children.filter((node) => !(isElement(node) && isShadowRoot(node))));
      for (const slot of this.#slots.get(template) ?? []) {
        const name = slot.attribs.name ?? "";
        const nodes = assigned.get(name);
        assigned.delete(name);
        if (nodes?.some((node) => !isText(node) || node.data.trim())) setChildren(slot, nodes);
      }
      setChildren(host, template.children);
    }
  }
}

const isShadowRoot = ({ name, attribs }: Element) =>
  name === "template" && /^(?:open|closed)$/i.test(attribs.shadowrootmode ?? "");

function bySlotName(nodes: ChildNode[]): Map<string, ChildNode[]> {
  const assigned = new Map<string, ChildNode[]>();
  for (const node of nodes) {
    const name = (isElement(node) && node.attribs.slot) || "";
    const known = assigned.get(name);
    if (known) known.push(node);
    else assigned.set(name, [node]);
  }
  return assigned;
}
