import { languageMarkIn } from "../../../text/search/translations.ts";
import { isPage, type PageReading, type Reading } from "./reading.ts";
import { CHOOSES_PAGE } from "./variants.ts";

/** A redirect loop ends here. */
const MAX_HOPS = 50;

export type IndexedPage = PageReading["page"] & { path: string; key: string };

/** The distinct pages of a site, by path, and the addresses that lead to them. */
export interface PageSet {
  pages: IndexedPage[];
  /** Paths that redirect to, or repeat, an indexed page, and that page's path. */
  aliases: Map<string, string>;
  /** Each path that was folded into another. */
  duplicates: Map<string, string>;
}

/** The order is total, so the choice does not depend on which copy came first. */
function bestCopy(copies: IndexedPage[]): IndexedPage {
  // Site generators fill a missing translation with the original, under the other language's address and `lang`.
  const spansLanguages = new Set(copies.map(({ lang }) => lang.toLowerCase())).size > 1;
  function rank({ path, canonical, lang, isDefaultLanguage, isMislabelled }: IndexedPage): string {
    const mark = languageMarkIn(path);
    const inOwnLanguage = mark?.tag.slice(0, 2) === lang.toLowerCase().slice(0, 2);
    const asOriginal = spansLanguages ? [!!mark, !isDefaultLanguage, !!isMislabelled] : [];
    const penalties = [canonical !== path, path.includes("?"), ...asOriginal, !inOwnLanguage].map(Number).join("");
    return `${penalties} ${`${path.length}`.padStart(5)} ${path}`;
  }
  return copies.reduce((best, copy) => (rank(copy) < rank(best) ? copy : best));
}

/** A canonical that names another file or title is not believed: many sites point every page at the home page. */
export function isCanonicalView(
  path: string,
  page: PageReading["page"],
  main: PageReading["page"] | undefined,
): boolean {
  const { canonical = path } = page;
  const added = path.slice(canonical.length);
  if (main?.canonical !== canonical || !path.startsWith(canonical) || !/^[?&]/.test(added)) return false;
  const isLaterPage = [...new URLSearchParams(added.slice(1)).keys()].some((name) => CHOOSES_PAGE.test(name));
  return !isLaterPage && main.htmlTitle === page.htmlTitle;
}

/** Of equal pages it keeps the one with the best address. Sorted and filtered views are folded into their page. */
export function pageSetOf(readings: Iterable<[string, Reading]>): PageSet {
  const redirects = new Map<string, string>();
  const duplicates = new Map<string, string>();
  const byContent = new Map<string, IndexedPage[]>();
  for (const [path, reading] of readings) {
    if (reading.redirect) redirects.set(path, reading.redirect);
    if (reading.viewOf) duplicates.set(path, reading.viewOf);
    else if (isPage(reading)) {
      const page = { ...reading.page, path, key: reading.key };
      const copies = byContent.get(page.fingerprint) ?? [];
      copies.push(page);
      byContent.set(page.fingerprint, copies);
    }
  }
  const byPath = new Map<string, IndexedPage>();
  for (const copies of byContent.values()) {
    const kept = bestCopy(copies);
    byPath.set(kept.path, kept);
    for (const { path } of copies) if (path !== kept.path) duplicates.set(path, kept.path);
  }
  const pages = [...byPath.values()].filter((page) => {
    const { path, canonical = path } = page;
    return !(isCanonicalView(path, page, byPath.get(canonical)) && duplicates.set(path, canonical));
  });
  pages.sort((a, b) => (a.path < b.path ? -1 : 1));
  return { pages, aliases: resolveAliases(new Map([...redirects, ...duplicates]), pages), duplicates };
}

function resolveAliases(steps: Map<string, string>, pages: IndexedPage[]): Map<string, string> {
  const indexed = new Set(pages.map(({ path }) => path));
  const aliases = new Map<string, string>();
  for (const path of [...steps.keys()].sort()) {
    let target = steps.get(path);
    for (let hops = 0; target !== undefined && !indexed.has(target) && hops < MAX_HOPS; hops++)
      target = steps.get(target);
    if (target !== undefined && indexed.has(target)) aliases.set(path, target);
  }
  return aliases;
}
