import { resolveOnSite } from "../../core/access.ts";
import { jsonLength } from "../../core/paging.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import type { CallContext, Handlers } from "../../core/tool.ts";
import { amendedIndex } from "../../text/search/amended.ts";
import { type Hit, type SearchRequest, searchIndex, wordingsOf } from "../../text/search/query.ts";
import { type IndexReader, openIndex } from "../../text/search/reader.ts";
import { adviceOnMiss, adviceOnVersion, MAX_HEADINGS } from "./advice.ts";
import { ownersResult } from "./owner-answers.ts";

export const DEFAULT_LIMIT = 5;

type SearchInput = Pick<SearchRequest, "query" | "alternatives" | "version" | "year" | "prefix" | "lang"> & {
  limit?: number;
};

export async function indexIn(snapshot: Snapshot): Promise<IndexReader> {
  const [index, { amendment }] = [await openIndex((name, parse) => snapshot.load(`search/${name}`, parse)), snapshot];
  return amendment ? amendedIndex(index, await indexIn(amendment.snapshot), amendment.replaces) : index;
}

async function searchSite({ prefix, limit = DEFAULT_LIMIT, ...input }: SearchInput, context: CallContext) {
  const under = prefix ? resolveOnSite(prefix, context) : undefined;
  const index = await indexIn(await context.snapshot());
  const wordings = wordingsOf(input);
  const isOpen = (path: string) => !context.access.isExcluded(new URL(context.origin + path));
  const hits = await searchIndex(index, {
    ...input,
    limit,
    spare: MAX_HEADINGS,
    prefix: under && under.pathname + under.search,
    nearness: wordings.length > 0 ? await context.compare?.(wordings) : undefined,
    isOpen,
  });
  const written = under || input.year || input.lang ? [] : ownersResult(wordings, context, index.endings);
  const further = hits.splice(limit - written.length);
  const isMiss = wordings.length > 0 && written.length === 0 && hits.every(({ isWeak }) => isWeak);
  const advice = isMiss
    ? await adviceOnMiss(index, hits, further, isOpen)
    : input.version?.trim() && adviceOnVersion(index, hits[0], input.version);
  return fit([...written, ...hits.map((hit) => resultOf(hit, context.origin))], advice || {}, context.maxChars);
}

function resultOf({ path, anchor, title, snippet, section, date }: Hit, origin: string) {
  // Only what would break the address is escaped: an escaped Japanese anchor costs several times the tokens.
  const fragment = anchor ? `#${anchor.replace(/[\s"#%<>`]/g, encodeURIComponent)}` : "";
  return { url: origin + path + fragment, title, snippet, ...(section && { section }), ...(date && { date }) };
}

/** Drops the worst results until the rest fit. The best one stays, without the advice and its snippet if need be. */
function fit(results: ReturnType<typeof resultOf>[], advice: object, maxChars: number) {
  const answer = () => ({ count: results.length, results });
  const advised = () => ({ ...answer(), ...advice });
  while (results.length > 1 && jsonLength(advised()) > maxChars) results.pop();
  if (jsonLength(advised()) <= maxChars) return advised();
  if (results[0] && jsonLength(answer()) > maxChars) results[0].snippet = "";
  return answer();
}

export const handlers: Handlers = { search_site: searchSite };
