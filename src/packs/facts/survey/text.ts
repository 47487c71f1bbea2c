import { type ChildNode, cloneNode, Document, Element } from "domhandler";
import { appendChild, textContent } from "domutils";
import { isToolError } from "../../../core/errors.ts";
import { parseHtmlText } from "../../../text/html.ts";
import { convertPage } from "../../../text/page.ts";

/** Sites put HTML in their structured data as often as text, and text may well speak of a `<div>`. */
const HOLDS_HTML = /<\/[a-z][a-z\d]*>|<(br|p|li)\s*\/?>/i;

/** One answer that is nested too deep must not cost the site its other facts. */
function unlessTooLarge(read: () => string): string {
  try {
    return read();
  } catch (error) {
    if (isToolError(error)) return "";
    throw error;
  }
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Part of a page, converted as the page itself would be. */
export function markdownOf(nodes: ChildNode[], url: URL): string {
  const main = new Element("main", {});
  for (const node of nodes) appendChild(main, cloneNode(node, true));
  const root = new Document([]);
  appendChild(root, main);
  return unlessTooLarge(() => convertPage(root, url, { selectors: { main: "main" } }).markdown.trim());
}

/** A string of structured data, without its tags and entities. */
export function withoutHtml(value: string): string {
  if (HOLDS_HTML.test(value)) {
    return unlessTooLarge(() => textContent(parseHtmlText(value.replace(/<\/?(br|p|li|div)\b/gi, " $&"))));
  }
  return value.includes("&") ? unlessTooLarge(() => textContent(parseHtmlText(value.replaceAll("<", "&lt;")))) : value;
}

export function markdownOfValue(value: string, url: URL): string {
  if (!HOLDS_HTML.test(value)) return withoutHtml(value).trim();
  return unlessTooLarge(() => markdownOf(parseHtmlText(value).children, url));
}

/** A web address as facts store it: root-relative where it is on the site. */
export function linkOf(href: string | undefined, page: URL): string | undefined {
  if (!href || href.length > 500 || !URL.canParse(href, page.href)) return undefined;
  const url = new URL(href, page);
  if (!/^https?:$/.test(url.protocol)) return undefined;
  return url.origin === page.origin ? url.href.slice(url.origin.length) : url.href;
}
