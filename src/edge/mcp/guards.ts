import { mcpOptions } from "../../config/mcp.ts";
import type { Visit } from "../host.ts";

/** Names that no stranger's DNS answers for: IP addresses, localhost, and single labels such as a container's name. */
const LOCAL_NAME = /^([\d.]+|\[.*\]|[^.]+|.+\.localhost)$/;
const LOOPBACK_ADDRESS = /^((::ffff:)?127\.|::1$)/;
const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip"];

/** Why the request may come from another site's page, directly or by DNS rebinding. */
export function whyForeign({ request, url, origin, client, plan }: Visit): string | undefined {
  const { site, mcp } = plan.config;
  const sender = request.headers.get("origin");
  if (sender !== null && sender !== origin && sender !== url.origin) return "Pages of other origins may not call this.";

  const names = [...mcpOptions(mcp).allowedHosts, ...(site ? [new URL(site).hostname] : [])];
  if (LOCAL_NAME.test(url.hostname) || names.some((name) => name.toLowerCase() === url.hostname)) return undefined;

  // Without `site` any name may be the owner's, so only what looks like rebinding is refused. That takes plain
  // HTTP and a browser, which always sends Origin with a POST; and a public name has no business on loopback.
  const isDirectLoopback = LOOPBACK_ADDRESS.test(client) && !PROXY_HEADERS.some((name) => request.headers.has(name));
  const mayBeRebound = url.protocol === "http:" && (sender !== null || isDirectLoopback);
  return site || mayBeRebound
    ? `This endpoint does not answer as ${url.hostname}. The site's owner can name that host in "site" or "mcp.allowedHosts".`
    : undefined;
}
