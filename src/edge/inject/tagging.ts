import { CRAWLER_AGENT, type PlainHeaders, withoutHeaders } from "../headers.ts";
import type { Visit } from "../host.ts";
import { Injector } from "./injector.ts";
import { headerObstacle, injectedHeaders, isHtmlPage, isTaggedPath, saysNoTransform } from "./rules.ts";
import { isUnchanged, type Revalidation, translateConditions } from "./validators.ts";

/**
 * A page's headers wait this long for the end of its head, or for this many bytes. Then it streams, as a page
 * with the tag: a site that flushes half its head does so to start preloads early.
 */
export const PATIENCE_MS = 25;
export const MAX_HELD_BYTES = 2 ** 20;

const MAX_QUOTED_CHARS = 40;
export const EXCLUDED = "its path is excluded";
const DESPITE_NO_TRANSFORM =
  "Pages with Cache-Control: no-transform get the tag where it stands beside private, no-store or no-cache, " +
  "as frameworks send that unasked. This departs from RFC 9110, 7.7. " +
  'To leave them untouched, set "proxy": {"noTransform": "obey"} in the config.';

const isOwnCrawler = (headers: PlainHeaders) => headers["user-agent"] === CRAWLER_AGENT;
/** A service worker passes a navigation on with its mode, but without its destination. */
const isScriptRequest = (headers: PlainHeaders) =>
  headers["sec-fetch-dest"] === "empty" && headers["sec-fetch-mode"] !== "navigate";

export type TaggedVisit = Pick<Visit, "plan" | "url" | "origin" | "host">;

/** Decides whether the answer to one request gets the tag, and with which headers. Every host goes by this. */
export class Tagging {
  readonly visit: TaggedVisit;
  readonly method: string;
  readonly #revalidation: Revalidation;
  readonly #isVisitorsRead: boolean;
  readonly #isAnonymous: boolean;
  /** What a script fetches is no page, so the owner need not hear that it has no tag. */
  #owesReason: boolean;

  /** `requestHeaders` are on their way to the site. Their conditions are put in its terms, in place. */
  constructor(visit: TaggedVisit, method: string, requestHeaders: PlainHeaders = {}) {
    this.visit = visit;
    this.method = method;
    const { plan, url } = visit;
    this.#isVisitorsRead = method === "GET" && !isOwnCrawler(requestHeaders);
    this.#isAnonymous = !requestHeaders.cookie && !requestHeaders.authorization;
    this.#owesReason = !isScriptRequest(requestHeaders);
    this.#revalidation = translateConditions(method, requestHeaders, () =>
      isTaggedPath(plan, url) ? plan.tagId : undefined,
    );
  }

  /** Whether the headers allow the tag. The page's own head can still refuse it, through the injector. */
  wants(status: number, headers: PlainHeaders): boolean {
    const { plan, url, host } = this.visit;
    // Most visitors have some cookie. Only the length of their page says nothing, since it may greet them.
    if (this.#isVisitorsRead)
      host.sawAnswer?.(url, status, this.#isAnonymous ? headers : { ...headers, "content-length": undefined });
    if (!plan.config.enabled || !url.pathname.startsWith(plan.base) || !isHtmlPage(status, headers)) return false;
    // An error is no page of the site's. Scanners ask every site for /wp-admin.
    if (status >= 400) this.#owesReason = false;
    const { noTransform } = plan.config.proxy;
    const obstacle = plan.access.isExcluded(url) ? EXCLUDED : headerObstacle(headers, noTransform);
    if (obstacle) this.skip(obstacle);
    else if (noTransform === "auto" && saysNoTransform(headers)) host.warnOnce("no-transform", DESPITE_NO_TRANSFORM);
    return !obstacle;
  }

  injector(headers: PlainHeaders): Injector {
    const { plan, url, origin, host } = this.visit;
    return new Injector({ tag: plan.tag, origin, prefix: plan.prefix }, headers, (outcome) =>
      "skipped" in outcome ? this.skip(outcome.skipped) : host.untagged?.forget(url.pathname),
    );
  }

  /** `added` is the tag's length, where the body is otherwise the origin's own bytes. */
  taggedHeaders(status: number, origin: PlainHeaders, added?: number): PlainHeaders {
    const headers = injectedHeaders(this.visit.plan, this.visit.url, status, origin);
    if (added !== undefined && origin["content-length"])
      headers["content-length"] = `${Number(origin["content-length"]) + added}`;
    return headers;
  }

  /** The headers of the 304 that takes the place of this untagged answer, if the client's copy is current. */
  notModified(status: number, origin: PlainHeaders): PlainHeaders | undefined {
    const { etag } = this.#revalidation;
    const isTaggedCopy = status === 304 && !!etag;
    if (!isTaggedCopy && !isUnchanged(this.#revalidation, status, origin)) return undefined;
    // A 304's headers replace the stored ones (RFC 9111, 3.2), so they must be true of the client's copy.
    const headers = isTaggedCopy ? { ...this.taggedHeaders(status, origin), etag } : origin;
    return withoutHeaders(headers, ["content-length", "content-encoding"]);
  }

  skipEncoding(encoding: string): void {
    this.skip(`its encoding, ${encoding.slice(0, MAX_QUOTED_CHARS)}, cannot be read`);
  }

  /** Tells the owner why this page gets no tag. */
  skip(reason: string): void {
    if (!this.#owesReason) return;
    this.#owesReason = false;
    const { url, host } = this.visit;
    host.untagged?.note(url.pathname, reason);
    if (reason !== EXCLUDED)
      host.warnOnce(reason, `No tag added to ${url.pathname} (or to other pages like it): ${reason}.`);
  }
}
