import { usageOptions } from "../config/admin.ts";
import { basePath, siteOrigin } from "../config/derived.ts";
import { ConfigError } from "../config/parse.ts";
import type { Config } from "../config/schema.ts";
import type { AdminServer } from "./admin/server.ts";
import { serveFolder } from "./http/folder-server.ts";
import { isLoopback, listen } from "./http/listen.ts";
import { crawlAddress } from "./indexing/crawl-address.ts";
import { DEFAULT_DATA_FOLDER } from "./indexing/data-folder.ts";
import { followSnapshot } from "./indexing/follow-snapshot.ts";
import { keepIndexed } from "./indexing/keep-indexed.ts";
import { type ConfigSource, LiveConfig } from "./live/live-config.ts";
import { LiveSite } from "./live/live-site.ts";
import { privateFolder } from "./live/private-folder.ts";
import type { Log } from "./log.ts";
import { onAccess } from "./proxy/access-log.ts";
import { Origin } from "./proxy/origin.ts";
import { createProxy } from "./proxy/server.ts";
import { crawlRoot, type Target } from "./target.ts";
import { AgentCounter } from "./usage/agent-counter.ts";
import { UsageStore } from "./usage/store.ts";

export interface ServeOptions {
  target: Target;
  config: Config;
  /** Where `config` came from. Changes there take effect at once. */
  configSource: ConfigSource;
  port: number;
  host: string;
  dataFolder: string;
  /** The output of `index`. With it, nothing is crawled. */
  snapshotFolder?: string;
  log: Log;
  verbose?: boolean;
}

export interface RunningServer {
  /** The origin at which this machine reaches it. */
  url: string;
  site: LiveSite;
  /** The link to the dashboard, if it is on. */
  dashboard?: string;
  /** Drains, then stops everything. */
  close(): Promise<void>;
}

/** Puts the proxy in front of a site or a folder. Pages are served from the start; the index follows. */
export async function serve({
  target,
  config,
  configSource,
  port,
  host,
  dataFolder,
  snapshotFolder,
  log,
  verbose,
}: ServeOptions): Promise<RunningServer> {
  if ("url" in target) refuseAdminAsSite(target.url, config);
  // The output of `index` is public and may be read-only, so nothing of the owner's goes there.
  const ownFolder = privateFolder(dataFolder === snapshotFolder ? DEFAULT_DATA_FOLDER : dataFolder);
  const site: LiveSite = new LiveSite(config, log, { server: true, count: (call) => usage.count(call) });
  const usage = new UsageStore(ownFolder, () => usageOptions(site.config.usage).retentionDays, log);
  const agents = new AgentCounter(site, (reads) => usage.addReads(reads));
  const liveConfig = new LiveConfig(configSource, site, log);
  const folder = "folder" in target ? target.folder : undefined;
  const upstream =
    "url" in target
      ? { origin: target.url.origin, close() {} }
      : await serveFolder(target.folder, () => ({
          base: basePath(site.config),
          appFallback: site.config.crawl.render,
        }));
  const origin = new Origin(upstream.origin, log);
  const proxy = createProxy(origin, site, agents);
  if (log.access) onAccess(proxy.server, log.access);
  let admin: AdminServer | undefined;
  const close = async () => {
    await Promise.all([admin?.close(), site.scheduler?.close(), proxy.drain()]);
    await agents.handOver();
    await Promise.all([site.close(), usage.close()]);
    upstream.close();
  };

  try {
    // Before the port opens: a load balancer must never reach a replica that cannot answer yet.
    if (snapshotFolder) await followSnapshot(site, snapshotFolder, log);
    const url = await listen(proxy.server, port, host);
    const address = () => crawlAddress(site.config, origin.url, url);
    if (config.admin.port !== undefined) {
      const { startAdmin } = await import("./admin/server.ts");
      const context = { site, config: liveConfig, usage, agents, url, proxy: proxy.server, crawlAddress: address, log };
      const originAddress = () =>
        crawlAddress({ ...site.config, crawl: { ...site.config.crawl, via: "origin" } }, origin.url, url);
      admin = await startAdmin({ ...context, originAddress, front: proxy.front }, config.admin.port, ownFolder);
    }
    usage.prune();
    site.on("change", () => usage.prune());
    const running = { url, site, dashboard: admin?.link, close };
    if (snapshotFolder) return running;
    await keepIndexed(site, {
      dataFolder,
      siteKey: "url" in target ? target.url.href : target.folder,
      log,
      verbose,
      describeSite: () => ({
        address: address(),
        base: basePath(site.config),
        root: "url" in target ? crawlRoot(target.url) : undefined,
        folder,
        proxy: { upstream: upstream.origin, publicOrigin: siteOrigin(site.config) ?? url },
      }),
    });
    return running;
  } catch (error) {
    await close();
    throw error;
  }
}

/** Otherwise the public port would lead to the dashboard. */
function refuseAdminAsSite({ hostname, port, protocol }: URL, { admin }: Config): void {
  const sitePort = Number(port || (protocol === "https:" ? 443 : 80));
  if (sitePort === admin.port && (isLoopback(hostname) || hostname === admin.host)) {
    throw new ConfigError(`Port ${sitePort} is the site's own. Choose another for the dashboard with --admin-port.`);
  }
}
