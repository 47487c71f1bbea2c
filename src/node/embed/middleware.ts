// Toolfront as Connect-style middleware, which Express and the dev servers of Vite and Astro all take.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { siteOrigin } from "../../config/derived.ts";
import { messageOf } from "../../core/errors.ts";
import { headerText, toFetchHeaders } from "../../edge/headers.ts";
import { injectResponse } from "../../edge/inject/response.ts";
import { isHtmlPage, isTaggedPath } from "../../edge/inject/rules.ts";
import { isUnchanged, translateConditions } from "../../edge/inject/validators.ts";
import { findRoute } from "../../edge/router.ts";
import { sendFetchResponse } from "../http/fetch-server.ts";
import { toWebStream } from "../http/web-streams.ts";
import type { LiveSite } from "../live/live-site.ts";
import { askApp, isEncrypted, isOwnRequest, privateListener } from "./ask-app.ts";
import { captureResponse } from "./capture.ts";
import { gzipped } from "./compress.ts";
import type { EmbeddedSite } from "./embedded-site.ts";

/** Node sends higher ones, which a Response cannot hold. */
const MAX_FETCH_STATUS = 599;

/** With the fields that Connect and Express add. */
export interface AppRequest extends IncomingMessage {
  originalUrl?: string;
  protocol?: string;
  ip?: string;
  body?: unknown;
}

export type Middleware = (req: AppRequest, res: ServerResponse, next: (error?: unknown) => void) => void;

/** Where the middleware stands: the whole app, and the path under which it is mounted there. */
export type Locate = (req: AppRequest) => { app: RequestListener; mountPath: string };

export function createMiddleware(embedded: EmbeddedSite, locate: Locate): Middleware {
  /** Returns nothing for a request that is the app's to answer. */
  function answer(req: AppRequest, res: ServerResponse): Promise<void> | undefined {
    const url = urlOf(req);
    if (!url || isOwnRequest(req) || req.headers.upgrade?.toLowerCase() === "websocket") return undefined;
    const { app, mountPath } = locate(req);
    const { site, edge } = embedded.open(mountPath);
    const listener = privateListener(app);
    const started = embedded.start(listener, url.origin);
    if (!findRoute(site.state().plan, req.method ?? "", url, (name) => headerText(req.headers[name])))
      return void tagPage(site, req, res, url);

    const next = async (request: Request) => askApp((await embedded.loopback(listener)).origin, request, req);
    return started.then(async () => {
      const response = await edge(requestOf(req, res, url), next, req.ip ?? req.socket.remoteAddress);
      await sendFetchResponse(req, res, response);
    });
  }

  return (req, res, next) => {
    const fail = (error: unknown) => {
      if (res.headersSent || res.destroyed) return void res.destroy();
      embedded.open().site.warnOnce("request", `Left ${req.url} to the app: ${messageOf(error)}`);
      next();
    };
    try {
      if (answer(req, res)?.catch(fail)) return;
    } catch (error) {
      return fail(error);
    }
    next();
  };
}

function tagPage(site: LiveSite, req: AppRequest, res: ServerResponse, url: URL): void {
  const { plan } = site.state();
  const method = req.method ?? "GET";
  const isTagged = isTaggedPath(plan, url);
  const revalidation = translateConditions(method, req.headers, isTagged ? plan.tagId : undefined);
  captureResponse(res, {
    wants: (status, headers) =>
      (isTagged && status <= MAX_FETCH_STATUS && isHtmlPage(status, headers) && headers["content-length"] !== "0") ||
      (status === 304 && !!revalidation.etag) ||
      isUnchanged(revalidation, status, headers),
    async replace(page) {
      const visit = { plan, url, host: site, origin: siteOrigin(plan.config) ?? url.origin, request: { method } };
      const response = await injectResponse(visit, method === "HEAD" ? new Response(null, page) : page, revalidation);
      return page.headers.has("content-encoding")
        ? gzipped(response, headerText(req.headers["accept-encoding"]))
        : response;
    },
  });
}

function urlOf(req: AppRequest): URL | null {
  const host = headerText(req.headers[":authority"] ?? req.headers.host);
  const path = req.originalUrl ?? req.url ?? "";
  const scheme = req.protocol === "https" || isEncrypted(req) ? "https" : "http";
  return /^[^/\\?#@]+$/.test(host) && path.startsWith("/") ? URL.parse(`${scheme}://${host}${path}`) : null;
}

function requestOf(req: AppRequest, res: ServerResponse, url: URL): Request {
  const gone = new AbortController();
  res.once("close", () => res.writableFinished || gone.abort());
  const method = req.method ?? "GET";
  // HTTP/2 adds names that start with a colon.
  const headers = toFetchHeaders(Object.fromEntries(Object.entries(req.headers).filter(([name]) => name[0] !== ":")));
  const body = method === "GET" || method === "HEAD" ? undefined : bodyOf(req, res);
  return new Request(url, { method, headers, body, duplex: "half", signal: gone.signal });
}

function bodyOf(req: AppRequest, res: ServerResponse) {
  // An upload that is refused is left unread, so its connection cannot be used again.
  const refuseRest = () => {
    res.shouldKeepAlive = false;
  };
  if (!req.readableEnded) return toWebStream(req, refuseRest);
  // A body parser before us has read it.
  const { body } = req;
  return typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
}
