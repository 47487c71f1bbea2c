import type { Server } from "node:http";
import { siteOrigin } from "../../config/derived.ts";
import type { SiteAddress } from "../indexing/crawl/client.ts";
import type { LiveConfig } from "../live/live-config.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { Log } from "../log.ts";
import type { AgentCounter } from "../usage/agent-counter.ts";
import type { UsageStore } from "../usage/store.ts";

/** The running server, as the admin port sees it. */
export interface AdminContext {
  site: LiveSite;
  config: LiveConfig;
  usage: UsageStore;
  agents: AgentCounter;
  /** The origin at which this machine reaches the public port. */
  url: string;
  proxy: Server;
  front: { notice?: string };
  /** Where the crawler reads the site. */
  crawlAddress(): SiteAddress;
  /** The site behind the proxy, wherever the crawler reads it. */
  originAddress(): SiteAddress;
  log: Log;
}

export const publicOrigin = ({ site, url }: AdminContext): string => siteOrigin(site.config) ?? url;
