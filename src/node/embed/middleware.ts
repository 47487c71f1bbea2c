// Toolfront as Connect-style middleware, which Express and the dev servers of Vite and Astro all take.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { siteOrigin } from "../../config/derived.ts";
import { messageOf } from "../../core/errors.ts";
import { headerText } from "../../edge/headers.ts";
import { injectResponse } from "../../edge/inject/response.ts";
import { Tagging } from "../../edge/inject/tagging.ts";
import { findRoute } from "../../edge/router.ts";
import { sendFetchResponse, toFetchRequest } from "../http/fetch-server.ts";
import type { SiteView } from "../proxy/front.ts";
import { askApp, isEncrypted, isOwnRequest, privateListener } from "./ask-app.ts";
import { captureResponse } from "./capture.ts";
import { gzipped } from "./compress.ts";
import type { EmbeddedSite } from "./embedded-site.ts";

/** With the fields that Connect and Express add. */
export interface AppRequest extends IncomingMessage {
  originalUrl?: string;
  protocol?: string;
  ip?: string;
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
    const { host, edge } = embedded.open(mountPath).front.viewFor(req, url);
    const listener = privateListener(app);
    const started = embedded.start(listener, url.origin);
    if (!findRoute(host.state().plan, req.method ?? "", url, (name) => headerText(req.headers[name])))
      return void tagPage(host, req, res, url);

    const next = async (request: Request) => askApp((await embedded.loopback(listener)).origin, request, req);
    return started.then(async () => {
      const response = await edge(toFetchRequest(req, res, url), next, req.ip ?? req.socket.remoteAddress);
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

function tagPage(host: SiteView["host"], req: AppRequest, res: ServerResponse, url: URL): void {
  const { plan } = host.state();
  const method = req.method ?? "GET";
  const visit = { plan, url, host, origin: siteOrigin(plan.config) ?? url.origin };
  const tagging = new Tagging(visit, method, req.headers);
  captureResponse(res, {
    wants: (status, headers) => tagging.wants(status, headers) || !!tagging.notModified(status, headers),
    async replace(page) {
      const response = await injectResponse(tagging, method === "HEAD" ? new Response(null, page) : page);
      return page.headers.has("content-encoding")
        ? gzipped(response, url.href, headerText(req.headers["accept-encoding"]))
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
