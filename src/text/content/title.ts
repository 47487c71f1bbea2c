import { shortHash } from "../../core/hash.ts";
import type { Section } from "../../core/page-document.ts";
import type { Metadata } from "./metadata.ts";

const SEPARATOR = /( [|\-–—·•»«›/~]+ | :: |\s?[|｜]\s?| (?=\[[^[\]]+\]$))/;
/** These also occur inside titles, so they only split off a part that is known to name the site. */
const WEAK_SEPARATOR = /(: |：|(?<=[^ -~])[_-]|[_-](?=[^ -~]))/;
/** A file name, a wiki's page id, or what an editor left. */
const NOT_A_TITLE = /^(?:[a-z\d]+(?:[:_./][a-z\d-]+)+|start|index|[Hh]ome(?: ?[Pp]age)?|Untitled.*|Document)$/;
/** Longer than any title that a person wrote. */
const MAX_TITLE = 300;
/** The heading that titles a page is among its first sections. One that only confirms a title is nearer the top still. */
const FIRST_SECTIONS = 20;
const FIRST_HEADINGS = 3;
const DEEPEST_HEADING = 6;

const fold = (text: string) =>
  text
    .slice(0, MAX_TITLE)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** A title's parts, with the separators between them at the odd places. */
const split = (title: string, separator = SEPARATOR) => title.slice(0, MAX_TITLE).split(separator);
const keyOf = (part: string) => shortHash(fold(part));

/** A key for each part of the page's titles. Those that most pages share name the site. */
export function titleKeys({ titles }: Metadata): string[] {
  const keys = titles.flatMap((title) => {
    const parts = split(title);
    return (parts.length > 1 ? parts : split(title, WEAK_SEPARATOR))
      .filter((part, index) => part && index % 2 === 0)
      .map(keyOf);
  });
  return [...new Set(keys)];
}

/** The page's own title, given its sections and the keys of the site's name. */
export function chooseTitle({ titles, siteNames }: Metadata, sections: Section[], learnedNames: string[] = []): string {
  const siteKeys = new Set([...learnedNames, ...siteNames.map(keyOf)]);
  const headings = sections
    .slice(0, FIRST_SECTIONS)
    .filter(({ level, title }) => level <= DEEPEST_HEADING && !siteKeys.has(keyOf(title)));
  const heading = headings.find(({ level }) => level === 1) ?? headings[0];
  const own = ownTitles(titles, heading?.title)
    .map((title) => withoutSiteName(title, siteKeys))
    .find(Boolean);
  if (!own) return (heading?.level === 1 || !titles[0] ? heading?.title : titles[0]?.slice(0, MAX_TITLE)) ?? "";

  // A heading that agrees with the declared title tells where the title ends, or which end names the site.
  const agreeing = [heading, ...headings.slice(0, FIRST_HEADINGS)].find((candidate) => {
    const words = fold(candidate?.title ?? "");
    return (
      words.includes(fold(own)) &&
      !!words &&
      (words === fold(own) || titles.some((title) => fold(title).startsWith(words) && split(title).length > 1))
    );
  });
  const lastParts = split(titles.at(-1) ?? "").slice(2);
  const endsTitle =
    heading?.level === 1 && siteKeys.size === 0 && lastParts.some((part) => fold(part) === fold(heading.title));
  return agreeing?.title ?? (heading && (endsTitle || NOT_A_TITLE.test(own)) ? heading.title : own);
}

/** Many sites give every page the same `og:title`. It yields to a `<title>` that says what it does not. */
function ownTitles(titles: string[], heading = ""): string[] {
  const declared = titles.at(-1) ?? "";
  const [first = "", ...later] = split(declared)
    .filter((_, index) => index % 2 === 0)
    .map(fold);
  const words = fold(heading);
  const declaresHeading = !!words && (fold(declared).includes(words) || (!!first && words.startsWith(first)));
  return titles.filter((title) => {
    const own = fold(title);
    if (title === declared || own.includes(first) || (!!words && own.includes(words))) return true;
    return !declaresHeading && later.at(-1) !== own;
  });
}

function withoutSiteName(title: string, siteKeys: Set<string>): string {
  const strong = split(title);
  const isSite = (part: string | undefined) => part !== undefined && siteKeys.has(keyOf(part));
  if (strong.length === 1 && isSite(title)) return "";
  const parts = strong.length > 1 ? [...strong] : split(title, WEAK_SEPARATOR);
  while (isSite(parts.at(-1))) parts.splice(-2);
  while (isSite(parts[0])) parts.splice(0, 2);
  if (strong.length > 1 && parts.length === strong.length) parts.splice(-2);
  return parts.join("").trim();
}
