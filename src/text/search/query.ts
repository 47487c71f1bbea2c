import type { Nearness } from "../../core/meaning.ts";
import { type Filters, filterPages } from "./filters.ts";
import { fold } from "./fold.ts";
import { LISTING, type StoredPassage } from "./format.ts";
import { fusedScore, IS_NEAR, mergeLists, nearestPassages } from "./fusion.ts";
import { lookUp } from "./lookup.ts";
import { matcherFor } from "./matches.ts";
import { mentionFactor } from "./mentions.ts";
import type { IndexReader } from "./reader.ts";
import { closeness, coverageOf, kindFactor, literalShare } from "./rerank.ts";
import { scorePassages } from "./score.ts";
import { readDistinct } from "./shortlist.ts";
import { snippetOf } from "./snippet.ts";
import { tokensOf } from "./tokens.ts";
import { versionFactors } from "./versions.ts";

export const MAX_RESULTS = 20;
/** How many passages are read and ranked again, however few results are wanted. */
const SHORTLIST = 10;
/** A hit with less of the query's words than this may be about something else. */
const SURE_COVERAGE = 0.5;
/** For a code name such as `socket.bind`, beside a text that only has its words. */
const CODE_NAME_BONUS = 4;

export interface SearchRequest extends Filters {
  query?: string;
  /** Other wordings of it. */
  alternatives?: string[];
  /** For the query and each alternative, where there is a model. */
  nearness?: Nearness[];
  /** Of a manual. */
  version?: string;
  limit: number;
  /** Further hits to give, where they were read anyway. */
  spare?: number;
  /** Asked at query time, because the owner may have excluded a path since it was indexed. */
  isOpen(path: string): boolean;
}

export type Hit = Omit<StoredPassage, "text"> & { snippet: string; isWeak?: true };

export async function searchIndex(index: IndexReader, request: SearchRequest): Promise<Hit[]> {
  const wordings = wordingsOf(request);
  if (wordings.length === 0) return newestPages(index, request);
  const lists = await Promise.all(wordings.map((query, i) => rank(index, query, request, request.nearness?.[i])));
  return mergeLists(lists)
    .slice(0, request.limit + (request.spare ?? 0))
    .map(({ stored: { text, ...where }, found, sureness }) => ({
      ...where,
      snippet: snippetOf(text, found),
      ...(sureness < SURE_COVERAGE && { isWeak: true }),
    }));
}

export function wordingsOf({ query = "", alternatives = [] }: Pick<SearchRequest, "query" | "alternatives">): string[] {
  return [...new Set([query, ...alternatives].map((wording) => wording.trim()))].filter(Boolean);
}

async function rank(index: IndexReader, query: string, request: SearchRequest, nearness?: Nearness) {
  const isFiltered = request.year || request.prefix || request.lang;
  const [catalog, terms] = await Promise.all([isFiltered ? index.catalog() : undefined, lookUp(index, query)]);
  const wanted = catalog && filterPages(catalog, request);
  const factors = versionFactors(index.otherVersions, query, request.version);
  const byWords = await scorePassages(index, terms, wanted, factors);
  const count = Math.max(SHORTLIST, request.limit);
  const nearest = nearness ? nearestPassages(index, nearness, byWords, wanted, factors) : [];
  const [worded, meant] = await Promise.all([
    readDistinct(index, byWords, request.isOpen, count),
    readDistinct(index, nearest, request.isOpen, count),
  ]);
  const shortlist = [...worded, ...meant.filter(({ passage }) => !worded.some((hit) => hit.passage === passage))];

  const match = matcherFor(terms, index.passageCount);
  const tokens = tokensOf(fold(query));
  const codeNames = tokens.filter((token) => /[a-z]\w(\.|::|_)[a-z]\w/.test(token));
  const hits = shortlist.map((hit) => {
    const { stored } = hit;
    const inText = match(stored.text);
    const kind = kindFactor(stored, query);
    const named = 1 + (CODE_NAME_BONUS * literalShare(stored, codeNames) * codeNames.length) / (tokens.length || 1);
    const score =
      hit.score && hit.score * closeness(stored, query, inText, match) * mentionFactor(hit, worded) * kind * named;
    const sureness = Math.max(coverageOf(stored, inText, match), tokens[1] ? 0 : literalShare(stored, tokens));
    return { ...hit, score, kind, found: inText.found, sureness };
  });
  if (nearness && meant.length > 0) {
    const top = Math.max(...hits.map(({ score }) => score)) || 1;
    for (const hit of hits) {
      hit.score = fusedScore(index, hit, hit.score / top, nearness, factors);
      if ((nearness[hit.passage] ?? 0) > IS_NEAR) hit.sureness = Math.max(hit.sureness, SURE_COVERAGE);
    }
  }
  return hits.sort((a, b) => b.score - a.score);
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
