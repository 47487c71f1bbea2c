import { resolveOnSite } from "../../core/access.ts";
import { jsonLength } from "../../core/paging.ts";
import type { CallContext, Handlers } from "../../core/tool.ts";
import { type Hit, searchIndex } from "../../text/search/query.ts";
import { openIndex } from "../../text/search/reader.ts";

export const DEFAULT_LIMIT = 5;

type SearchInput = { query?: string; year?: number; prefix?: string; lang?: string; limit?: number };

async function searchSite({ prefix, limit = DEFAULT_LIMIT, ...input }: SearchInput, context: CallContext) {
  const under = prefix ? resolveOnSite(prefix, context) : undefined;
  const snapshot = await context.snapshot();
  const index = await openIndex((name, parse) => snapshot.load(`search/${name}`, parse));
  const hits = await searchIndex(index, {
    ...input,
    limit,
    prefix: under && under.pathname + under.search,
    isOpen: (path) => !context.access.isExcluded(new URL(context.origin + path)),
  });
  return fit(
    hits.map((hit) => resultOf(hit, context.origin)),
    context.maxChars,
  );
}

function resultOf({ path, anchor, title, snippet, section, date }: Hit, origin: string) {
  // Only what would break the address is escaped: an escaped Japanese anchor costs several times the tokens.
  const fragment = anchor ? `#${anchor.replace(/[\s"#%<>`]/g, encodeURIComponent)}` : "";
  return { url: origin + path + fragment, title, snippet, ...(section && { section }), ...(date && { date }) };
}

/** Drops the worst results until the rest fit. The best one stays, without its snippet if need be. */
function fit(results: ReturnType<typeof resultOf>[], maxChars: number) {
  const answer = () => ({ count: results.length, results });
  while (results.length > 1 && jsonLength(answer()) > maxChars) results.pop();
  if (results[0] && jsonLength(answer()) > maxChars) results[0].snippet = "";
  return answer();
}

export const handlers: Handlers = { search_site: searchSite };
