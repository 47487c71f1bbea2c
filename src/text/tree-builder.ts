import { type ChildNode, Document, Element, type ParentNode, Text } from "domhandler";
import { remembering } from "./tree.ts";

/*
 * These make domhandler's own nodes, without running its constructors. On Node 20 its class fields take
 * V8's slow path, which was a third of all the time spent converting a page.
 */
function initElement(this: Element, name: string, attribs: Record<string, string>): void {
  this.parent = this.prev = this.next = this.startIndex = this.endIndex = null;
  this.type = (name === "script" || name === "style" ? name : "tag") as Element["type"];
  this.name = name;
  this.attribs = attribs;
  this.children = [];
}
initElement.prototype = Element.prototype;

function initText(this: Text, data: string): void {
  this.parent = this.prev = this.next = this.startIndex = this.endIndex = null;
  this.type = "text" as Text["type"];
  this.data = data;
}
initText.prototype = Text.prototype;

function hasOnlyClass(attribs: Record<string, string>): boolean {
  for (const name in attribs) if (name !== "class") return false;
  return attribs.class !== "";
}

/** Builds a tree of elements and text from opening tags, closing tags and text. Comments have no place in it. */
export class TreeBuilder {
  readonly root = new Document([]);
  #parent: ParentNode = this.root;
  #last: ChildNode | undefined;
  /** Half the cost of a large page is the collector moving its tree, so elements with only a class share theirs. */
  readonly #classOnly = remembering((classes) => Object.freeze(classes ? { class: classes } : {}));

  open(name: string, given: Record<string, string>): Element {
    const attribs = hasOnlyClass(given) ? this.#classOnly(given.class ?? "") : given;
    const element: Element = Reflect.construct(initElement, [name, attribs]);
    this.#append(element);
    this.#parent = element;
    this.#last = undefined;
    return element;
  }

  close(): void {
    const { children } = this.#parent;
    // A copy has no spare room.
    if (children.length > 1) this.#parent.children = children.slice();
    this.#last = this.#parent;
    this.#parent = this.#parent.parent ?? this.root;
  }

  /** Takes back the element that has just been opened. */
  discard(): void {
    const { parent, prev } = this.#parent;
    this.#parent = parent ?? this.root;
    this.#parent.children.pop();
    this.#last = prev ?? undefined;
    if (prev) prev.next = null;
  }

  text(data: string): void {
    const last = this.#last;
    if (last?.type === "text") last.data += data;
    else this.#append(Reflect.construct(initText, [data]));
  }

  #append(node: ChildNode): void {
    const last = this.#last;
    if (last) {
      last.next = node;
      node.prev = last;
      this.#parent.children.push(node);
    } else {
      // A push would reserve room for 17, and most elements have one child.
      this.#parent.children = [node];
    }
    node.parent = this.#parent;
    this.#last = node;
  }
}
