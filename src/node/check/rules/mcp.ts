// Whether an MCP server answers where the site says, or at the usual place.
import { DOCUMENTS } from "../../../edge/discovery/addresses.ts";
import { isHtmlType } from "../../../edge/headers.ts";
import { CARD_SUFFIX } from "../../../edge/mcp/address.ts";
import { discard } from "../../../edge/responses.ts";
import { findServer } from "../../../site/mcp/find-server.ts";
import type { Findings } from "../findings.ts";
import { objectOr } from "../gather/script-reader.ts";
import { firstJson } from "./catalogs.ts";
import { places } from "./discovery.ts";
import type { Evidence } from "./evidence.ts";

const MAX_LISTED_CARDS = 3;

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

const objectsIn = (list: unknown) => (Array.isArray(list) ? list.map(objectOr) : []);

/** The endpoints that the site's cards name, in either shape: at the older address, or listed in its catalogue. */
async function endpointsInCards(evidence: Evidence, found: Findings): Promise<unknown[]> {
  const { origin } = evidence.page.url;
  const catalog = await firstJson(
    evidence,
    [DOCUMENTS.catalog, DOCUMENTS.olderCatalog].flatMap((name) => places(evidence, name)),
  );
  const listed = objectsIn(catalog?.value.entries).filter(({ type }) => `${type}`.startsWith("application/mcp-server"));
  const addresses = listed
    .flatMap(({ url }) => URL.parse(`${url}`, origin) ?? [])
    .filter((url) => url.origin === origin);
  const cards = await Promise.all([
    firstJson(evidence, places(evidence, DOCUMENTS.olderCard)),
    ...addresses.slice(0, MAX_LISTED_CARDS).map((url) => firstJson(evidence, [url])),
  ]);
  return cards.flatMap((card) => {
    if (!card) return [];
    const { remotes, endpoint, transport, name, version, description } = card.value;
    const older = endpoint ?? objectOr(transport).endpoint;
    if (older || (name && version && description)) found.pass(`Server card: at ${card.url.pathname}.`);
    else found.add("card-invalid", card.url.href, "It is a server card of neither shape.");
    return [older, ...objectsIn(remotes).flatMap(({ type, url }) => (type === "streamable-http" ? url : []))];
  });
}

export async function checkMcp(evidence: Evidence, found: Findings): Promise<void> {
  const { page, bridge, health } = evidence;
  const announced = [
    ...[...new Set(await endpointsInCards(evidence, found))].map((address) => ({ by: "The server card", address })),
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
      const card = await firstJson(evidence, [new URL(path + CARD_SUFFIX, page.url)]);
      if (card) found.pass(`Server card: at ${card.url.pathname}.`);
      else found.add("card-missing", path, "No server card describes this server.");
      return found.pass(`MCP: a server at ${path}.`);
    }
  }
  found.add("mcp-missing", page.url.origin, "No MCP endpoint was found for agents without a browser.");
}
