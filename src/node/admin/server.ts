// The admin port: a server of its own, which shares no route with the public one.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { isIP } from "node:net";
import { ConfigError } from "../../config/parse.ts";
import { isToolError, messageOf } from "../../core/errors.ts";
import { resolveMentions } from "../../core/mentions.ts";
import { errorResponse, generated, notFound } from "../../edge/responses.ts";
import { JobError } from "../errors.ts";
import { listen } from "../http/listen.ts";
import { listenerOf } from "../http/loopback.ts";
import { ConflictError } from "../live/live-config.ts";
import type { PrivateFolder } from "../live/private-folder.ts";
import { createRoutes, toResponse } from "./api.ts";
import type { AdminContext } from "./context.ts";
import { adminToken, bearsToken } from "./token.ts";
import { closeTab } from "./trial-tab.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];
const HEADERS = {
  "content-security-policy": POLICY.join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
};

/** The dashboard's own files. They are the same for every site and hold no data, so they need no token. */
const FILES = new Map([
  ["/", { name: "index.html", type: "text/html; charset=utf-8" }],
  ["/main.js", { name: "main.js", type: "text/javascript; charset=utf-8" }],
  ["/main.css", { name: "main.css", type: "text/css; charset=utf-8" }],
  ["/icon.svg", { name: "icon.svg", type: "image/svg+xml" }],
]);

export interface AdminServer {
  /** For the owner's terminal. */
  link: string;
  close(): Promise<void>;
}

export async function startAdmin(context: AdminContext, port: number, folder: PrivateFolder): Promise<AdminServer> {
  const { token, variable } = adminToken(folder, context.log);
  const routes = createRoutes(context);

  async function answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const foreign = whyForeign(request, url, context.site.config.admin.allowedHosts);
    if (foreign) return errorResponse(403, "not_allowed", foreign);
    const file = request.method === "GET" && FILES.get(url.pathname);
    if (file) return generated(await readFile(new URL(`../../dashboard/${file.name}`, import.meta.url)), file.type);
    if (!bearsToken(request, token)) {
      const message = "Open the link that `toolfront serve` printed, or send its token as Authorization: Bearer.";
      return errorResponse(401, "unauthorized", message, { "www-authenticate": "Bearer" });
    }
    const route = routes.get(`${request.method} ${url.pathname}`);
    return route ? toResponse(await route(request, url.searchParams)) : notFound();
  }

  const server = createServer(
    listenerOf(async (request) => {
      const response = await answer(request).catch((error) => refusalOf(error, context));
      for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
      return response;
    }),
  );
  const origin = await listen(server, port, context.site.config.admin.host, "--admin-port");
  // A fragment is sent to no server, so it reaches no access log. A token from the environment stays out of logs too.
  const link = variable ? `${origin}/ (its token is in ${variable})` : `${origin}/#token=${encodeURIComponent(token)}`;
  return {
    link,
    close() {
      server.close().closeAllConnections();
      return closeTab();
    },
  };
}

/** Why the request may come from another site's page, directly or by DNS rebinding. */
function whyForeign(request: Request, { hostname, host }: URL, allowedHosts: string[]): string | undefined {
  const isOwnName =
    isIP(hostname.replace(/^\[|\]$/g, "")) ||
    ["localhost", ...allowedHosts].some((name) => name.toLowerCase() === hostname);
  if (!isOwnName) return `The dashboard does not answer as ${hostname}. Add that name to admin.allowedHosts.`;
  const sender = request.headers.get("origin");
  return sender === null || URL.parse(sender)?.host === host ? undefined : "Pages of other origins may not call this.";
}

function refusalOf(error: unknown, { log }: AdminContext): Response {
  if (error instanceof ConflictError) return errorResponse(409, "conflict", error.message);
  if (error instanceof ConfigError) return errorResponse(400, "invalid_input", error.message);
  if (error instanceof JobError) return errorResponse(503, "unavailable", error.message);
  // Advice to call another tool is for agents.
  if (isToolError(error)) return errorResponse(400, error.code, resolveMentions(error.message, []));
  log.warn(`The dashboard could not answer: ${messageOf(error)}`);
  return errorResponse(500, "internal", messageOf(error));
}
