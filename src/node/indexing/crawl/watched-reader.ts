import type { CrawledPageStore } from "../page-store.ts";
import { type Change, demandHealth, failureOf, HOLD_MS, hasFailed, isSuspect } from "./judge.ts";
import { LastmodTrust } from "./lastmod.ts";
import type { Pace } from "./pace.ts";
import type { PageReader } from "./page-reader.ts";
import { isPage, type PageReading, type Reading } from "./reading.ts";

/** Bad answers in a row, after which other pages are asked whether the site is down. */
const MAX_BAD_IN_A_ROW = 30;
/** A first crawl that was stopped longer ago starts again. */
const MAX_RESUME_MS = 86_400_000;

export interface WatchParts {
  reader: PageReader;
  store: CrawledPageStore;
  pace: Pace;
  /** The pages that are published. Empty where the site is followed whatever it answers. */
  indexed: Map<string, PageReading>;
  /** Makes sure that the store has the text of a published page. */
  restore(path: string, reading: PageReading): Promise<boolean>;
}

/** The last good reading of a page that fails, until it has failed for too long. */
export function held(before: PageReading): Reading | undefined {
  const { heldSince = Date.now() } = before;
  return Date.now() - heldSince < HOLD_MS ? { ...before, heldSince } : undefined;
}

/** Reads pages for a whole crawl: it spares requests where it may, holds pages that fail, and watches for an outage. */
export class WatchedReader {
  readonly changes = new Map<string, Change>();
  readonly lastmod: LastmodTrust;
  /** Some pages were taken, unasked, from a crawl that had been stopped. */
  hasResumed = false;
  readonly #parts: WatchParts;
  readonly #good: [string, PageReading][] = [];
  #bad: [string, Reading][] = [];
  #probed = 0;

  constructor(parts: WatchParts) {
    this.#parts = parts;
    this.lastmod = new LastmodTrust(parts.store);
  }

  async read(path: string, lastmod?: string): Promise<Reading> {
    const { store, indexed, restore } = this.#parts;
    const now = this.#unasked(path, lastmod) ?? (await this.#ask(path, lastmod));
    const before = indexed.get(path);
    if (isPage(now)) this.#good.push([path, now]);
    if (!before) return now;
    this.changes.set(path, { path, before, now });
    const kept = hasFailed(now) && held(before);
    return kept && (store.accepted.has(path) || (await restore(path, before))) ? kept : now;
  }

  #unasked(path: string, lastmod?: string): Reading | undefined {
    const { reader, store } = this.#parts;
    const accepted = store.accepted.get(path);
    if (reader.isReusable(accepted) && this.lastmod.vouchesFor(accepted, lastmod))
      return reader.underRobotsRules(accepted);
    const staged = store.state.crawledAt || store.state.outageSince ? undefined : store.staged.get(path);
    const isRecent = !!staged && Date.now() - staged.askedAt < MAX_RESUME_MS;
    if (!isRecent || !isPage(staged) || !reader.isCurrent(staged)) return undefined;
    if (lastmod && staged.lastmod && lastmod !== staged.lastmod) return undefined;
    this.hasResumed = true;
    return reader.underRobotsRules(staged);
  }

  async #ask(path: string, lastmod?: string): Promise<Reading> {
    const { reader, store, indexed, pace } = this.#parts;
    const now = { ...(await reader.read(path)), lastmod };
    const accepted = store.accepted.get(path);
    this.lastmod.learn(accepted, now);
    // What is as it was need not be saved for a restart.
    if (!hasFailed(now) && (!now.key || now.key !== accepted?.key)) store.stage(path, now);

    const before = indexed.get(path);
    if (hasFailed(now) || (before && isSuspect({ path, before, now }))) this.#bad.push([path, now]);
    else if (isPage(now)) [this.#bad, this.#probed, pace.expectsFailures] = [[], 0, false];
    // Ever more rarely, where a large section is broken and the rest is well.
    if (this.#bad.length >= Math.max(MAX_BAD_IN_A_ROW, 2 * this.#probed)) await this.#probe();
    return now;
  }

  async #probe(): Promise<void> {
    const { reader, indexed, pace } = this.#parts;
    const failed = this.#bad.filter(([, reading]) => hasFailed(reading));
    const bad = new Set(this.#bad.map(([path]) => path));
    this.#probed = bad.size;
    const witnesses = (indexed.size > 0 ? [...indexed] : this.#good).filter(([path]) => !bad.has(path));
    if (witnesses.length === 0 && failed.length > 0) throw failureOf(failed);
    await demandHealth(witnesses, (path) => reader.read(path));
    pace.expectsFailures = failed.length > 0;
  }
}
