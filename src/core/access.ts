import { looksLikeAction, looksLikeWrite } from "./action-urls.ts";
import { ToolError } from "./errors.ts";
import { type Address, pathMatcher } from "./paths.ts";

/** Path patterns from the config. */
export interface AccessRules {
  exclude: string[];
  /** Action URLs that the built-in guess misses. */
  actions: string[];
  /** Ordinary pages that the built-in guess takes for actions. */
  safe: string[];
}

/** Which addresses the crawler and the tools stay off. */
export interface Access {
  isExcluded(url: Address): boolean;
  /** It is neither crawled nor published. */
  isAction(url: Address): boolean;
  /** Opening it may change something, so the visitor is asked first. */
  mayWrite(url: Address): boolean;
}

export const MAX_URL_LENGTH = 4096;

export function createAccess(rules: AccessRules): Access {
  const isListedAction = pathMatcher(rules.actions);
  const isSafe = pathMatcher(rules.safe);
  return {
    isExcluded: pathMatcher(rules.exclude),
    isAction: (url) => isListedAction(url) || (!isSafe(url) && looksLikeAction(url)),
    mayWrite: (url) => isListedAction(url) || (!isSafe(url) && looksLikeWrite(url)),
  };
}

/** Resolves a path or URL that an agent gave. Refuses other origins and excluded paths. */
export function resolveOnSite(path: string, site: { origin: string; base: string; access: Access }): URL {
  const base = site.origin + site.base;
  if (path.length > MAX_URL_LENGTH || !URL.canParse(path, base)) {
    throw new ToolError("invalid_input", `That is not a path. Give one such as ${site.base}.`);
  }
  const url = new URL(path, base);
  if (`${url.protocol}//${url.host}` !== site.origin || url.username || url.password) {
    throw new ToolError("not_allowed", `Only pages of ${site.origin} are within reach. Give a path on this site.`);
  }
  if (site.access.isExcluded(url)) {
    throw new ToolError("not_allowed", "The site's owner has closed this path to tools. Try {tool:search_site}.");
  }
  return url;
}

/** For a request that no visitor can be asked about. */
export function refuseAction(url: Address, access: Access): void {
  if (access.mayWrite(url)) {
    throw new ToolError("not_allowed", "Opening this address may change something. Ask the visitor to open it.");
  }
}
