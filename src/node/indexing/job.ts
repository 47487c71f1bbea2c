import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { accessRules, assetFolderOf, packOptions } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import { createAccess } from "../../core/access.ts";
import type { SiteAddress } from "./crawl/client.ts";
import type { CrawlOptions } from "./crawl/crawl.ts";
import { digestOf } from "./crawl/describe-page.ts";
import type { FrontierRules } from "./crawl/frontier.ts";
import type { Robots } from "./crawl/robots.ts";

/** Plain data, so that it can cross to another process. */
export interface SiteToIndex extends CrawlOptions {
  address: SiteAddress;
  /** The snapshot folder to write to. */
  out: string;
  /** A private folder for what the next crawl can use. Without it, all is held in memory. */
  pages?: string;
  /** No browser downloads the snapshot, so speed counts for more than size. */
  isServedHere?: boolean;
  /** Follow the site, however much of it fails. */
  isForced?: boolean;
  /** Pages that have exhausted an indexing process's memory. */
  avoided?: string[];
}

/** The folders whose code decides what a page or a snapshot holds. */
const CONVERTING_CODE = ["../../text", "../../packs", "../../site", "./"];

function codeIn(folder: string): Uint8Array[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /(?<!\.d)\.[jt]s$/.test(name),
  );
  return names.sort().map((name) => readFileSync(join(folder, name)));
}

/** Changes with Toolfront's code and with its plugins', whatever their version numbers say. */
export function codeVersion({ config, pages }: SiteToIndex): string {
  if (!pages) return "unkept";
  const own = CONVERTING_CODE.flatMap((folder) => codeIn(fileURLToPath(new URL(folder, import.meta.url))));
  const plugins = config.plugins.flatMap((entry) =>
    readdirSync(dirname(entry))
      .filter((name) => /\.[cm]?[jt]s$/.test(name))
      .map((name) => `${name} ${statSync(join(dirname(entry), name), { throwIfNoEntry: false })?.mtimeMs}`),
  );
  return digestOf(...own, ...plugins);
}

/** Changes with all that decides what a page is converted to. */
export function converterOf({ config, address }: SiteToIndex, version: string): string {
  const surveys = packsOf(config)
    .filter(({ survey }) => survey?.page)
    .map((pack) => [pack.id, pack.survey?.ignoresOptions || packOptions(config, pack)]);
  const { main, remove } = config.markdown;
  // Not the ports of our own loopback servers, which change with each start.
  const hosts = [address.origin, ...address.aliases].map((origin) => new URL(origin).hostname);
  return digestOf(version, JSON.stringify([main, remove, config.crawl.render, surveys, hosts])).slice(0, 10);
}

export function rulesOf(
  { config, base, root = base }: SiteToIndex,
  robots: Robots = { allows: () => true, sitemaps: [] },
): FrontierRules {
  const access = createAccess(accessRules(config, base));
  return { access, robots, root, ownPrefix: `${base}${assetFolderOf(config)}/`, maxPages: config.crawl.maxPages };
}
