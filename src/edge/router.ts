import { READ_HEADER } from "../core/manifest.ts";
import type { Address } from "../core/paths.ts";
import { documentAt } from "./discovery/addresses.ts";
import { hasRobotsPolicy, ROBOTS_PATH, robotsRoute } from "./discovery/robots.ts";
import { cardRoute, documentPreflightRoute, documentRoute, preflightRoute } from "./discovery/routes.ts";
import type { Visit } from "./host.ts";
import { isTaggedPath } from "./inject/rules.ts";
import { negotiatedRoute, prefersMarkdown } from "./markdown/negotiate.ts";
import { MARKDOWN_MARKER, twinRoute } from "./markdown/twin.ts";
import { CARD_SUFFIX, mcpPath } from "./mcp/address.ts";
import { mcpRoute } from "./mcp/endpoint.ts";
import type { Plan } from "./plan.ts";
import { errorResponse } from "./responses.ts";
import { llmsRoute } from "./routes/llms.ts";
import { ownRoute } from "./routes/own.ts";

export type Route = (visit: Visit) => Response | Promise<Response>;

const refuseRead: Route = () =>
  errorResponse(403, "not_allowed", "Read tools stay off excluded paths and action URLs.");
const markedRoute: Route = (visit) =>
  negotiatedRoute(
    visit,
    new URL(visit.url.origin + visit.url.pathname + visit.url.search.replace(MARKDOWN_MARKER, "")),
  );

/** The route that answers this request. Without one, it goes to the origin and may get the tag. */
export function findRoute(
  plan: Plan,
  method: string,
  url: Address,
  header: (name: string) => string | null | undefined,
): Route | undefined {
  const isRead = method === "GET" || method === "HEAD";
  if (url.pathname.startsWith(plan.prefix)) {
    if (url.pathname === mcpPath(plan)) return mcpRoute;
    if (url.pathname !== mcpPath(plan) + CARD_SUFFIX) return ownRoute;
    if (method === "OPTIONS") return preflightRoute;
    return isRead ? cardRoute : ownRoute;
  }
  if (method === "OPTIONS" && documentAt(plan, url.pathname)) return documentPreflightRoute;
  if (!plan.config.enabled || !isRead) return undefined;
  if (header(READ_HEADER) && (plan.access.isExcluded(url) || plan.access.mayWrite(url))) return refuseRead;
  const document = documentAt(plan, url.pathname);
  if (document) return (visit) => documentRoute(visit, document);
  if (url.pathname === ROBOTS_PATH && hasRobotsPolicy(plan.config)) return robotsRoute;
  if (!plan.servesMarkdown) return undefined;

  const route = markdownRoute(plan, url, header("accept") ?? "");
  return route && isTaggedPath(plan, url) ? route : undefined;
}

function markdownRoute({ base }: Plan, { pathname, search }: Address, accept: string): Route | undefined {
  if (pathname === `${base}llms.txt` || pathname === `${base}llms-full.txt`) return llmsRoute;
  if (pathname.endsWith(".md")) return twinRoute;
  if (MARKDOWN_MARKER.test(search)) return markedRoute;
  return prefersMarkdown(accept) ? negotiatedRoute : undefined;
}
