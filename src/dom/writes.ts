import type { Access } from "../core/access.ts";
import { looksLikeAction } from "../core/action-urls.ts";
import { isObject } from "../core/json.ts";
import type { PageRequest } from "./intercept.ts";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
/** `_method` is how Rails, Laravel and Symfony let one method stand for another. */
const METHOD_OVERRIDE = "_method";

/** GraphQL reads by POST. A persisted query has no text to judge, so it counts as a write. */
function isGraphQlQuery(body = ""): boolean {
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

/** Whether a request may change something: by its method, or by an address that acts. */
export function mayWrite({ method, url, body }: PageRequest, access?: Pick<Access, "isAction">): boolean {
  if (!SAFE_METHODS.includes(method)) return !(method === "POST" && isGraphQlQuery(body));
  if (url.searchParams.has(METHOD_OVERRIDE)) return true;
  return url.origin === location.origin && (access?.isAction ?? looksLikeAction)(url);
}

/** A last segment such as Meilisearch's, Typesense's and Elasticsearch's, or Algolia's path. */
const SEARCH_PATH =
  /\/((multi|m|live|quick|ajax)?[-_]?m?search|suggest(ions)?|autocomplete|indexes\/[^/]+\/quer(y|ies))(\.\w+|\/)?$/i;

/** Search services are asked by POST. For the gate's `allows`, where typing or a search form is meant to ask one. */
export const asksSearchService = ({ method, url }: PageRequest): boolean =>
  method === "POST" && SEARCH_PATH.test(url.pathname);
