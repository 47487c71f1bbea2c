// What the owner reads about indexing.

import { plural } from "../../core/plural.ts";
import type { Log } from "../log.ts";
import { type CrawlProgress, type CrawlReport, countSkips, describeSkip } from "./crawl/report.ts";
import type { SiteToIndex } from "./job.ts";

const PROGRESS_EVERY_MS = 2000;

export function progressPrinter(log: Log): (progress: CrawlProgress) => void {
  let printedAt = Date.now();
  return ({ indexed, fetched, queued }) => {
    if (Date.now() - printedAt < PROGRESS_EVERY_MS || indexed === 0) return;
    printedAt = Date.now();
    log.info(`Indexing: ${plural(indexed, "page")} so far, ${fetched} fetched, ${queued} to go.`);
  };
}

export function announceReport(report: CrawlReport, log: Log, verbose: boolean): void {
  const { indexed, skipped, seconds } = report;
  log.info(
    `Indexed ${plural(indexed.length, "page")} in ${seconds.toFixed(1)} s. The index and the llms files now publish ${indexed.length === 1 ? "it" : "them"} to everyone.`,
  );
  if (verbose) for (const skip of skipped) log.info(`Skipped ${skip.path}: ${describeSkip(skip)}`);
  else if (skipped.length > 0) {
    const reasons = countSkips(skipped).map(([reason, count]) => `${count} ${reason}`);
    log.info(`Skipped ${skipped.length}: ${reasons.join(", ")}. --verbose lists each with its reason.`);
  }
}

export const describeLostStore = (file: string): string =>
  `${file} is damaged. It is replaced, and the site is read again.`;

export function describeFailure(cause: string, { address, config, proxy }: SiteToIndex): string {
  const isViaPublic = !!proxy && address.connect !== proxy.upstream && !!config.site;
  const fix = isViaPublic
    ? 'It is the public address; to crawl the origin instead, set "crawl": {"via": "origin"}.'
    : "Is the site running there?";
  return `Cannot index ${address.connect} (${cause}). ${fix}`;
}
