import type { Config } from "../../../config/schema.ts";
import type { Frontier } from "./frontier.ts";
import type { ListReader } from "./list-reader.ts";
import { isCanonicalView } from "./page-set.ts";
import { isPage, type Leads, type Reading } from "./reading.ts";
import type { CrawlProgress } from "./report.ts";
import type { Views } from "./views.ts";

/** Requests that the crawl may spend for each page it may index. */
const FETCHES_PER_PAGE = 5;

export interface CrawlerParts {
  limits: Pick<Config["crawl"], "concurrency" | "maxPages">;
  frontier: Frontier;
  lists: ListReader;
  views: Views;
  /** Throws to end the crawl. */
  read(path: string, lastmod?: string): Promise<Reading>;
  /** None in a folder, once all its files are known. */
  leadsOf(reading: Reading): Leads | undefined;
  /** Whether the sitemap's date for a page differs from the last crawl's. */
  isAnnounced(path: string, lastmod?: string): boolean;
  onProgress(progress: CrawlProgress): void;
}

/** Works through the frontier, a few requests at a time. */
export class Crawler {
  readonly readings = new Map<string, Reading>();
  /** The site's origins that its links name. */
  readonly origins = new Set<string>();
  readonly #parts: CrawlerParts;
  readonly #fingerprints = new Set<string>();
  readonly #lastmods = new Map<string, string>();
  /** Pages that later ones may be views of. */
  readonly #uncompared: string[] = [];
  #fetched = 0;

  constructor(parts: CrawlerParts) {
    this.#parts = parts;
  }

  async run(): Promise<void> {
    const { frontier } = this.#parts;
    await this.#work(() => this.#nextTask());
    while (this.#hasRoom(0)) {
      const wave = frontier.variants.wave();
      if (wave.length === 0) break;
      const unread = wave.toReversed();
      await this.#work(() => {
        const path = unread.pop();
        return path === undefined ? undefined : this.#read(path).then(() => {});
      });
      this.#settle(wave);
      await this.#work(() => this.#nextTask());
    }
    frontier.close();
  }

  /** Requests in flight may each become a page. */
  #hasRoom(inFlight: number): boolean {
    const { maxPages } = this.#parts.limits;
    return this.#fingerprints.size + inFlight < maxPages && this.#fetched < maxPages * FETCHES_PER_PAGE;
  }

  async #work(next: () => Promise<void> | undefined): Promise<void> {
    const { limits, frontier, onProgress } = this.#parts;
    const running = new Set<Promise<void>>();
    const errors: unknown[] = [];
    for (;;) {
      // The first page alone: it may show that the site wants another Host.
      const slots = this.readings.size > 0 ? limits.concurrency : 1;
      const task = errors.length === 0 && running.size < slots && this.#hasRoom(running.size) ? next() : undefined;
      if (task) {
        const tracked: Promise<void> = task
          .catch((error) => void errors.push(error))
          .finally(() => running.delete(tracked));
        running.add(tracked);
      } else if (running.size > 0) await Promise.race(running);
      else break;
      onProgress({ fetched: this.#fetched, queued: frontier.queued, indexed: this.#fingerprints.size });
    }
    if (errors.length > 0) throw errors[0];
  }

  #nextTask(): Promise<void> | undefined {
    const { frontier, lists, isAnnounced } = this.#parts;
    const list = this.#fetched > 0 || frontier.queued === 0 ? lists.next() : undefined;
    if (list) {
      return list.then((pages) => {
        for (const [path, lastmod] of pages) {
          if (lastmod) this.#lastmods.set(path, lastmod);
          frontier.add(path, isAnnounced(path, lastmod) ? "changed" : "list");
        }
      });
    }
    const path = frontier.take();
    if (path === undefined) return undefined;
    return this.#read(path).then((reading) => {
      this.#uncompared.push(path);
      if (isPage(reading)) this.#fingerprints.add(reading.page.fingerprint);
      this.#follow(reading);
    });
  }

  async #read(path: string): Promise<Reading> {
    this.#fetched++;
    const read = await this.#parts.read(path, this.#lastmods.get(path));
    const reading = read.viewOf ? { ...read, viewOf: undefined } : read;
    this.readings.set(path, reading);
    return reading;
  }

  /** Tells for each address of a wave, in its order, whether it held anything new. */
  #settle(wave: string[]): void {
    const { frontier, views } = this.#parts;
    for (const path of this.#uncompared.splice(0).sort()) {
      const reading = this.readings.get(path);
      if (isPage(reading)) views.originalOf(path, reading);
    }
    for (const path of wave) {
      const reading = this.readings.get(path);
      const isNewPage = isPage(reading) && !this.#fingerprints.has(reading.page.fingerprint) && !this.#foldView(path);
      const hasRoom = this.#fingerprints.size < this.#parts.limits.maxPages;
      if (!reading || (isNewPage && !hasRoom)) {
        this.readings.delete(path);
        frontier.skipped.set(path, { reason: "limit" });
        continue;
      }
      if (isNewPage) this.#fingerprints.add(reading.page.fingerprint);
      const leadsOn = this.#follow(reading);
      frontier.variants.settle(path, isNewPage || leadsOn);
    }
  }

  #foldView(path: string): boolean {
    const reading = this.readings.get(path);
    if (!isPage(reading)) return false;
    if (isCanonicalView(path, reading.page, this.readings.get(reading.page.canonical ?? "")?.page)) return true;
    const viewOf = this.#parts.views.originalOf(path, reading);
    if (viewOf) this.readings.set(path, { ...reading, viewOf });
    return !!viewOf;
  }

  /** Returns whether it leads to a new address with no query. */
  #follow(reading: Reading): boolean {
    const { frontier, lists, leadsOf } = this.#parts;
    const leads = leadsOf(reading);
    const links = [...(reading.redirect ? [reading.redirect] : []), ...(leads?.links ?? [])];
    const added = links.filter((link) => frontier.add(link, "link"));
    for (const list of leads?.lists ?? []) lists.addLinked(list);
    for (const origin of leads?.origins ?? []) this.origins.add(origin);
    return added.some((link) => !link.includes("?"));
  }
}
