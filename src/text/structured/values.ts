import { textContent } from "domutils";
import { isToolError } from "../../core/errors.ts";
import { parseHtmlText } from "../html.ts";

/** Sites put HTML in their structured data as often as text, and text may well speak of a `<div>`. */
export const HOLDS_HTML = /<\/[a-z][a-z\d]*>|<(br|p|li)\s*\/?>/i;

/** One value that is nested too deep must not cost the site its other facts. */
export function unlessTooLarge(read: () => string): string {
  try {
    return read();
  } catch (error) {
    if (isToolError(error)) return "";
    throw error;
  }
}

/** A string of structured data, without its tags and entities. */
export function withoutHtml(value: string): string {
  if (HOLDS_HTML.test(value)) {
    return unlessTooLarge(() => textContent(parseHtmlText(value.replace(/<\/?(br|p|li|div)\b/gi, " $&"))));
  }
  return value.includes("&") ? unlessTooLarge(() => textContent(parseHtmlText(value.replaceAll("<", "&lt;")))) : value;
}

/** A web address as the snapshot stores it: root-relative where it is on the site. */
export function linkOf(href: string | undefined, page: URL): string | undefined {
  if (!href || href.length > 500 || !URL.canParse(href, page.href)) return undefined;
  const url = new URL(href, page);
  if (!/^https?:$/.test(url.protocol)) return undefined;
  return url.origin === page.origin ? url.href.slice(url.origin.length) : url.href;
}
