import type { Access } from "../../core/access.ts";
import { isObject } from "../../core/json.ts";
import type { PageRequest } from "./requests.ts";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
/** `_method` is how Rails, Laravel and Symfony let one method stand for another. */
const METHOD_OVERRIDE = "_method";

const SEARCH_PATH = /\/((live|quick|ajax)?[-_]?search|suggest(ions)?|autocomplete)(\.\w+|\/)?$/i;

/** The addresses at which platforms read by POST. */
const PLATFORM_READS = Object.values({
  Algolia: /\/indexes\/[^/]+\/quer(y|ies)(\?|$)/,
  Elasticsearch: /\/_m?search(\?|$)/,
  Meilisearch: /\/(multi-search|indexes\/[^/]+\/search)(\?|$)/,
  Typesense: /\/multi_search(\?|$)/,
  WooCommerce: /[?&]wc-ajax=get_(variation|refreshed_fragments)(&|$)/,
  Roundcube: /[?&]_action=autocomplete(&|$)/,
});

/** GraphQL reads by POST. A persisted query has no text to judge, so it counts as a write. */
function isGraphQlQuery(body: string): boolean {
  try {
    const operations: unknown[] = [JSON.parse(body)].flat();
    const isQuery = (text: unknown) =>
      typeof text === "string" && /^\s*(query\b|fragment\b|\{).*\}\s*$/s.test(text) && !/\bmutation\b/.test(text);
    const onlyReads = (operation: unknown) =>
      isObject(operation) &&
      isQuery(operation.query) &&
      Object.keys(operation).every((key) => /^(query|variables|operationName|extensions)$/.test(key));
    return operations.length > 0 && operations.every(onlyReads);
  } catch {
    return false;
  }
}

const readsByPost = ({ url, body }: PageRequest, maySearch: () => boolean) =>
  PLATFORM_READS.some((read) => read.test(url.pathname + url.search)) ||
  isGraphQlQuery(body()) ||
  (SEARCH_PATH.test(url.pathname) && maySearch());

/**
 * Whether a request may change something: by its method, or by an address that acts.
 * A form may post to `/suggest` too, so `maySearch` is asked about an address that only sounds like a search.
 */
export function mayWrite(request: PageRequest, access: Access, maySearch = () => true): boolean {
  const { method, url } = request;
  if (url.searchParams.has(METHOD_OVERRIDE)) return true;
  if (!SAFE_METHODS.includes(method)) return !(method === "POST" && readsByPost(request, maySearch));
  return url.origin === location.origin && access.mayWrite(url);
}

/** WooCommerce's checkout stays locked until this has been answered. It only works out the totals anew. */
export const recalculates = ({ url }: PageRequest): boolean =>
  url.searchParams.get("wc-ajax") === "update_order_review";
