import type { Config } from "../../../config/schema.ts";
import { policyConflicts } from "../../../edge/discovery/robots-policy.ts";
import type { SiteClient } from "./client.ts";
import { Crawler } from "./crawler.ts";
import { FolderSite } from "./folder-site.ts";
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

  for (const conflict of policyConflicts(config.robots, rules.robots.text ?? "")) reader.warn(conflict);
  const files = folder ? new FolderSite(folder, options, rules) : undefined;
  const frontier = new Frontier(rules, files);
  const lists = new ListReader({ client, pace, ...rules, values: store.values });
  const watched = new WatchedReader(connection);
  const crawler = new Crawler({
    limits: config.crawl,
    frontier,
    lists,
    views: new Views(store),
    read: (path, lastmod) => watched.read(path, lastmod),
    leadsOf: (reading) => (files?.isExhausted ? undefined : store.leads(reading)),
    isAnnounced: (path, lastmod) => ![undefined, lastmod].includes(store.accepted.get(path)?.lastmod),
    onProgress,
  });

  const usualLists = files?.sitemaps ?? [`${rules.root}sitemap.xml`, `${rules.root}sitemap_index.xml`];
  for (const list of [...rules.robots.sitemaps, ...usualLists]) lists.add(list);
  const listed = files ? await pagesIn(lists) : [];
  for (const path of [...(files ? files.starts(listed) : [rules.root]), ...config.crawl.start])
    frontier.add(pagePath(new URL(client.origin + path)), path.includes("?") ? "list" : "link");
  for (const path of listed) frontier.add(path, "list");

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
  for (const [path, viewOf] of files?.copies() ?? []) readings.set(path, { askedAt: Date.now(), viewOf });
  const skipped = new Map([...(files?.skipped() ?? []), ...frontier.skipped, ...lists.problems]);
  return {
    readings,
    skipped,
    origins: crawler.origins,
    isHoldingLists: lists.isHolding,
    hasResumed: watched.hasResumed,
  };
}

/** Reads the sitemaps that are waiting, and those that they name. */
async function pagesIn(lists: ListReader): Promise<string[]> {
  let paths: string[] = [];
  for (let list = lists.next(); list; list = lists.next()) paths = paths.concat((await list).map(([path]) => path));
  return paths;
}
