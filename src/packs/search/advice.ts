// What an agent is told when a search may have missed.
import { shorten } from "../../core/shorten.ts";
import { nameIn } from "../../text/search/heading.ts";
import type { Hit } from "../../text/search/query.ts";
import type { IndexReader } from "../../text/search/reader.ts";
import { readDistinct } from "../../text/search/shortlist.ts";
import { isVersion, versionIn } from "../../text/search/versions.ts";

export const MAX_HEADINGS = 6;
const MAX_HEADING_CHARS = 60;

/** The pages that the site links to most, in its own words. */
async function mainPages(index: IndexReader, isOpen: (path: string) => boolean) {
  const pages = index.mainPages.flatMap((main, page) => {
    const passage = index.pageStarts[page] ?? 0;
    return main === page ? { page, passage, score: index.standings[passage] ?? 0 } : [];
  });
  const best = pages.sort((a, b) => b.score - a.score).slice(0, 4 * MAX_HEADINGS);
  return (await readDistinct(index, best, isOpen, MAX_HEADINGS)).map(({ stored }) => stored.title);
}

/** `further` are the hits after those that are shown. */
export async function adviceOnMiss(index: IndexReader, hits: Hit[], further: Hit[], isOpen: (path: string) => boolean) {
  const nearest =
    hits.length > 0 ? further.map(({ section, title }) => section ?? title) : await mainPages(index, isOpen);
  const headings = [...new Set(nearest.map((heading) => shorten(nameIn(heading).trim(), MAX_HEADING_CHARS)))];
  const language = index.languages.length > 0 ? ` (${index.languages.join(", ")})` : "";
  return {
    note: `${hits.length > 0 ? "Weak matches" : "No match"}. Try alternatives in the site's own terms and language${language}.`,
    ...(headings.length > 0 && { headings }),
  };
}

export function adviceOnVersion({ otherVersions }: IndexReader, best: Hit | undefined, asked: string) {
  const shown = best && versionIn(best.path);
  if (shown && isVersion(shown, asked)) return undefined;
  const others = [...new Set(otherVersions.map(({ version }) => version))].slice(0, 2 * MAX_HEADINGS);
  return {
    note: `These are not marked as that version.${others.length > 0 ? ` Besides the current one, the site has: ${others.join(", ")}.` : ""}`,
  };
}
