import { siteOrigin } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { rewritesHost } from "../proxy/visitor.ts";
import type { SiteAddress } from "./crawl/client.ts";

/** A password in front of the proxy shows only from outside, so a known public address is crawled there. */
export function crawlAddress(config: Config, upstream: URL, listening = upstream.origin): SiteAddress {
  const site = siteOrigin(config);
  const aliases = [upstream.origin, listening, site ?? listening];
  if (site && config.crawl.via === "public") return { connect: site, origin: site, aliases, isPublic: true };
  const visited = site ?? listening;
  const origin = rewritesHost(config, upstream, site ? new URL(site).hostname : "localhost")
    ? upstream.origin
    : visited;
  return { connect: upstream.origin, origin, aliases };
}
