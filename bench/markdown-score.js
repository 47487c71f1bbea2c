import { parseHTML } from "linkedom";
import MarkdownIt from "markdown-it";

const reader = new MarkdownIt({ html: true });
const SAMPLE_CHARS = 12;

/** Letters and digits only, so that no converter is marked down for its spacing, marks or escapes. */
const words = (text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]+/gu, "");
/** Code must match character for character, apart from blank lines around it and the kind of space. */
const code = (text) =>
  text
    .replaceAll("\r\n", "\n")
    .replaceAll("\u00a0", " ")
    .replace(/^\s*\n/, "")
    .trimEnd();
const texts = (roots, selector) =>
  roots.flatMap((root) => [...root.querySelectorAll(selector)]).map((node) => node.textContent);

/** A cell of data. Tables that only place things side by side, such as a note and its icon, have no header cell. */
function isDataCell(cell) {
  const table = cell.closest("table");
  return (
    !table.querySelector("table, td[rowspan='2'] > img:only-child") &&
    !!table.querySelector("th") &&
    !cell.querySelector("pre")
  );
}

/** What a page's Markdown must hold and must not, from the site's selectors. */
export function groundTruth(html, site) {
  const { document } = parseHTML(html);
  for (const node of document.querySelectorAll("script, style")) node.remove();
  const chrome = [...document.querySelectorAll(site.chrome)].flatMap((part) => [
    ...texts([part], "a, p, li, th, td, h3, h4, span"),
    part.textContent,
  ]);
  for (const node of document.querySelectorAll(`${site.notContent}, ${site.chrome}`)) node.remove();
  for (const node of document.querySelectorAll("pre br")) node.replaceWith("\n");
  const roots = [...document.querySelectorAll(site.content)];
  const content = words(document.querySelector("title")?.textContent + roots.map((root) => root.textContent).join(""));
  return {
    hasContent: roots.length > 0,
    headings: texts(roots, "h1, h2, h3, h4, h5, h6").map(words).filter(Boolean),
    code: texts(roots, "pre").map(code).filter(Boolean),
    cells: roots
      .flatMap((root) => [...root.querySelectorAll("td, th")])
      .filter(isDataCell)
      .map((cell) => words(cell.textContent))
      .filter(Boolean),
    paragraphs: texts(roots, "p").map(words).filter(Boolean),
    // Only text that the content does not also have can show a leak.
    chrome: [...new Set(chrome.map(words))].filter((text) => text.length >= SAMPLE_CHARS && !content.includes(text)),
  };
}

function missing(expected, found) {
  const counts = new Map();
  for (const item of found) counts.set(item, (counts.get(item) ?? 0) + 1);
  return expected.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item) < 0);
}

/** What `markdown` loses and leaks. An item counts only as a real heading, code block or GFM cell. */
export function faultsOf(markdown, truth) {
  const tokens = reader.parse(markdown, {});
  const plain = ({ children }) =>
    children
      .filter(({ type }) => type === "text" || type === "code_inline")
      .map(({ content }) => content)
      .join("")
      .replace(/ \{#[^\s}]+\}/g, "");
  const inside = (...types) => tokens.filter((_, index) => types.includes(tokens[index - 1]?.type)).map(plain);
  const blocks = tokens.filter(({ type }) => type === "fence" || type === "code_block").map(({ content }) => content);
  const all = words(
    tokens.map((token) => (token.children ? plain(token) : token.content.replace(/<[^<>]*>/g, ""))).join(""),
  );
  return {
    headings: missing(truth.headings, inside("heading_open").map(words)),
    code: missing(truth.code, blocks.map(code)),
    cells: missing(truth.cells, inside("td_open", "th_open").map(words)),
    paragraphs: truth.paragraphs.filter((text) => !all.includes(text)),
    leaks: truth.chrome.filter((text) => all.includes(text)),
  };
}
