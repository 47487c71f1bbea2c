// Edits of JSON text that keep its comments, its layout and every other key.
import jsonc, { type JSONPath, type Node } from "jsonc-parser";

/** By convention these stand first. */
const HEADER_KEYS = ["$schema", "version"];

export function valueAt(text: string, path: JSONPath): unknown {
  const node = nodeAt(text, path);
  return node && jsonc.getNodeValue(node);
}

export function setValue(text: string, path: JSONPath, value: unknown): string {
  return modify(text, path, value, false);
}

export function prependItem(text: string, list: JSONPath, value: unknown): string {
  return modify(text, [...list, 0], value, true);
}

/** Removes a key or a list item. The library's own removal takes the neighbours' comments along. */
export function removeValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const offset = text.slice(0, node.offset).replace(/\r?\n[ \t]*$/, "").length;
  // The line break may be what ends a comment, so it goes only if another follows.
  const start = /^,?[ \t]*\r?\n/.test(text.slice(node.offset + node.length)) ? offset : node.offset;
  return jsonc.applyEdits(text, [
    { offset: start, length: node.offset + node.length - start, content: "" },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
  ]);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = jsonc.createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = jsonc.parseTree(text, [], { allowTrailingComma: true });
  return root && jsonc.findNodeAtLocation(root, path);
}

function modify(text: string, path: JSONPath, value: unknown, isArrayInsertion: boolean): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const edits = jsonc.modify(text, path, value, {
    isArrayInsertion,
    formattingOptions: { insertSpaces: !indent.includes("\t"), tabSize: indent.length },
    // Not last: a comment at the end of the last key's line would move to the new key.
    getInsertionIndex: (keys) => keys.findLastIndex((key) => HEADER_KEYS.includes(key)) + 1,
  });
  return jsonc.applyEdits(text, edits);
}
