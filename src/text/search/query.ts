import { type Filters, filterPages } from "./filters.ts";
import { LISTING, type StoredPassage } from "./format.ts";
import { lookUp } from "./lookup.ts";
import { matcherFor } from "./matches.ts";
import { mentionFactor } from "./mentions.ts";
import type { IndexReader } from "./reader.ts";
import { closeness, kindFactor } from "./rerank.ts";
import { scorePassages } from "./score.ts";
import { readDistinct } from "./shortlist.ts";
import { snippetOf } from "./snippet.ts";
import { versionFactors } from "./versions.ts";

export const MAX_RESULTS = 20;
/** How many passages are read and ranked again, however few results are wanted. */
const SHORTLIST = 10;

export interface SearchRequest extends Filters {
  query?: string;
  limit: number;
  /** Asked at query time, because the owner may have excluded a path since it was indexed. */
  isOpen(path: string): boolean;
}

export type Hit = Omit<StoredPassage, "text"> & { snippet: string };

export async function searchIndex(index: IndexReader, request: SearchRequest): Promise<Hit[]> {
  const query = request.query?.trim();
  if (!query) return newestPages(index, request);

  const isFiltered = request.year || request.prefix || request.lang;
  const [catalog, terms] = await Promise.all([isFiltered ? index.catalog() : undefined, lookUp(index, query)]);
  const factors = index.otherVersions.length > 0 ? versionFactors(index.otherVersions, query) : undefined;
  const candidates = await scorePassages(index, terms, catalog && filterPages(catalog, request), factors);
  const shortlist = await readDistinct(index, candidates, request.isOpen, Math.max(SHORTLIST, request.limit));

  const match = matcherFor(terms, index.passageCount);
  return shortlist
    .map((hit) => {
      const { stored, score } = hit;
      const inText = match(stored.text);
      const factor =
        closeness(stored, query, inText, match) * mentionFactor(hit, shortlist) * kindFactor(stored, query);
      return { stored, found: inText.found, score: score * factor };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, request.limit)
    .map(({ stored: { text, ...where }, found }) => ({ ...where, snippet: snippetOf(text, found) }));
}

/** Pages of one date, and undated ones, come in path order: originals before translations, and listings last. */
async function newestPages(index: IndexReader, request: SearchRequest): Promise<Hit[]> {
  const catalog = await index.catalog();
  const wanted = filterPages(catalog, request);
  const pages = catalog.map(([, , date], page) => {
    const passage = index.pageStarts[page] ?? 0;
    const tieBreak = (index.mainPages[page] === page ? 0.5 : 0) + (index.standings[passage] === LISTING ? 0 : 0.25);
    return { page, passage, score: Number(date.replaceAll("-", "")) + tieBreak };
  });
  const newest = await readDistinct(
    index,
    pages.filter(({ page }) => wanted[page]).sort((a, b) => b.score - a.score),
    request.isOpen,
    request.limit,
  );
  return newest.map(({ stored: { path, title, date, text } }) => ({ path, title, date, snippet: snippetOf(text, []) }));
}
