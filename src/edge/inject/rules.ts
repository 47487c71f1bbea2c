// Which responses get the tag, and what that does to their headers. Every host goes by these.
import type { Address } from "../../core/paths.ts";
import { twinOf } from "../../site/twins.ts";
import { BYTE_HEADERS, headerText, mediaType, type PlainHeaders, withVary } from "../headers.ts";
import type { Plan } from "../plan.ts";
import { NOT_ASCII_COMPATIBLE } from "./injector.ts";
import { injectedEtag } from "./validators.ts";

export function isTaggedPath(plan: Plan, url: Address): boolean {
  return plan.config.enabled && url.pathname.startsWith(plan.base) && !plan.access.isExcluded(url);
}

/** Whether this is HTML that a browser would show. Error pages count: a lost agent needs search most. */
export function isHtmlPage(status: number, headers: PlainHeaders): boolean {
  const hasWholeBody = status >= 400 || (status >= 200 && status <= 203);
  return hasWholeBody && mediaType(headers["content-type"]) === "text/html" && !headers["content-range"];
}

/** Why the headers alone rule the tag out. */
export function headerObstacle(headers: PlainHeaders): string | undefined {
  if (/^\s*attachment/i.test(headerText(headers["content-disposition"]))) return "it is a download";
  if (/\bno-transform\b/i.test(headerText(headers["cache-control"]))) return "its Cache-Control says no-transform";
  if (/charset="?(utf-?(16|32)|ucs-?2|unicode(f|"|$)|(cs)?iso-?2022)/i.test(headerText(headers["content-type"]))) {
    return NOT_ASCII_COMPATIBLE;
  }
  return undefined;
}

/** The longest address that gets a Link header; proxies refuse large header blocks. */
const MAX_LINKED_PATH = 1000;

/** The headers of a page that gets the tag. The caller sets Content-Length where it knows it. */
export function injectedHeaders(plan: Plan, url: Address, status: number, origin: PlainHeaders): PlainHeaders {
  const headers: PlainHeaders = {};
  for (const name in origin) if (!BYTE_HEADERS.includes(name)) headers[name] = origin[name];
  const append = (name: string, values: string[]) => {
    headers[name] = origin[name] === undefined ? values : [origin[name], values].flat();
  };

  const etag = injectedEtag(origin, plan.tagId);
  if (etag) headers.etag = etag;
  if (plan.config.originTrialTokens.length > 0) append("origin-trial", plan.config.originTrialTokens);
  if (plan.servesMarkdown && status === 200) {
    headers.vary = withVary(origin.vary, "Accept");
    append("link", [markdownLinks(plan, url)]);
  }
  return headers;
}

function markdownLinks(plan: Plan, url: Address): string {
  const describedBy = `<${plan.base}llms.txt>; rel="describedby"`;
  const path = url.pathname + url.search;
  // `//host/` would be read as another site.
  if (path.length > MAX_LINKED_PATH || path.startsWith("//")) return describedBy;
  return `<${twinOf(path)}>; rel="alternate"; type="text/markdown", ${describedBy}`;
}

/** The headers of a 304, whether the origin's own or made from its 200. `etag` is that of the client's injected copy. */
export function notModifiedHeaders(plan: Plan, origin: PlainHeaders, etag?: string): PlainHeaders {
  const { "content-length": _length, "content-encoding": _encoding, ...headers } = origin;
  if (!etag) return headers;
  return { ...headers, etag, ...(plan.servesMarkdown && { vary: withVary(origin.vary, "Accept") }) };
}
