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

/** Builds a tree of elements and text from opening tags, closing tags and text. Comments have no place in it. */
export class TreeBuilder {
  readonly root = new Document([]);
  /** The document, and the elements not yet closed. */
  readonly open: ParentNode[] = [this.root];
  #parent: ParentNode = this.root;
  #last: ChildNode | undefined;
  /** V8 compares a string that has been a property's key by address, and a slice of the HTML by its letters. */
  readonly #shared = remembering((name) => Object.keys({ [name]: true })[0] ?? name);

  onopentag(name: string, attribs: Record<string, string>): void {
    const element: Element = Reflect.construct(initElement, [this.#shared(name), attribs]);
    this.#append(element);
    this.open.push(element);
    this.#parent = element;
    this.#last = undefined;
  }

  onclosetag(): void {
    this.#last = this.open.pop();
    this.#parent = this.#parent.parent ?? this.root;
  }

  ontext(data: string): void {
    const last = this.#last;
    if (last?.type === "text") last.data += data;
    else this.#append(Reflect.construct(initText, [data]));
  }

  #append(node: ChildNode): void {
    const last = this.#last;
    if (last) {
      last.next = node;
      node.prev = last;
    }
    node.parent = this.#parent;
    this.#parent.children.push(node);
    this.#last = node;
  }
}
