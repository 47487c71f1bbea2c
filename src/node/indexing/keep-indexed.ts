import { messageOf } from "../../core/errors.ts";
import { JobError } from "../errors.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { Log } from "../log.ts";
import { announceReport, describeFailure, describeLostStore, progressPrinter } from "./announce.ts";
import { pagesFolder, prepareDataFolder, snapshotFolder, vectorsCacheFile } from "./data-folder.ts";
import type { SiteToIndex } from "./job.ts";
import { IndexScheduler } from "./scheduler.ts";
import { workerConflict } from "./worker-conflict.ts";

export interface IndexingOptions {
  dataFolder: string;
  /** Tells this site from others that share the data folder. */
  siteKey: string;
  /** Asked before each crawl, so that it can follow the config. */
  describeSite(): Omit<SiteToIndex, "config" | "out">;
  log: Log;
  verbose?: boolean;
}

/** Gives a live site its stored snapshot at once and fresh ones from then on, and tells the owner how that goes. */
export async function keepIndexed(site: LiveSite, options: IndexingOptions): Promise<void> {
  const { dataFolder, siteKey, describeSite, log, verbose = false } = options;
  try {
    prepareDataFolder(dataFolder);
  } catch (error) {
    throw new JobError(
      `Cannot create the data folder (${messageOf(error)}). Choose another with --data, or the \`data\` option.`,
    );
  }
  const makeJob = () => ({
    ...describeSite(),
    config: site.config,
    out: snapshotFolder(dataFolder, siteKey, site.config),
    pages: pagesFolder(dataFolder, siteKey, site.config),
    isServedHere: true,
  });
  const scheduler = new IndexScheduler(makeJob);
  site.scheduler = scheduler;
  site.vectorsCache = vectorsCacheFile(dataFolder, siteKey);
  scheduler.on("snapshot", (snapshot) => site.setSnapshot(snapshot));
  scheduler.on("progress", progressPrinter(log));
  scheduler.on("lostStore", (file) => log.warn(describeLostStore(file)));
  scheduler.on("failed", ({ cause, job, isSiteFault, isNew }) => {
    site.emit("crawlFailed");
    if (!isNew) return;
    const kept = site.state().snapshot ? "The last good index stays, and " : "";
    log.warn(
      `${isSiteFault ? describeFailure(cause, job) : `Cannot index the site: ${cause}.`} ${kept}Toolfront keeps trying.`,
    );
  });
  scheduler.on("done", (report) => {
    announceReport(report, log, verbose);
    for (const warning of report.warnings) site.warnOnce(warning, warning);
  });
  scheduler.once("done", async ({ indexed }) => {
    const conflict = indexed.length > 0 && site.config.enabled && (await workerConflict(makeJob()));
    if (conflict) log.warn(conflict);
  });
  await scheduler.start();
  site.watchForDamage(() => scheduler.folder);
}
