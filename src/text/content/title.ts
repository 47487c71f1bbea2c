import { shortHash } from "../../core/hash.ts";
import type { Metadata } from "./metadata.ts";

const SEPARATOR = /( [|\-–—·•»«›/~]+ | :: |\s?[|｜]\s?| (?=\[[^[\]]+\]$))/;
/** A file name, a wiki's page id, or what an editor left. */
const NOT_A_TITLE = /^(?:[a-z\d]+(?:[:_./][a-z\d-]+)+|start|index|[Hh]ome(?: ?[Pp]age)?|Untitled.*|Document)$/;
/** Longer than any title that a person wrote. */
const MAX_TITLE = 300;

const fold = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** A title's parts, with the separators between them at the odd places. */
const split = (title: string) => title.slice(0, MAX_TITLE).split(SEPARATOR);
const keyOf = (part: string) => shortHash(fold(part));

/** A key for each part of the page's `<title>`. Those that most pages share name the site. */
export function titleKeys({ titles }: Metadata): string[] {
  return split(titles.at(-1) ?? "")
    .filter((part, index) => part && index % 2 === 0)
    .map(keyOf);
}

/** The page's own title, given its first heading and the keys of the site's name. */
export function chooseTitle(
  { titles, siteNames }: Metadata,
  heading: { title: string; level: number } | undefined,
  learnedNames: string[] = [],
): string {
  const siteKeys = new Set([...learnedNames, ...siteNames.map(keyOf)]);
  const headline = heading?.title.slice(0, MAX_TITLE) ?? "";
  const folded = fold(headline);
  const own = titles.map((title) => withoutSiteName(title, siteKeys)).find(Boolean);
  const isSiteName =
    siteKeys.has(keyOf(headline)) ||
    split(titles.at(-1) ?? "")
      .slice(2)
      .some((part) => fold(part) === folded);
  if (own && folded && !isSiteName) {
    const isSameTitle =
      fold(own) === folded ||
      titles.some((title) => fold(title).startsWith(folded) && folded.length >= fold(own).length);
    if (isSameTitle) return headline;
  }
  // A title may also start with the site's name; the heading then tells which end is which.
  if (folded && isSiteName && siteKeys.size === 0 && heading?.level === 1) return headline;
  if (own && !NOT_A_TITLE.test(own)) return own;
  return (
    (heading && (heading.level === 1 || !titles[0] || own) ? headline : (titles[0] ?? "")).slice(0, MAX_TITLE) ||
    (own ?? "")
  );
}

function withoutSiteName(title: string, siteKeys: Set<string>): string {
  const parts = split(title);
  const isSite = (part: string | undefined) => part !== undefined && siteKeys.has(keyOf(part));
  const { length } = parts;
  while (isSite(parts.at(-1))) parts.splice(-2);
  while (isSite(parts[0])) parts.splice(0, 2);
  if (parts.length === length && length > 1) parts.splice(-2);
  return parts.join("").trim();
}
