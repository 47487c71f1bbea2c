import zlib from "node:zlib";
import { GENERATED_HEADER } from "../../edge/headers.ts";
import type { Next } from "../../edge/host.ts";
import { isWebSocketUpgrade, withoutFollowing } from "../../edge/requests.ts";
import { listenerOf } from "../http/loopback.ts";
import { gzipped } from "./compress.ts";
import { EmbeddedSite } from "./embedded-site.ts";
import { configOf, type ToolfrontOptions } from "./options.ts";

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
  const { site, edge } = embedded.open();
  let lastNext: WeakRef<Next> | undefined;
  let started: Promise<void> | undefined;

  /** A `next` made for one request may hold that visitor's session, which the crawl must never borrow. */
  function isAnonymous(next: Next, { headers }: Request): boolean {
    const isShared = lastNext?.deref() === next;
    lastNext = new WeakRef(next);
    return isShared || !(headers.has("cookie") || headers.has("authorization"));
  }

  async function handle(request: Request, next: Next, clientAddress?: string): Promise<Response> {
    if (isWebSocketUpgrade(request)) return next(request);
    if (!started && (options.snapshot !== undefined || isAnonymous(next, request)))
      started = embedded.start(
        listenerOf(async (crawled) => withTrueEncoding(await next(withoutFollowing(crawled)))),
        new URL(request.url).origin,
      );
    if (started) await started;
    else if (request.url.includes(`${site.state().plan.prefix}call/`))
      site.warnOnce("anonymous", "The app is indexed once a request without cookies arrives, such as one from curl.");

    let wasEncoded = false;
    const askSite = async (asked: Request) => {
      const answer = await next(withoutFollowing(asked));
      wasEncoded = answer.headers.has("content-encoding");
      return withTrueEncoding(answer);
    };
    const response = await edge(request, askSite, clientAddress);
    const isOurs = response.headers.has(GENERATED_HEADER);
    return isOurs || wasEncoded ? gzipped(response, request.headers.get("accept-encoding") ?? "") : response;
  }

  return Object.assign(handle, { close: () => embedded.close() });
}

/** Node's fetch decodes these, and leaves the headers that say otherwise. Later versions add zstd, as zlib does. */
const DECODED_BY_FETCH = ["gzip", "x-gzip", "deflate", "br", ...("createZstdDecompress" in zlib ? ["zstd"] : [])];

function withTrueEncoding(response: Response): Response {
  const codings = response.headers
    .get("content-encoding")
    ?.toLowerCase()
    .split(/\s*,\s*/);
  // Only a response that came from fetch() has a URL.
  if (!codings?.every((coding) => DECODED_BY_FETCH.includes(coding)) || !response.url) return response;
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length"]) headers.delete(name);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}
