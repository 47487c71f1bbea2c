import { GENERATED_HEADER, toPlainHeaders } from "../../edge/headers.ts";
import type { Next } from "../../edge/host.ts";
import { isWebSocketUpgrade, withoutFollowing, withTrueEncoding } from "../../edge/requests.ts";
import { listenerOf } from "../http/loopback.ts";
import { gzipped } from "./compress.ts";
import { EmbeddedSite } from "./embedded-site.ts";
import { configOf, type ToolfrontOptions } from "./options.ts";

const NOT_CRAWLED: Next = () => new Response(null, { status: 404 });
const NEXT_VARIES =
  "The app is not indexed: `next` differs from request to request, so it may act as a visitor. Pass the same function " +
  'each time, give the `app` option a function that answers as nobody, or set "site" to the public address.';

export interface ToolfrontHandler {
  /** `next` answers for the site. `clientAddress` keys the rate limit; without it, all visitors share one. */
  (request: Request, next: Next, clientAddress?: string): Promise<Response>;
  /** Stops indexing, and frees the handler's threads. */
  close(): Promise<void>;
}

/**
 * Gives a site that speaks Fetch its tools.
 *
 * @example
 * const handle = toolfront();
 * serve({ fetch: (request) => handle(request, app.fetch) });
 */
export function toolfront(options: ToolfrontOptions = {}): ToolfrontHandler {
  const embedded = new EmbeddedSite(configOf(options), options);
  const { site, front } = embedded.open();
  const { config } = site;
  let last: { next: WeakRef<Next>; request: WeakRef<Request>; cookies: string[] } | undefined;
  let hasVaried = false;
  let started: Promise<void> | undefined;

  /** A `next` made for one request may hold that visitor's identity, whatever headers it came in. */
  function appFor(next: Next, request: Request): Next | undefined {
    if (options.app) return options.app;
    if (options.snapshot !== undefined || (config.site && config.crawl.via === "public")) return NOT_CRAWLED;
    if (last?.request.deref() === request) return undefined;
    const cookies = request.headers.get("cookie")?.split(/;\s*/) ?? [];
    const isSame = last?.next.deref() === next;
    // Where they vary, one that returns may be kept for one visitor. It must then have served two.
    const isShared = isSame && (!hasVaried || areStrangers(cookies, last?.cookies ?? []));
    hasVaried ||= !!last && !isSame;
    last = { next: new WeakRef(next), request: new WeakRef(request), cookies };
    if (hasVaried && !isShared && config.enabled) site.warnOnce("next", NEXT_VARIES);
    return isShared ? next : undefined;
  }

  async function handle(request: Request, next: Next, clientAddress?: string): Promise<Response> {
    if (isWebSocketUpgrade(request)) return next(request);
    const app = !started && appFor(next, request);
    if (app) {
      const listener = listenerOf(async (crawled) => withTrueEncoding(await app(withoutFollowing(crawled))));
      started = embedded.start(listener, new URL(request.url).origin);
    }
    await started;

    let wasEncoded = false;
    const askSite = async (asked: Request) => {
      const answer = await next(withoutFollowing(asked));
      wasEncoded = answer.headers.has("content-encoding");
      return withTrueEncoding(answer);
    };
    // A client at a loopback address has reached the app at one.
    const arrival = { headers: toPlainHeaders(request.headers), socket: { localAddress: clientAddress } };
    const { edge } = front.viewFor(arrival, new URL(request.url));
    const response = await edge(request, askSite, clientAddress);
    const isOurs = response.headers.has(GENERATED_HEADER);
    // Next.js drops a route's Content-Encoding, and compresses the body itself.
    return (isOurs || wasEncoded) && !process.env.NEXT_RUNTIME
      ? gzipped(response, request.url, request.headers.get("accept-encoding") ?? "")
      : response;
  }

  return Object.assign(handle, { close: () => embedded.close() });
}

const areStrangers = (cookies: string[], others: string[]) =>
  cookies.length > 0 && others.length > 0 && !cookies.some((cookie) => others.includes(cookie));
