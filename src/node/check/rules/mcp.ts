// Whether an MCP server answers where the site says, or at the usual place.
import { isHtmlType } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { findServer } from "../../../site/mcp/find-server.ts";
import type { Findings } from "../findings.ts";
import { objectOr } from "../gather/script-reader.ts";
import type { Evidence } from "./evidence.ts";

const CARD = "/.well-known/mcp/server-card.json";

/** Greets the server. It calls no tool. */
async function answers({ clients, page }: Evidence, path: string): Promise<boolean> {
  const client = clients.of(page.url);
  return !!(await findServer({ fetch: client.fetch.bind(client) }, [path]));
}

/** Nothing is posted to a path that is missing, or is an ordinary page. */
async function mayBeServer({ clients, page }: Evidence, path: string): Promise<boolean> {
  const response = await clients.of(page.url).fetch(path, { headers: { accept: "text/event-stream" } });
  await discard(response);
  return response.status !== 404 && !(response.ok && isHtmlType(response.headers.get("content-type") ?? "text/html"));
}

export async function checkMcp(evidence: Evidence, found: Findings): Promise<void> {
  const { clients, page, bridge, health } = evidence;
  const card = await clients.json(new URL(CARD, page.url));
  const announced = [
    { by: "The server card", address: card?.endpoint ?? objectOr(card?.transport).endpoint },
    { by: "The tag's data-mcp-url", address: bridge?.attributes["data-mcp-url"] },
  ].flatMap(({ by, address }) => {
    const url = typeof address === "string" && URL.parse(address, page.url.href);
    return url ? { by, url } : [];
  });
  for (const { by, url } of announced) {
    if (url.origin !== page.url.origin) found.pass(`MCP: the site names ${url.href}, which was not tried.`);
    else if (await answers(evidence, url.pathname + url.search)) found.pass(`MCP: a server at ${url.pathname}.`);
    else found.add("mcp-broken", url.href, `${by} names it, but no MCP server answers there.`);
  }
  if (announced.length > 0) return;
  for (const path of [...(health ? [`${health.folder.pathname}mcp`] : []), "/mcp"]) {
    if ((await mayBeServer(evidence, path)) && (await answers(evidence, path))) {
      return found.pass(`MCP: a server at ${path}.`);
    }
  }
  found.add("mcp-missing", page.url.origin, "No MCP endpoint was found for agents without a browser.");
}
