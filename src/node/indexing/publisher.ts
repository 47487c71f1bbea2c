import { plural } from "../../core/plural.ts";
import type { SnapshotMeta } from "../../core/snapshot.ts";
import { obstacleTo } from "./crawl/frontier.ts";
import { pageSetOf } from "./crawl/page-set.ts";
import type { Reading } from "./crawl/reading.ts";
import { type CrawlReport, REPORT_VERSION, type Skip } from "./crawl/report.ts";
import { warningsAbout } from "./crawl/warnings.ts";
import { rulesOf } from "./job.ts";
import type { StoredAmendment } from "./snapshot-folder.ts";
import { writeAmendment } from "./write-amendment.ts";
import { type Build, writeSnapshot } from "./write-snapshot.ts";

const MAX_WARNINGS = 20;

export interface Published {
  meta: SnapshotMeta;
  /** Absent for a partial snapshot. */
  report?: CrawlReport;
  /** For each page, what would show a visitor's answer to be unchanged. */
  validators: Map<string, string | undefined>;
}

type StoredSite = Pick<Build, "job" | "client" | "store" | "version" | "giveWay">;
type OnPublished = (published: Published) => void | Promise<void>;

/** Turns a store's readings into a snapshot and a report. */
export class Publisher {
  readonly #site: StoredSite;
  readonly #onPublished: OnPublished | undefined;
  readonly #warnings = new Set<string>();

  constructor(site: StoredSite, onPublished?: OnPublished) {
    this.#site = site;
    this.#onPublished = onPublished;
  }

  readonly warn = (message: string): void => void (this.#warnings.size < MAX_WARNINGS && this.#warnings.add(message));

  /** The readings that the present rules allow, and why the others are left out. */
  #allowed(readings: Map<string, Reading>) {
    const rules = rulesOf(this.#site.job);
    const skipped = new Map<string, Skip>();
    const allowed = [...readings].filter(([path, reading]) => {
      const skip = obstacleTo(path, rules, !!this.#site.job.folder);
      if (skip ?? reading.skip) skipped.set(path, skip ?? (reading.skip as Skip));
      return !skip;
    });
    return { site: pageSetOf(allowed), skipped };
  }

  amend(changed: Set<string>): Promise<StoredAmendment | undefined> {
    const { job, store } = this.#site;
    return writeAmendment(job, store, this.#allowed(store.accepted).site, changed);
  }

  async partial(): Promise<void> {
    const { site } = this.#allowed(this.#site.store.staged);
    const meta = await this.#write(site, { isPartial: true, isAfterCrawl: false });
    await this.#onPublished?.({ meta, validators: new Map() });
  }

  /** `startedAt` is given after a crawl. */
  async whole(startedAt?: number): Promise<Required<Published>> {
    const { accepted, values, state } = this.#site.store;
    const { site, skipped: read } = this.#allowed(accepted);
    const meta = await this.#write(site, { isPartial: false, isAfterCrawl: startedAt !== undefined });

    const indexed = site.pages.map(({ path }) => path);
    const skips = new Map([
      ...[...(values.get<Map<string, Skip>>("state", "skipped") ?? [])].filter(([path]) => !accepted.has(path)),
      ...read,
    ]);
    for (const [path, other] of site.duplicates)
      skips.set(path, { reason: "duplicate", detail: site.aliases.get(path) ?? other });
    const skipped = [...skips].map(([path, skip]) => ({ path, ...skip }));
    const held = indexed.filter((path) => accepted.get(path)?.heldSince);
    const report: CrawlReport = {
      version: REPORT_VERSION,
      finishedAt: new Date(startedAt ? Date.now() : (state.crawledAt ?? 0)).toISOString(),
      seconds: startedAt ? (Date.now() - startedAt) / 1000 : 0,
      indexed,
      skipped,
      ...(held.length > 0 && { held }),
      warnings: [
        ...this.#warnings,
        ...warningsAbout(skipped, indexed.length, this.#site.job.root ?? this.#site.job.base),
      ],
    };
    if (held.length > 0)
      report.warnings.push(
        `${plural(held.length, "indexed page")} failed, such as ${held[0]}. The last good text stays published.`,
      );
    const validatorOf = (reading?: Reading) => reading?.etag ?? reading?.lastModified;
    const published = {
      meta,
      report,
      validators: new Map(indexed.map((path) => [path, validatorOf(accepted.get(path))])),
    };
    await this.#onPublished?.(published);
    return published;
  }

  #write(site: ReturnType<typeof pageSetOf>, kind: { isPartial: boolean; isAfterCrawl: boolean }) {
    return writeSnapshot({ ...this.#site, site, ...kind, warn: this.warn });
  }
}
