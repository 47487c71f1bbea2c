// What an address gives someone who is not signed in. It is always asked without cookies.
import { selectAll } from "css-select";
import type { Document, Element } from "domhandler";
import { textContent } from "domutils";
import { readLimited } from "../../core/streams.ts";
import { MAX_HTML_BYTES, parseHtml } from "../../text/html.ts";
import { isElement, isText } from "../../text/tree.ts";
import { type Face, faceOf } from "./account.ts";

export async function parseAnswer(response: Response): Promise<Document> {
  return parseHtml(await readLimited(response.body, MAX_HTML_BYTES), response.headers.get("content-type") ?? undefined);
}

export const faceIn = (root: Document): Face =>
  faceOf((selector) =>
    selectAll<Document | Element, Element>(selector, root).map((element) => ({
      get text() {
        return element.attribs.content ?? textContent(element);
      },
      href: element.attribs.href,
      get beside() {
        return (element.parent?.children ?? []).map((node) => (isText(node) ? node.data : "")).join("");
      },
    })),
  );

/** Every text of a page in order, and apart from them the values of its attributes. Scripts are left out. */
export function textsIn(root: Document): { texts: string[]; attributes: string[] } {
  const [texts, attributes]: [string[], string[]] = [[], []];
  for (const todo = [...root.children].reverse(); todo.length > 0; ) {
    const node = todo.pop();
    if (node && isText(node) && node.data.trim()) texts.push(node.data);
    if (!node || !isElement(node) || node.name === "script" || node.name === "style") continue;
    attributes.push(...Object.values(node.attribs));
    for (const child of node.children.toReversed()) todo.push(child);
  }
  return { texts, attributes };
}

/** Where a page sends the browser on to by itself. */
export function forwardOf(root: Document, base: URL): URL | undefined {
  const [refresh] = selectAll<Document | Element, Element>("meta[http-equiv=refresh i]", root);
  const address = /^[\d.\s]*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(refresh?.attribs.content ?? "")?.[1];
  return (address && URL.parse(address, base)) || undefined;
}
