import type { IndexedPage } from "./crawl/page-set.ts";

const MAX_TITLE_LENGTH = 200;
const SEPARATOR = /\s+[-–—|·•»:]+\s+|[|｜]|\s\[|\]$/;

/** The site's name: the one it declares, else the part that most page titles share, else the home page's title. */
export function siteTitle(pages: Pick<IndexedPage, "path" | "htmlTitle" | "siteName">[], homePath: string): string {
  const home = pages.find(({ path }) => path === homePath) ?? pages[0];
  const counts = new Map<string, number>();
  for (const { htmlTitle } of pages) {
    for (const part of new Set(htmlTitle.split(SEPARATOR).map((text) => text.trim()))) {
      if (part) counts.set(part, (counts.get(part) ?? 0) + 1);
    }
  }
  const [shared, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const title = home?.siteName?.trim() || (count > 1 && count >= pages.length / 2 && shared) || home?.htmlTitle || "";
  return title.slice(0, MAX_TITLE_LENGTH);
}
