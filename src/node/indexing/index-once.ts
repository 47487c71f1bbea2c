// One crawl, for the commands that end: `index` and `build`.
import { basePath, siteOrigin } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { JobError } from "../errors.ts";
import { serveFolder } from "../http/folder-server.ts";
import type { Log } from "../log.ts";
import { crawlRoot, type Target } from "../target.ts";
import { announceReport, describeFailure, progressPrinter } from "./announce.ts";
import { crawlAddress } from "./crawl-address.ts";
import { type IndexJob, indexSite } from "./index-site.ts";

export interface Indexing {
  config: Config;
  /** The snapshot folder. */
  out: string;
  log: Log;
  verbose?: boolean;
}

export async function indexTarget(target: Target, indexing: Indexing) {
  const { config } = indexing;
  const base = basePath(config);
  if ("url" in target) {
    const { origin } = target.url;
    const address = crawlAddress(config, target.url);
    // Lets a failure name the way to crawl the given address instead of the public one.
    const proxy = address.connect === origin ? undefined : { upstream: origin, publicOrigin: address.origin };
    return run({ address, base, root: crawlRoot(target.url), proxy }, indexing);
  }
  const server = await serveFolder(target.folder, () => ({ base, appFallback: config.crawl.render }));
  return indexFolder(target.folder, base, server.origin, indexing).finally(() => server.close());
}

/** Indexes a folder that is served at `connect`. The site gets a fixed name, so that no port number reaches the snapshot. */
export function indexFolder(folder: string, base: string, connect: string, indexing: Indexing) {
  const origin = siteOrigin(indexing.config) ?? "http://localhost";
  return run({ address: { connect, origin, aliases: [] }, base, folder }, indexing);
}

/** The report is only printed: it names addresses that are not published, and the snapshot will be. */
async function run(site: Omit<IndexJob, "config" | "out">, { config, out, log, verbose = false }: Indexing) {
  const job = { ...site, config, out };
  const { meta, report } = await indexSite(job, progressPrinter(log)).catch((error) => {
    throw error instanceof JobError && !job.folder ? new JobError(describeFailure(error.message, job)) : error;
  });
  announceReport(report, log, verbose);
  for (const warning of report.warnings) log.warn(warning);
  return meta;
}
