// Where `serve` keeps its snapshots and crawl reports between runs.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Config } from "../../config/schema.ts";
import { type CrawlReport, REPORT_VERSION } from "./crawl/report.ts";

export const DEFAULT_DATA_FOLDER = ".toolfront";
const UNUSED_AFTER_MS = 86_400_000;
export const REPORT_FILE = "report.json";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);

/** The settings that decide what a crawl sees, and what it makes of a page. */
const sight = ({ crawl, markdown }: Config) => [
  crawl.via,
  crawl.obeyRobots,
  crawl.obeyNoindex,
  markdown.main,
  markdown.remove,
];

/**
 * One folder for each site and each setting of what may be published. So a snapshot made before
 * the owner excluded a path, or put a password in front, is never served again.
 */
export function snapshotFolder(data: string, siteKey: string, config: Config): string {
  const scope = [config.site, config.exclude, config.actionUrls, config.safeUrls, ...sight(config)];
  return join(data, "snapshots", `${digest(siteKey)}-${digest(scope)}`);
}

/** The pages as they were read. Rules about paths are applied afterwards, so a new `exclude` needs no crawl. */
export function pagesFolder(data: string, siteKey: string, config: Config): string {
  return join(data, ".private", "pages", `${digest(siteKey)}-${digest([config.site, ...sight(config)])}`);
}

export const vectorsCacheFile = (data: string, siteKey: string): string =>
  join(data, ".private", "vectors", `${digest(siteKey)}.sqlite`);

export function prepareDataFolder(data: string): void {
  // It is often made inside a project that is under version control.
  if (mkdirSync(data, { recursive: true })) writeFileSync(join(data, ".gitignore"), "*\n");
}

/** Removes the same site's folders for other settings. A recent one may be what another process serves. */
export function removeOtherScopes(folder: string): void {
  const [site] = basename(folder).split("-");
  for (const name of readdirSync(dirname(folder))) {
    const other = join(dirname(folder), name);
    if (other !== folder && name.startsWith(`${site}-`) && Date.now() - statSync(other).mtimeMs > UNUSED_AFTER_MS) {
      rmSync(other, { recursive: true, force: true });
    }
  }
}

export function saveReport(folder: string, report: CrawlReport): Promise<void> {
  return writeFileAtomic(join(folder, REPORT_FILE), JSON.stringify(report));
}

/** Changes whenever the report does. */
export function reportStamp(folder: string): string {
  return `${folder} ${statSync(join(folder, REPORT_FILE), { throwIfNoEntry: false })?.mtimeMs}`;
}

/** Undefined where there is none that can be read. The next crawl writes one. */
export function readReport(folder: string): CrawlReport | undefined {
  try {
    const report: CrawlReport = JSON.parse(readFileSync(join(folder, REPORT_FILE), "utf8"));
    const isWhole =
      [report.indexed, report.skipped, report.warnings].every(Array.isArray) && Date.parse(report.finishedAt);
    return report.version === REPORT_VERSION && isWhole ? report : undefined;
  } catch {
    return undefined;
  }
}

export function latestReport(data: string): CrawlReport | undefined {
  const parent = join(data, "snapshots");
  const reports = (existsSync(parent) ? readdirSync(parent) : []).flatMap(
    (name) => readReport(join(parent, name)) ?? [],
  );
  return reports.sort((a, b) => b.finishedAt.localeCompare(a.finishedAt))[0];
}
