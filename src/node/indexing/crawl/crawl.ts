import type { Config } from "../../../config/schema.ts";
import { addressOf } from "../../../site/addresses.ts";
import { ERROR_PAGE } from "../../http/folder-server.ts";
import type { SiteClient } from "./client.ts";
import { Crawler } from "./crawler.ts";
import { listFolderPages, pathOfFile } from "./folder-pages.ts";
import { Frontier, type FrontierRules, obstacleTo, pagePath } from "./frontier.ts";
import { demandHealth, failureOf, hasFailed, isClosed, judgeCrawl, OutageError } from "./judge.ts";
import { ListReader } from "./list-reader.ts";
import { isPage, type Reading } from "./reading.ts";
import type { CrawlProgress, Skip } from "./report.ts";
import { Views } from "./views.ts";
import { WatchedReader, type WatchParts } from "./watched-reader.ts";

export interface CrawlOptions {
  config: Config;
  /** The path under which the site lives. */
  base: string;
  /** The crawl starts here and stays below. Default: `base`. */
  root?: string;
  /** The site's files, if it is a folder. */
  folder?: string;
  /** Set when a proxy stands in front of the site. */
  proxy?: { upstream: string; publicOrigin: string };
}

/** What reading a site takes. */
export interface Connection extends WatchParts {
  client: SiteClient;
  rules: FrontierRules;
}

export interface Crawled {
  readings: Map<string, Reading>;
  /** Addresses that were not asked for, and lists that could not be read. */
  skipped: Map<string, Skip>;
  /** The site's origins that its links name. */
  origins: Set<string>;
  isHoldingLists: boolean;
  hasResumed: boolean;
}

/** Finds and reads the site's public pages. Throws an OutageError unless the site was working. */
export async function crawl(
  connection: Connection,
  options: CrawlOptions,
  onProgress: (progress: CrawlProgress) => void,
): Promise<Crawled> {
  const { client, pace, rules, store, reader, indexed } = connection;
  const { config, folder } = options;
  const ask = (path: string) => reader.read(path);
  const reachable = [...indexed].filter(([path]) => !obstacleTo(path, rules));
  // A few requests, not a whole crawl, find that the outage goes on.
  if (store.state.outageSince) await demandHealth(reachable, ask);

  const frontier = new Frontier(rules);
  const lists = new ListReader({ client, pace, ...rules, shelf: store.shelf });
  const watched = new WatchedReader(connection);
  const followsLinks = !folder || config.crawl.render;
  const crawler = new Crawler({
    limits: config.crawl,
    frontier,
    lists,
    views: new Views(store),
    read: (path, lastmod) => watched.read(path, lastmod),
    leadsOf: (reading) => (followsLinks ? store.leads(reading) : undefined),
    isAnnounced: (path, lastmod) => ![undefined, lastmod].includes(store.accepted.get(path)?.lastmod),
    onProgress,
  });

  const copies = folder ? addFiles(frontier, folder, options, rules) : [];
  for (const path of [...(folder ? [] : [rules.root]), ...config.crawl.start])
    frontier.add(pagePath(new URL(client.origin + path)), path.includes("?") ? "list" : "link");
  if (followsLinks) {
    for (const list of [...rules.robots.sitemaps, `${rules.root}sitemap.xml`, `${rules.root}sitemap_index.xml`])
      lists.add(list);
  }

  const { readings } = crawler;
  try {
    await crawler.run();
    const unreached = reachable.filter(([path]) => !readings.has(path));
    await judgeCrawl([...watched.changes.values()], unreached, ask);
    const failed = [...readings].filter(([, reading]) => hasFailed(reading));
    if (failed.length > 0 && ![...readings.values()].some(isPage)) throw failureOf(failed);
  } catch (error) {
    // What the site has plainly closed goes at once, whatever else is wrong.
    if (error instanceof OutageError)
      for (const { path, now } of watched.changes.values()) if (isClosed(now)) store.accept(path, now);
    throw error;
  }
  watched.lastmod.conclude();
  for (const [path, viewOf] of copies) readings.set(path, { askedAt: Date.now(), viewOf });
  const skipped = new Map([...frontier.skipped, ...lists.problems]);
  return {
    readings,
    skipped,
    origins: crawler.origins,
    isHoldingLists: lists.isHolding,
    hasResumed: watched.hasResumed,
  };
}

/** Returns the paths that are symbolic links to a page, each with that page's path. */
function addFiles(frontier: Frontier, folder: string, { base }: CrawlOptions, { access }: FrontierRules) {
  const firstPaths = new Map<string, string>();
  const copies: [string, string][] = [];
  for (const { file, realPath } of listFolderPages(folder)) {
    const path = pathOfFile(file, base);
    const first = firstPaths.get(realPath);
    if (file === ERROR_PAGE) frontier.skipped.set(path, { reason: "status", detail: "it is the folder's error page" });
    else if (first && !frontier.skipped.has(first) && !access.isExcluded(addressOf(path))) copies.push([path, first]);
    else {
      firstPaths.set(realPath, path);
      frontier.add(pagePath(new URL(`http://site${path}`)), "file");
    }
  }
  return copies;
}
