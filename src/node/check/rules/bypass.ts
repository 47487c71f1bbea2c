// Links and redirects that lead to the site behind the proxy, where pages have no tools.

import { ADMIN_AREAS } from "../../../config/derived.ts";
import { createAccess } from "../../../core/access.ts";
import { plural } from "../../../core/plural.ts";
import { discard } from "../../../edge/responses.ts";
import { isPrivateHost } from "../../http/listen.ts";
import { redirectTarget } from "../../indexing/crawl/client.ts";
import { fetchRobots } from "../../indexing/crawl/robots.ts";
import { readSignals } from "../../indexing/crawl/signals.ts";
import type { Findings } from "../findings.ts";
import { serverHealth } from "../gather/bridge.ts";
import type { Evidence } from "./evidence.ts";

const MAX_LINKS_TRIED = 10;
const USUAL_ACCESS = createAccess({ exclude: ADMIN_AREAS, actions: [], safe: [] });

/** From outside the origin's address is unknown, but it shows: as another port, a private host or the canonical. */
function upstreamTest({ page, upstreams, health }: Evidence, canonical: URL | undefined): (url: URL) => boolean {
  const isTriedLocally = isPrivateHost(page.url.hostname);
  return (url) => {
    if (url.origin === page.url.origin || !/^https?:$/.test(url.protocol)) return false;
    if (upstreams.includes(url.origin) || (url.hostname === page.url.hostname && url.port !== page.url.port))
      return true;
    return !!health && (isPrivateHost(url.hostname) || (isTriedLocally && url.origin === canonical?.origin));
  };
}

export async function checkBypass(evidence: Evidence, found: Findings): Promise<void> {
  const { start, page, root, clients, health, bridge } = evidence;
  if (start.origin !== page.url.origin && !bridge && (await serverHealth(clients, start))) {
    found.add("redirect-bypasses-proxy", start.href, `It redirects to ${page.url.origin}, which has no Toolfront.`);
  }
  const { links, canonical } = readSignals(root, page.url);
  const isUpstream = upstreamTest(evidence, canonical);
  const astray = links.filter(isUpstream);
  for (const origin of new Set(astray.map((link) => link.origin))) {
    const count = plural(astray.filter((link) => link.origin === origin).length, "link");
    found.add("link-bypasses-proxy", origin, `The page has ${count} to it, and visitors who follow lose the tools.`);
  }
  if (!health && !bridge) return;

  const robots = await fetchRobots(clients.of(page.url), true);
  const isPlainPage = (link: URL) =>
    !link.search && !USUAL_ACCESS.isAction(link) && !USUAL_ACCESS.isExcluded(link) && robots.allows(link.pathname);
  const own = links.filter((link) => link.origin === page.url.origin && isPlainPage(link));
  // Servers add a folder's final slash by a redirect to their own idea of their address.
  const paths = [...new Set(own.map(({ pathname }) => pathname))].sort((a, b) => +a.endsWith("/") - +b.endsWith("/"));
  let isClean = astray.length === 0;
  for (const path of paths.slice(0, MAX_LINKS_TRIED)) {
    const link = new URL(page.url.origin + path);
    const response = await clients.fetch(link);
    await discard(response);
    const target = redirectTarget(response, link);
    if (!target || !isUpstream(target)) continue;
    found.add("redirect-bypasses-proxy", link.href, `It redirects to ${target.href}.`, "warning");
    isClean = false;
  }
  if (isClean) found.pass("Links: none was seen to bypass Toolfront.");
}
