import type { Access } from "../../core/access.ts";
import { isObject } from "../../core/json.ts";
import type { PageRequest } from "./requests.ts";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
/** `_method` is how Rails, Laravel and Symfony let one method stand for another. */
const METHOD_OVERRIDE = "_method";

/** A last segment such as Meilisearch's, Typesense's and Elasticsearch's, or Algolia's path. */
const SEARCH_PATH =
  /\/((multi|m|live|quick|ajax)?[-_]?m?search|suggest(ions)?|autocomplete|indexes\/[^/]+\/quer(y|ies))(\.\w+|\/)?$/i;

/** The queries with which platforms read by POST. */
const PLATFORM_READS = Object.values({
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

const readsByPost = ({ url, body }: PageRequest) =>
  SEARCH_PATH.test(url.pathname) || PLATFORM_READS.some((read) => read.test(url.search)) || isGraphQlQuery(body());

/** Whether a request may change something: by its method, or by an address that acts. */
export function mayWrite(request: PageRequest, access: Access): boolean {
  const { method, url } = request;
  if (url.searchParams.has(METHOD_OVERRIDE)) return true;
  if (!SAFE_METHODS.includes(method)) return !(method === "POST" && readsByPost(request));
  return url.origin === location.origin && access.mayWrite(url);
}

/** WooCommerce's checkout stays locked until this has been answered. It only works out the totals anew. */
export const recalculates = ({ url }: PageRequest): boolean =>
  url.searchParams.get("wc-ajax") === "update_order_review";
