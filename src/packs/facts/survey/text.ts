import { type ChildNode, cloneNode, Document, Element } from "domhandler";
import { appendChild } from "domutils";
import { parseHtmlText } from "../../../text/html.ts";
import { convertPage } from "../../../text/page.ts";
import { HOLDS_HTML, unlessTooLarge, withoutHtml } from "../../../text/structured/values.ts";

/** Part of a page, converted as the page itself would be. */
export function markdownOf(nodes: ChildNode[], url: URL): string {
  const main = new Element("main", {});
  for (const node of nodes) appendChild(main, cloneNode(node, true));
  const root = new Document([]);
  appendChild(root, main);
  return unlessTooLarge(() => convertPage(root, url, { selectors: { main: "main" } }).markdown.trim());
}

export function markdownOfValue(value: string, url: URL): string {
  if (!HOLDS_HTML.test(value)) return withoutHtml(value).trim();
  return unlessTooLarge(() => markdownOf(parseHtmlText(value).children, url));
}
