import { siteOrigin } from "../config/derived.ts";
import { messageOf } from "../core/errors.ts";
import { noteDamage } from "./checksums.ts";
import type { EdgeHost, Next, Visit } from "./host.ts";
import { forwardAndInject } from "./inject/response.ts";
import { createRateLimiter } from "./rate-limit.ts";
import { isWebSocketUpgrade } from "./requests.ts";
import { discard, errorResponse, tooManyRequests } from "./responses.ts";
import { findRoute } from "./router.ts";

/** `client` is the visitor's network address. Without it, all visitors share one rate limit. */
export type EdgeHandler = (request: Request, next: Next, client?: string | null) => Promise<Response>;

/** All of Toolfront's HTTP behaviour, on Web APIs alone. */
export function createEdgeHandler(host: EdgeHost): EdgeHandler {
  const limiter = createRateLimiter();
  return async (request, next, address) => {
    const client = address ?? "";
    // Some runtimes upgrade only the very request that they made.
    if (isWebSocketUpgrade(request)) return next(request);
    let visit: Visit;
    try {
      const state = await host.state();
      const url = new URL(request.url);
      const throttle = () => {
        const wait = limiter(client, state.plan.config.requestsPerMinute);
        return wait ? tooManyRequests(wait) : undefined;
      };
      visit = {
        ...state,
        request,
        url,
        origin: siteOrigin(state.plan.config) ?? url.origin,
        client,
        next,
        host,
        throttle,
      };
    } catch (error) {
      host.warnOnce("state", `Serving the site without tools: ${messageOf(error)}`);
      return next(request);
    }

    const route = findRoute(visit.plan, request.method, visit.url, (name) => request.headers.get(name));
    if (!route) return forwardAndInject(visit);
    try {
      const response = await route(visit);
      if (request.method !== "HEAD") return response;
      await discard(response);
      return new Response(null, response);
    } catch (error) {
      noteDamage(host, error);
      if (!request.signal.aborted)
        host.warnOnce(`route ${route.name}`, `Could not answer ${visit.url.pathname}: ${messageOf(error)}`);
      // An address of the site's own is still the site's to answer.
      if (!visit.url.pathname.startsWith(visit.plan.prefix) && request.method === "GET") return next(request);
      return errorResponse(502, "unavailable", "This could not be answered just now. Try again shortly.");
    }
  };
}
