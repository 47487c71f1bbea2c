import { accessRules } from "../../../config/derived.ts";
import type { Config } from "../../../config/schema.ts";
import { createAccess } from "../../../core/access.ts";
import { describeNetworkError, JobError } from "../../errors.ts";
import { ERROR_PAGE } from "../../http/folder-server.ts";
import { plural } from "../../log.ts";
import { linksBypassProxy } from "../../proxy/host-mistakes.ts";
import type { SiteClient } from "./client.ts";
import { Crawler } from "./crawler.ts";
import { listFolderPages, pathOfFile } from "./folder-pages.ts";
import { Frontier } from "./frontier.ts";
import type { CrawledPage } from "./page-set.ts";
import {
  type CrawlProgress,
  type CrawlReport,
  countSkips,
  describeSkip,
  REPORT_VERSION,
  SKIP_REASONS,
} from "./report.ts";
import { fetchRobots } from "./robots.ts";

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

export interface CrawledSite {
  pages: CrawledPage[];
  /** Paths that lead to an indexed page, and that page's path. */
  aliases: Map<string, string>;
  report: CrawlReport;
}

/** Finds and reads the site's public pages. Throws if the site is down, so that the last snapshot stays. */
export async function crawl(
  client: SiteClient,
  options: CrawlOptions,
  onProgress: (progress: CrawlProgress) => void,
): Promise<CrawledSite> {
  const { config, base, root = base, folder, proxy } = options;
  const startedAt = Date.now();
  const access = createAccess(accessRules(config, base));
  const robots = await fetchRobots(client, config.crawl.obeyRobots).catch((error) => {
    throw new JobError(describeNetworkError(error));
  });
  const frontier = new Frontier({
    access,
    robots,
    root,
    ownPrefix: `${base}${config.assetFolder}/`,
    maxPages: config.crawl.maxPages,
  });
  const renderer = config.crawl.render
    ? await (await import("./render.ts")).Renderer.launch(client, access)
    : undefined;
  const followsLinks = !folder || !!renderer;
  const crawler = new Crawler({
    config,
    access,
    client,
    robots,
    frontier,
    renderer,
    followsLinks,
    upstream: proxy?.upstream,
    onProgress,
  });

  const at = (path: string) => new URL(client.origin + path);
  if (folder) {
    const firstPaths = new Map<string, string>();
    for (const { file, realPath } of listFolderPages(folder)) {
      const path = pathOfFile(file, base);
      const first = firstPaths.get(realPath);
      if (file === ERROR_PAGE)
        frontier.skipped.set(path, { reason: "status", detail: "it is the folder's error page" });
      else if (first && !frontier.skipped.has(first) && !access.isExcluded(at(path)))
        crawler.pages.duplicates.set(path, first);
      else {
        firstPaths.set(realPath, path);
        frontier.add(at(path), true);
      }
    }
  } else frontier.add(at(root));
  for (const path of config.crawl.start) frontier.add(at(path));
  if (followsLinks)
    for (const list of [...robots.sitemaps, `${root}sitemap.xml`, `${root}sitemap_index.xml`]) crawler.addList(list);

  await crawler.run().finally(() => renderer?.close());

  const pages = crawler.pages.finish();
  const aliases = resolveAliases(new Map([...crawler.redirects, ...crawler.pages.duplicates]), pages);
  for (const [path, other] of crawler.pages.duplicates)
    frontier.skipped.set(path, { reason: "duplicate", detail: aliases.get(path) ?? other });
  const skipped = [...frontier.skipped].map(([path, skip]) => ({ path, ...skip }));

  const failures = skipped.filter(({ reason }) => reason === "failed");
  if (crawler.siteIsDown || failures.length > pages.length) {
    throw new JobError(
      `${plural(failures.length, "page")} failed, such as ${failures[0]?.path}: ${failures[0]?.detail}`,
    );
  }
  const warnings = [...crawler.warnings, ...warningsAbout(skipped, pages.length, root)];
  if (proxy && crawler.linksToUpstream) warnings.push(linksBypassProxy(proxy.upstream, proxy.publicOrigin));
  const seconds = (Date.now() - startedAt) / 1000;
  const indexed = pages.map(({ path }) => path);
  return {
    pages,
    aliases,
    report: { version: REPORT_VERSION, finishedAt: new Date().toISOString(), seconds, indexed, skipped, warnings },
  };
}

function resolveAliases(steps: Map<string, string>, pages: CrawledPage[]): Map<string, string> {
  const indexed = new Set(pages.map(({ path }) => path));
  const aliases = new Map<string, string>();
  for (const path of [...steps.keys()].sort()) {
    let target = steps.get(path);
    // The count ends a redirect loop.
    for (let hops = 0; target !== undefined && !indexed.has(target) && hops < 50; hops++) target = steps.get(target);
    if (target !== undefined && indexed.has(target)) aliases.set(path, target);
  }
  return aliases;
}

function warningsAbout(skipped: CrawlReport["skipped"], indexed: number, root: string): string[] {
  const counts = new Map(countSkips(skipped));
  const warnings: string[] = [];
  const unread = counts.get("limit");
  if (unread)
    warnings.push(
      `The crawl stopped at its limit with ${unread} addresses left. Raise crawl.maxPages, or exclude what is not content.`,
    );
  const shells = counts.get("shell") ?? 0;
  if (shells > 0 && shells >= indexed / 2) {
    warnings.push(
      `${plural(shells, "page")} came as an empty shell that script fills in. Use --render (or crawl.render) to read them in Chromium.`,
    );
  }
  if (indexed === 0) warnings.push(`No page was indexed. ${whyEmpty(skipped, root)}`);
  return warnings;
}

function whyEmpty(skipped: CrawlReport["skipped"], root: string): string {
  const start = skipped.find(({ path }) => path === root) ?? skipped[0];
  if (!start) return "The folder holds no HTML file.";
  const leavesSite = start.reason === "redirect" && !start.detail?.startsWith("/");
  const fix = leavesSite
    ? " If that is the site's public address, name it with --site; otherwise serve that address."
    : "";
  const others = countSkips(skipped.filter((skip) => skip !== start)).map(
    ([reason, count]) => ` ${count} more: ${SKIP_REASONS[reason]}.`,
  );
  return `${start.path} was skipped: ${describeSkip(start)}.${fix}${others.slice(0, 3).join("")}`;
}
