import { type Filters, filterPages } from "./filters.ts";
import type { StoredPassage } from "./format.ts";
import { nameIn } from "./heading.ts";
import { lookUp } from "./lookup.ts";
import { type Match, matcherFor } from "./matches.ts";
import type { IndexReader } from "./reader.ts";
import { closeness } from "./rerank.ts";
import { type Candidate, scorePassages } from "./score.ts";
import { readDistinct } from "./shortlist.ts";
import { snippetOf } from "./snippet.ts";

export const MAX_RESULTS = 20;
/** How many passages are read and ranked again, however few results are wanted. */
const SHORTLIST = 10;
const MAX_CANDIDATES = 400;
/** A hit that scores under this share of the best is noise. */
const LEAST_SHARE = 0.15;
/** Breaks the tie when a query, such as an identifier, fits every translation alike. */
const TRANSLATION_FACTOR = 0.85;
const SNIPPET_CHARS = 200;

export interface SearchRequest extends Filters {
  query?: string;
  limit: number;
  /** Asked at query time, because the owner may have excluded a path since it was indexed. */
  isOpen(path: string): boolean;
}

export type Hit = Pick<StoredPassage, "path" | "title" | "date" | "anchor" | "section"> & { snippet: string };

export async function searchIndex(index: IndexReader, request: SearchRequest): Promise<Hit[]> {
  const query = request.query?.trim();
  const isFiltered = request.year || request.prefix || request.lang;
  const [catalog, terms] = await Promise.all([
    isFiltered || !query ? index.catalog() : undefined,
    lookUp(index, query ?? ""),
  ]);
  const wantedPages = catalog && filterPages(catalog, request);
  const isWanted = ({ page }: Candidate) => wantedPages?.[page] ?? true;

  if (!query) {
    const pages = (catalog ?? []).map(([, , date], page) => ({
      page,
      passage: index.pageStarts[page] ?? 0,
      score: Number(date.replaceAll("-", "")) + (index.mainPages[page] === page ? 0.5 : 0),
    }));
    const newest = await readDistinct(index, best(pages.filter(isWanted), 0), request.isOpen, request.limit);
    return newest.map(({ stored: { anchor, section, ...page } }) => hitOf(page, []));
  }

  const candidates = (await scorePassages(index, terms)).filter(isWanted);
  for (const candidate of candidates) {
    if (index.mainPages[candidate.page] !== candidate.page) candidate.score *= TRANSLATION_FACTOR;
  }
  const shortlist = await readDistinct(
    index,
    best(candidates, LEAST_SHARE),
    request.isOpen,
    Math.max(SHORTLIST, request.limit),
  );
  const match = matcherFor(terms, index.passageCount);
  return shortlist
    .map(({ stored, score }) => {
      const inText = match(stored.text);
      const factor = closeness(stored, query, inText, match(nameIn(stored.section ?? stored.title)));
      return { stored, found: inText.found, score: score * factor };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, request.limit)
    .map(({ stored, found }) => hitOf(stored, found));
}

function hitOf({ path, title, date, anchor, section, text }: StoredPassage, found: Match[]): Hit {
  return { path, title, date, anchor, section, snippet: snippetOf(text, found, SNIPPET_CHARS) };
}

function best(candidates: Candidate[], leastShare: number): Candidate[] {
  const scores = Float64Array.from(candidates, ({ score }) => score).sort();
  const least = Math.max(scores.at(-MAX_CANDIDATES) ?? 0, (scores.at(-1) ?? 0) * leastShare);
  return candidates.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score);
}
