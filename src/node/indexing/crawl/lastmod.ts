import type { CrawledPageStore } from "../page-store.ts";
import type { Reading } from "./reading.ts";

/** Pages that each crawl asks although the sitemap calls them unchanged. A smaller site is always asked in full. */
const SPOT_CHECKS = 500;
/** No page goes unasked for longer. */
const MAX_TRUST_MS = 7 * 86_400_000;

const contentOf = ({ page, skip }: Reading) => `${page?.fingerprint} ${skip?.reason}`;

/** Believes a sitemap's `lastmod` once it has announced a real change, and until it misses one. */
export class LastmodTrust {
  readonly #store: CrawledPageStore;
  #checksPassed = 0;
  #hasMissed = false;
  #hasAnnounced = false;

  constructor(store: CrawledPageStore) {
    this.#store = store;
  }

  /** Whether this reading may stand without a request. */
  vouchesFor(reading: Reading, lastmod: string | undefined): boolean {
    const verdict = this.#store.state.lastmod;
    const isProven = verdict === "true" || (verdict === undefined && this.#hasAnnounced);
    const age = Date.now() - reading.askedAt;
    // A date with no time says nothing about a second change on that day.
    const isSettled = !!lastmod && (lastmod.includes("T") || reading.askedAt - Date.parse(lastmod) > 2 * 86_400_000);
    const isSame = isSettled && reading.lastmod === lastmod && !reading.heldSince && age < MAX_TRUST_MS;
    return isSame && isProven && !this.#hasMissed && this.#checksPassed >= SPOT_CHECKS;
  }

  learn(before: Reading | undefined, now: Reading): void {
    if (!before?.lastmod || !now.lastmod || now.skip?.reason === "failed") return;
    const hasChanged = contentOf(before) !== contentOf(now);
    if (before.lastmod !== now.lastmod) this.#hasAnnounced ||= hasChanged;
    else if (hasChanged) this.#hasMissed = true;
    else this.#checksPassed++;
  }

  /** After a crawl that was accepted: an outage says nothing about the sitemap. */
  conclude(): void {
    if (this.#hasMissed) this.#store.note({ lastmod: "false" });
    else if (this.#hasAnnounced) this.#store.note({ lastmod: "true" });
  }
}
