// Where `serve` keeps its snapshots and crawl reports between runs.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Config } from "../../config/schema.ts";
import { type CrawlReport, REPORT_VERSION } from "./crawl/report.ts";

export const DEFAULT_DATA_FOLDER = ".toolfront";
const UNUSED_AFTER_MS = 86_400_000;
const REPORT_FILE = "report.json";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);

/**
 * One folder for each site and each setting of what may be published. So a snapshot made before
 * the owner excluded a path, or put a password in front, is never served again.
 */
export function snapshotFolder(
  data: string,
  siteKey: string,
  { site, exclude, actionUrls, safeUrls, crawl, markdown }: Config,
): string {
  const scope = [
    site,
    exclude,
    actionUrls,
    safeUrls,
    crawl.via,
    crawl.obeyRobots,
    crawl.obeyNoindex,
    markdown.main,
    markdown.remove,
  ];
  return join(data, "snapshots", `${digest(siteKey)}-${digest(scope)}`);
}

export function prepareDataFolder(data: string): void {
  // It is often made inside a project that is under version control.
  if (mkdirSync(data, { recursive: true })) writeFileSync(join(data, ".gitignore"), "*\n");
}

/** Removes the same site's folders for other settings. A recent one may be what another process serves. */
export function removeOtherScopes(folder: string): void {
  const [site] = basename(folder).split("-");
  for (const name of readdirSync(dirname(folder))) {
    const other = join(dirname(folder), name);
    if (name.startsWith(`${site}-`) && Date.now() - statSync(other).mtimeMs > UNUSED_AFTER_MS) {
      rmSync(other, { recursive: true, force: true });
    }
  }
}

export function saveReport(folder: string, report: CrawlReport): Promise<void> {
  return writeFileAtomic(join(folder, REPORT_FILE), JSON.stringify(report));
}

export function readReport(folder: string): CrawlReport | undefined {
  const path = join(folder, REPORT_FILE);
  const report: CrawlReport | undefined = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  return report?.version === REPORT_VERSION ? report : undefined;
}

export function latestReport(data: string): CrawlReport | undefined {
  const parent = join(data, "snapshots");
  const reports = (existsSync(parent) ? readdirSync(parent) : []).flatMap(
    (name) => readReport(join(parent, name)) ?? [],
  );
  return reports.sort((a, b) => b.finishedAt.localeCompare(a.finishedAt))[0];
}
