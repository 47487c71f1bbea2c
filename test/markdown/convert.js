import MarkdownIt from "markdown-it";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage } from "../../src/text/page.ts";

export const PAGE_URL = new URL("https://example.test/docs/page");
/** Long enough to count as running text. */
export const PROSE =
  "The kiln is fired twice a week, and every pot rests for a full day before it is glazed and fired again.";

export const pageOf = (html, options, url = PAGE_URL) => convertPage(parseHtmlText(html), new URL(url), options);
export const markdownOf = (html) => pageOf(`<main>${html}</main>`).markdown;

const reader = new MarkdownIt({ html: true });
/** What a CommonMark reader with GFM tables makes of our output. */
export const render = (markdown) => reader.render(markdown).trim();
export const tokensOf = (markdown) => reader.parse(markdown, {});
