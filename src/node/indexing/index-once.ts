// One crawl, for the commands that end: `index` and `build`.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { basePath, siteOrigin } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { JobError, SiteError } from "../errors.ts";
import { serveFolder } from "../http/folder-server.ts";
import type { Log } from "../log.ts";
import { crawlRoot, type Target } from "../target.ts";
import { announceReport, describeFailure, describeLostStore, progressPrinter } from "./announce.ts";
import { crawlAddress } from "./crawl-address.ts";
import { pagesFolder, prepareDataFolder } from "./data-folder.ts";
import { holdsSnapshot } from "./follow-snapshot.ts";
import type { CrawlResult } from "./index-site.ts";
import type { SiteToIndex } from "./job.ts";
import { ProcessSupervisor } from "./supervisor.ts";

export interface Indexing {
  config: Config;
  /** The snapshot folder. */
  out: string;
  log: Log;
  verbose?: boolean;
  isForced?: boolean;
  /** In a process of its own, with the pages on disk: in `data`, for the next run, or else in a temporary folder. */
  apart?: { data?: string };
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
async function run(site: Omit<SiteToIndex, "config" | "out">, indexing: Indexing) {
  const { config, out, log, verbose = false, isForced, apart } = indexing;
  const job = { ...site, config, out, isForced };
  const { meta, report } = await (apart
    ? indexApart(job, apart.data, log)
    : import("./index-site.ts").then(({ indexSite }) => indexSite(job, progressPrinter(log)))
  ).catch((error) => {
    if (!(error instanceof SiteError) || job.folder) throw error;
    const kept = holdsSnapshot(out)
      ? ` The snapshot in ${out} is untouched; if the site is as it should be, add --force.`
      : "";
    throw new JobError(describeFailure(error.message, job) + kept);
  });
  announceReport(report, log, verbose);
  for (const warning of report.warnings) log.warn(warning);
  return meta;
}

async function indexApart(job: SiteToIndex, data: string | undefined, log: Log) {
  if (data) prepareDataFolder(data);
  const folder = data ?? mkdtempSync(join(tmpdir(), "toolfront-index-"));
  const pages = pagesFolder(folder, `index ${job.folder ?? job.address.connect + job.root}`, job.config);
  const indexing = new ProcessSupervisor(() => ({ job: { ...job, pages }, inBackground: false }), {
    progress: progressPrinter(log),
    damaged: (file) => log.warn(describeLostStore(file)),
  });
  try {
    return (await indexing.run({ do: "crawl" })) as CrawlResult;
  } finally {
    await indexing.close();
    if (!data) rmSync(folder, { recursive: true, force: true });
  }
}
