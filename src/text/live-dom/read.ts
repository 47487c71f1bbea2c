import { type ChildNode, Document as TreeDocument, Element as TreeElement, Text as TreeText } from "domhandler";
import { checkTreeSize } from "../limits.ts";

export function readLiveDom(root: Document | Element): TreeDocument {
  const copy = (node: Node, depth: number): ChildNode[] => {
    if (node instanceof Text) return [new TreeText(node.data)];
    if (!(node instanceof Element) || node.matches("textarea,[contenteditable]")) return [];
    checkTreeSize(depth, 0);
    const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
    const element = new TreeElement(
      node.localName,
      attributes,
      [...node.childNodes].flatMap((child) => copy(child, depth + 1)),
    );
    for (const child of element.children) child.parent = element;
    return [element];
  };
  return new TreeDocument(copy(root instanceof Document ? root.documentElement : root, 1));
}
