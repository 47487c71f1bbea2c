// What a page tells search engines in its head. Its Markdown has no head, so there it is said in headers.
import type { Document } from "domhandler";
import { findAll } from "domutils";

const CRAWLER = /^(robots|[a-z]+bot(-[a-z]+)?|slurp|yandex|baiduspider|toolfront)$/;
const MAX_HEADER_CHARS = 2000;

export interface IndexingHints {
  /** Values for X-Robots-Tag. One for a single crawler starts with its name. */
  robots: { all: string[]; named: string[] };
  canonical?: string;
}

export function indexingHintsOf(root: Document, url: URL): IndexingHints {
  const hints: IndexingHints = { robots: { all: [], named: [] } };
  let base = url.href;
  for (const { name: tag, attribs } of findAll(
    ({ name }) => name === "meta" || name === "link" || name === "base",
    root.children,
  )) {
    const [name, href] = [attribs.name?.trim().toLowerCase() ?? "", attribs.href];
    const target = href !== undefined && URL.canParse(href, base) ? new URL(href, base).href : undefined;
    const rules = attribs.content
      ?.replace(/[^ -~]+/g, " ")
      .trim()
      .slice(0, MAX_HEADER_CHARS);
    if (tag === "base") base = target ?? base;
    else if (tag === "link" && /(^|\s)canonical(\s|$)/i.test(attribs.rel ?? "") && target?.startsWith("http"))
      hints.canonical ??= target;
    else if (tag === "meta" && rules && name === "robots") hints.robots.all.push(rules);
    else if (tag === "meta" && rules && CRAWLER.test(name)) hints.robots.named.push(`${name}: ${rules}`);
  }
  return hints;
}

/** `page` is the address of the HTML, which a twin only repeats. */
export function addIndexingHints(headers: Headers, { robots, canonical }: IndexingHints, page?: string): void {
  // Lines may be joined, and all that follows a crawler's name is for that crawler alone.
  const rules = [...robots.all, headers.get("x-robots-tag") ?? [], ...robots.named].flat().join(", ");
  if (rules) headers.set("x-robots-tag", rules.slice(0, MAX_HEADER_CHARS));
  const original = canonical ?? page;
  if (original && original.length <= MAX_HEADER_CHARS && !/\brel="?canonical/i.test(headers.get("link") ?? ""))
    headers.append("link", `<${original}>; rel="canonical"`);
}
