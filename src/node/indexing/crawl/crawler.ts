import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../../config/schema.ts";
import type { Access } from "../../../core/access.ts";
import { isToolError, messageOf } from "../../../core/errors.ts";
import { draftTextLength } from "../../../text/page.ts";
import { WANTS_OWN_HOST, WANTS_PUBLIC_HOST } from "../../proxy/host-mistakes.ts";
import type { SiteClient } from "./client.ts";
import { pageDescriber } from "./describe-page.ts";
import { type Frontier, pagePath } from "./frontier.ts";
import { MAX_LIST_BYTES, readList } from "./lists.ts";
import { PageSet } from "./page-set.ts";
import { fetchPage, type ParsedPage, parsePage } from "./read-page.ts";
import type { Renderer } from "./render.ts";
import type { CrawlProgress, Skip } from "./report.ts";
import type { Robots } from "./robots.ts";
import { hasMountPoint, readSignals } from "./signals.ts";

/** Requests that the crawl may spend for each page it may index. */
const FETCHES_PER_PAGE = 5;
const MAX_SITEMAPS = 1000;
/** Many sites have a comment feed for every post, which names no new page. */
const MAX_FEEDS = 20;
/** Pages in a row that may fail before the site counts as down. */
const MAX_FAILURES_IN_A_ROW = 30;
/** A page with script and less text than this is an app's empty shell. */
const SHELL_TEXT_LENGTH = 20;

export interface CrawlerParts {
  config: Config;
  access: Access;
  client: SiteClient;
  robots: Robots;
  frontier: Frontier;
  renderer?: Renderer;
  /** In a folder the files are the pages, and links add nothing unless script draws them. */
  followsLinks: boolean;
  /** The origin behind a proxy, to notice links that lead around it. */
  upstream?: string;
  onProgress(progress: CrawlProgress): void;
}

/** Works through the frontier, a few requests at a time. */
export class Crawler {
  readonly pages = new PageSet();
  /** Redirects within the site. */
  readonly redirects = new Map<string, string>();
  readonly warnings = new Set<string>();
  linksToUpstream = false;
  fetched = 0;

  readonly #parts: CrawlerParts;
  readonly #describe: ReturnType<typeof pageDescriber>;
  readonly #knownLists = new Set<string>();
  readonly #pendingLists: string[] = [];
  #feeds = 0;
  #failuresInARow = 0;
  #nextRequestAt = 0;
  #hasSwitchedHost = false;

  constructor(parts: CrawlerParts) {
    this.#parts = parts;
    this.#describe = pageDescriber(parts.config, (message) => this.warnings.size < 20 && this.warnings.add(message));
  }

  get siteIsDown(): boolean {
    return this.#failuresInARow >= MAX_FAILURES_IN_A_ROW;
  }

  /** A sitemap often names the production host, whichever copy of the site serves it. Only its path is used. */
  addList(address: string): void {
    const url = URL.parse(address, this.#parts.client.origin);
    const { access, robots } = this.#parts;
    const path = url ? url.pathname + url.search : "";
    if (!url || this.#knownLists.has(path) || this.#knownLists.size >= MAX_SITEMAPS || !path.startsWith("/")) return;
    if (access.isExcluded(url) || access.isAction(url) || !robots.allows(path)) return;
    this.#knownLists.add(path);
    this.#pendingLists.push(path);
  }

  async run(): Promise<void> {
    const { config, frontier, onProgress } = this.#parts;
    const { concurrency, maxPages } = config.crawl;
    const running = new Set<Promise<void>>();
    while (!this.siteIsDown) {
      // Requests in flight may each become a page.
      const hasRoom =
        running.size < concurrency &&
        this.pages.size + running.size < maxPages &&
        this.fetched < maxPages * FETCHES_PER_PAGE;
      // The first page alone: it may show that the site wants another Host.
      const task = hasRoom && (this.fetched > 1 || running.size === 0) ? this.#nextTask() : undefined;
      if (task) {
        const tracked: Promise<void> = task.finally(() => running.delete(tracked));
        running.add(tracked);
      } else if (running.size > 0) await Promise.race(running);
      else break;
      onProgress({ fetched: this.fetched, queued: frontier.queued, indexed: this.pages.size });
    }
    await Promise.all(running);
    for (let path = frontier.take(); path; path = frontier.take()) frontier.skipped.set(path, { reason: "limit" });
  }

  #nextTask(): Promise<void> | undefined {
    const list = this.fetched > 0 || this.#parts.frontier.queued === 0 ? this.#pendingLists.shift() : undefined;
    if (list) return this.#readList(list);
    const path = this.#parts.frontier.take();
    if (!path) return undefined;
    this.fetched++;
    return this.#visit(path).then((skip) => {
      if (skip) this.#parts.frontier.skipped.set(path, skip);
      this.#failuresInARow = skip?.reason === "failed" ? this.#failuresInARow + 1 : 0;
    });
  }

  async #waitForTurn(): Promise<void> {
    const wait = this.#nextRequestAt - Date.now();
    this.#nextRequestAt = Math.max(this.#nextRequestAt, Date.now()) + this.#parts.robots.delayMs;
    if (wait > 0) await sleep(wait);
  }

  async #readList(path: string): Promise<void> {
    const { client, frontier } = this.#parts;
    await this.#waitForTurn();
    try {
      const { response, bytes } = await client.fetchFile(path, MAX_LIST_BYTES, {
        headers: { accept: "application/xml, */*;q=0.8" },
      });
      if (response.status !== 200) return;
      const { pages, lists } = readList(bytes);
      for (const list of lists) this.addList(list);
      const urls = pages
        .flatMap((page) => URL.parse(page, client.origin + path) ?? [])
        .filter(({ protocol }) => protocol.startsWith("http"));
      // A list that names us somewhere means other sites by its other hosts.
      const own = urls.filter((url) => client.isOnSite(url));
      for (const url of own.length > 0 ? own : urls) frontier.add(url);
    } catch (error) {
      frontier.skipped.set(path, {
        reason: isToolError(error) ? "too-large" : "status",
        detail: messageOf(error).slice(0, 200),
      });
    }
  }

  async #visit(path: string): Promise<Skip | undefined> {
    const { client, renderer, frontier } = this.#parts;
    await this.#waitForTurn();
    const url = new URL(client.origin + path);
    const answer = await fetchPage(client, path, (ms) => {
      this.#nextRequestAt = Math.max(this.#nextRequestAt, Date.now() + ms);
    });
    if ("skip" in answer) return answer.skip;
    if ("redirect" in answer)
      return this.#switchesHost(path, answer.redirect) ? this.#visit(path) : this.#follow(path, answer.redirect);
    try {
      const page = renderer ? await renderer.render(url, answer) : parsePage(answer);
      if ("redirect" in page) return this.#follow(path, page.redirect);
      const sizeBefore = this.pages.size;
      const skip = this.#read(page, url, path, answer.headers);
      frontier.recordYield(path, this.pages.size > sizeBefore);
      return skip;
    } catch (error) {
      return { reason: isToolError(error) ? "too-large" : "failed", detail: messageOf(error).split("\n")[0] };
    }
  }

  /** A site that sends us to the same path under another of its names would do so for every page. */
  #switchesHost(path: string, target: URL): boolean {
    const { client, upstream } = this.#parts;
    if (
      this.#hasSwitchedHost ||
      !client.isOnSite(target) ||
      pagePath(target) !== path ||
      target.origin === client.origin
    )
      return false;
    if (upstream && [target.origin, client.origin].includes(upstream)) {
      this.warnings.add(target.origin === upstream ? WANTS_OWN_HOST : WANTS_PUBLIC_HOST);
    }
    client.origin = target.origin;
    this.#hasSwitchedHost = true;
    return true;
  }

  #follow(path: string, target: URL): Skip {
    if (!this.#parts.client.isOnSite(target)) return { reason: "redirect", detail: target.href };
    this.#parts.frontier.add(target);
    this.redirects.set(path, pagePath(target));
    return { reason: "redirect", detail: pagePath(target) };
  }

  #read(page: ParsedPage, url: URL, path: string, headers: Headers): Skip | undefined {
    const { client, frontier, config, followsLinks, upstream, renderer } = this.#parts;
    const signals = readSignals(page.root, url, headers.get("x-robots-tag"));
    const canonical = signals.canonical && client.isOnSite(signals.canonical) ? signals.canonical : undefined;
    if (followsLinks) {
      for (const link of canonical ? [canonical, ...signals.links] : signals.links) {
        if (client.isOnSite(link)) frontier.add(link);
      }
      for (const list of signals.lists) {
        if (client.isOnSite(list) && !this.#knownLists.has(list.pathname + list.search) && this.#feeds++ < MAX_FEEDS)
          this.addList(list.href);
      }
    }
    this.linksToUpstream ||= signals.absoluteLinks.some((href) => `${href}/`.startsWith(`${upstream}/`));

    if (signals.refresh && pagePath(signals.refresh) !== path) return this.#follow(path, signals.refresh);
    if (signals.noindex && config.crawl.obeyNoindex) return { reason: "noindex" };
    const description = this.#describe(page, url);
    const textLength = draftTextLength(description.draft);
    const isShell =
      signals.hasScripts && (textLength === 0 || (textLength < SHELL_TEXT_LENGTH && hasMountPoint(page.root)));
    if (isShell && !renderer) return { reason: "shell" };
    if (textLength === 0) return { reason: "empty" };
    this.pages.add({ ...description, path, canonical: canonical && pagePath(canonical) });
    return undefined;
  }
}
