import { basePath, siteOrigin } from "../config/derived.ts";
import type { Config } from "../config/schema.ts";
import { crawlAddress } from "./crawl-address.ts";
import { serveFolder } from "./folder-server.ts";
import { followSnapshot } from "./follow-snapshot.ts";
import { keepIndexed } from "./keep-indexed.ts";
import { listen } from "./listen.ts";
import { LiveSite } from "./live-site.ts";
import type { Log } from "./log.ts";
import { Origin } from "./proxy/origin.ts";
import { createProxy } from "./proxy/server.ts";
import { crawlRoot, type Target } from "./target.ts";

export interface ServeOptions {
  target: Target;
  config: Config;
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
  /** Drains, then stops everything. */
  close(): Promise<void>;
}

/** Puts the proxy in front of a site or a folder. Pages are served from the start; the index follows. */
export async function serve({
  target,
  config,
  port,
  host,
  dataFolder,
  snapshotFolder,
  log,
  verbose,
}: ServeOptions): Promise<RunningServer> {
  const site = new LiveSite(config, log);
  const folder = "folder" in target ? target.folder : undefined;
  const upstream =
    "url" in target
      ? { origin: target.url.origin, close() {} }
      : await serveFolder(target.folder, () => ({
          base: basePath(site.config),
          appFallback: site.config.crawl.render,
        }));
  const origin = new Origin(upstream.origin, log);
  const proxy = createProxy(origin, site);
  const close = async () => {
    await Promise.all([site.indexer?.close(), proxy.drain()]);
    await site.close();
    upstream.close();
  };

  try {
    // Before the port opens: a load balancer must never reach a replica that cannot answer yet.
    if (snapshotFolder) await followSnapshot(site, snapshotFolder, log);
    const url = await listen(proxy.server, port, host);
    if (snapshotFolder) return { url, site, close };
    await keepIndexed(site, {
      dataFolder,
      siteKey: "url" in target ? target.url.href : target.folder,
      log,
      verbose,
      describeSite: () => ({
        address: crawlAddress(site.config, origin.url, url),
        base: basePath(site.config),
        root: "url" in target ? crawlRoot(target.url) : undefined,
        folder,
        proxy: { upstream: upstream.origin, publicOrigin: siteOrigin(site.config) ?? url },
      }),
    });
    return { url, site, close };
  } catch (error) {
    await close();
    throw error;
  }
}
