// Which responses get the tag, and what that does to their headers.

import type { Config } from "../../config/schema.ts";
import { contentTypeOf } from "../../core/content-type.ts";
import type { Address } from "../../core/paths.ts";
import { twinOf } from "../../site/twins.ts";
import { discoveryLinks } from "../discovery/addresses.ts";
import { BYTE_HEADERS, isDownload, listMembers, mediaType, type PlainHeaders, withoutHeaders } from "../headers.ts";
import type { Plan } from "../plan.ts";
import { NOT_ASCII_COMPATIBLE } from "./injector.ts";
import { injectedEtag } from "./validators.ts";

type NoTransform = Config["proxy"]["noTransform"];

/** The longest address that gets a Link header; proxies refuse large header blocks. */
const MAX_LINKED_PATH = 1000;

export function isTaggedPath(plan: Plan, url: Address): boolean {
  return plan.config.enabled && url.pathname.startsWith(plan.base) && !plan.access.isExcluded(url);
}

/** Whether this is HTML that a browser would show. Error pages count: a lost agent needs search most. */
export function isHtmlPage(status: number, headers: PlainHeaders): boolean {
  const hasWholeBody = (status >= 200 && status <= 203) || (status >= 400 && status <= 599);
  return (
    hasWholeBody &&
    mediaType(headers["content-type"]) === "text/html" &&
    !headers["content-range"] &&
    headers["content-length"] !== "0"
  );
}

export function saysNoTransform(headers: PlainHeaders): boolean {
  return listMembers(headers["cache-control"]).includes("no-transform");
}

/** Frameworks add `no-transform` unasked to pages that no shared cache may keep, so there it is rarely the owner's wish. */
function obeysNoTransform(headers: PlainHeaders, setting: NoTransform): boolean {
  if (setting !== "auto") return setting === "obey";
  const directives = listMembers(headers["cache-control"]);
  return (
    directives.includes("public") || !["private", "no-store", "no-cache"].some((name) => directives.includes(name))
  );
}

/** Why the headers alone rule the tag out. */
export function headerObstacle(headers: PlainHeaders, noTransform: NoTransform = "auto"): string | undefined {
  if (isDownload(headers["content-disposition"])) return "it is a download";
  if (saysNoTransform(headers) && obeysNoTransform(headers, noTransform))
    return 'its Cache-Control says no-transform; "proxy": {"noTransform": "tag"} in the config overrules that';
  const { charset = "" } = contentTypeOf(headers["content-type"]);
  if (/^(utf-?(16|32)|ucs-?2|unicode(f|$)|(cs)?iso-?2022)/i.test(charset)) {
    return NOT_ASCII_COMPATIBLE;
  }
  return undefined;
}

/**
 * The headers of a page that gets the tag, without Content-Length. They gain no `Vary: Accept`, although Markdown
 * has the same address: a service worker's cache would miss the page, and some CDNs would not store it.
 */
export function injectedHeaders(plan: Plan, url: Address, status: number, origin: PlainHeaders): PlainHeaders {
  const headers = withoutHeaders(origin, BYTE_HEADERS);
  const append = (name: string, values: string[]) => {
    headers[name] = origin[name] === undefined ? values : [origin[name], values].flat();
  };

  const etag = injectedEtag(origin, plan.tagId);
  if (etag) headers.etag = etag;
  // A browser would finish a cut download by its date (RFC 9110, 13.1.5), with a range of the untagged bytes.
  if (origin["last-modified"]) headers["accept-ranges"] = "none";
  if (plan.config.originTrialTokens.length > 0) append("origin-trial", plan.config.originTrialTokens);
  const links = plan.servesMarkdown ? [markdownLinks(plan, url)] : [];
  if (url.pathname === plan.base) links.push(...discoveryLinks(plan));
  if (links.length > 0 && (status === 200 || status === 304)) append("link", [links.join(", ")]);
  return headers;
}

function markdownLinks(plan: Plan, url: Address): string {
  const describedBy = `<${plan.base}llms.txt>; rel="describedby"`;
  const path = url.pathname + url.search;
  // `//host/` would be read as another site.
  if (path.length > MAX_LINKED_PATH || path.startsWith("//")) return describedBy;
  return `<${twinOf(path)}>; rel="alternate"; type="text/markdown", ${describedBy}`;
}
