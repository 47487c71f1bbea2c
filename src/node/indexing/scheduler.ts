import { EventEmitter } from "node:events";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { FSWatcher } from "chokidar";
import pLimit from "p-limit";
import { messageOf } from "../../core/errors.ts";
import { plural } from "../../core/plural.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { JobError, SiteError } from "../errors.ts";
import type { CrawlProgress, CrawlReport } from "./crawl/report.ts";
import type { Refreshed, RereadRequest } from "./crawl/reread.ts";
import { readReport, removeOtherScopes, reportStamp } from "./data-folder.ts";
import type { StoredSiteToIndex } from "./index-messages.ts";
import type { CrawlResult } from "./index-site.ts";
import { Notices } from "./notices.ts";
import type { Published } from "./publisher.ts";
import { amend, openStoredSnapshot, type StoredAmendment } from "./snapshot-folder.ts";
import { ProcessSupervisor } from "./supervisor.ts";
import { watchFolder } from "./watch-folder.ts";

/** The first wait and the longest. Each is half as long again as the one before. */
const AFTER_FAILURE_MS = { first: 1500, most: 300_000 };
const WHILE_HOLDING_MS = { first: 10_000, most: 1_800_000 };
/** Pages that were never indexed are in no hurry, nor are those that a resumed crawl did not ask again. */
const AFTER_GAPS_MS = 600_000;
/** A retry waits at least this many times as long as the crawl took. */
const REST_PER_CRAWL = 2;
/** Another server may publish to the same folder. */
const FOLLOW_EVERY_MS = 1000;

export interface IndexStatus {
  /** Present while a crawl runs. */
  progress?: CrawlProgress;
  /** Of the last crawl that finished. */
  report?: CrawlReport;
  /** Why the last crawl failed, or kept older text. */
  failure?: string;
  /** The last crawl failed as a whole, so all text is the earlier crawl's. */
  hasFailedWhole?: boolean;
  /** The rules have changed, and the last crawl is being published under them. */
  isRebuilding?: boolean;
}

interface IndexSchedulerEvents {
  /** Undefined: the settings changed, and the old snapshot may no longer be served. */
  snapshot: [snapshot: Snapshot | undefined];
  progress: [progress: CrawlProgress];
  /** A damaged database has been removed. */
  lostStore: [file: string];
  done: [report: CrawlReport];
  failed: [failure: { cause: string; job: StoredSiteToIndex; isSiteFault: boolean; isNew: boolean }];
}

/** Decides when a site is indexed: at start, on a timer, when its folder changes, on request, and on a hint. */
export class IndexScheduler extends EventEmitter<IndexSchedulerEvents> {
  readonly status: IndexStatus = {};
  readonly notices = new Notices(async (paths) => {
    const results = (await this.#reread({ paths, isPushed: false })) ?? [];
    return results.flatMap(({ path, status }) => (status === "indexed" || status === "removed" ? path : []));
  });
  readonly #makeJob: () => StoredSiteToIndex;
  readonly #process: ProcessSupervisor;
  /** What is served changes in the order of the events that change it. */
  readonly #inTurn = pLimit(1);
  #job: StoredSiteToIndex;
  #snapshot: Snapshot | undefined;
  #amendment: StoredAmendment | undefined;
  #rereads = 0;
  #reportStamp: string | undefined;
  #isCrawling = false;
  #crawlAgain = false;
  #retries = 0;
  #timer: NodeJS.Timeout | undefined;
  #following: NodeJS.Timeout | undefined;
  #watcher: FSWatcher | undefined;
  #isClosed = false;

  /** `makeJob` is asked before each crawl, so that it can follow the config. */
  constructor(makeJob: () => StoredSiteToIndex) {
    super();
    this.#makeJob = makeJob;
    this.#job = makeJob();
    this.#process = new ProcessSupervisor(
      () => ({ job: this.#job, inBackground: !!this.#snapshot && !this.#snapshot.meta.partial }),
      {
        published: (published) => void this.#load(published),
        amended: (amendment) => this.#amend(amendment),
        damaged: (file) => {
          this.emit("lostStore", file);
          if (!this.#isCrawling) this.refresh();
        },
        progress: (progress) => {
          this.status.progress = progress;
          this.emit("progress", progress);
        },
      },
    );
  }

  /** Serves the stored snapshot, if there is one, and starts a crawl in the background. */
  async start(): Promise<void> {
    await this.#load();
    if (this.#isClosed) return;
    const { out, folder } = this.#job;
    if (folder) this.#watcher = watchFolder(folder, dirname(out), () => this.refresh());
    this.#following = setInterval(() => this.#load(), FOLLOW_EVERY_MS).unref();
    void this.#crawl({ mayYield: true, rebuildsFirst: !this.#snapshot });
  }

  /** Crawls now, or right after the crawl that is running. */
  refresh(): void {
    if (this.#isClosed) return;
    const [before, job] = [this.#job, this.#makeJob()];
    this.#job = job;
    const hasMoved = job.out !== before.out;
    if (hasMoved) {
      this.status.isRebuilding = !!this.#snapshot && job.pages === before.pages;
      this.status.report = this.#amendment = undefined;
      this.#serve(undefined);
    }
    if (job.config !== before.config) this.#process.restart();
    if (!this.#isCrawling) void this.#crawl({ rebuildsFirst: hasMoved });
    else if (hasMoved) void this.#rebuild();
    else this.#crawlAgain = true;
  }

  /** The folder that snapshots are published in. */
  get folder(): string {
    return this.#job.out;
  }

  /** Makes the snapshot again from the stored pages, or else from the site. */
  async repair(): Promise<void> {
    if (!(await this.#rebuild()) && !this.#isCrawling) this.refresh();
  }

  /** Reads these pages again now, and resolves once the result is served. */
  async push(paths: string[]): Promise<Refreshed[]> {
    const results = await this.#reread({ paths, isPushed: true });
    if (results) return results;
    this.refresh();
    throw new JobError("No crawl has finished yet. One is under way, and reads these pages.");
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    clearInterval(this.#following);
    await Promise.all([this.#watcher?.close(), this.#process.close()]);
  }

  async #reread(request: RereadRequest): Promise<Refreshed[] | undefined> {
    this.#rereads++;
    try {
      return await this.#process.run({ do: "reread", ...request });
    } finally {
      // The snapshot now holds all that was read.
      if (--this.#rereads === 0 && this.#amendment) this.#amend(undefined);
      await this.#inTurn(() => {});
    }
  }

  #amend(amendment: StoredAmendment | undefined): void {
    this.#amendment = amendment;
    void this.#inTurn(() => this.#serve(this.#snapshot && amend(this.#snapshot, this.#amendment)));
  }

  async #rebuild(): Promise<boolean> {
    // What makes it fail will make the crawl fail, and is reported then.
    const isBuilt = await this.#process.run({ do: "rebuild" }).catch(() => false);
    await this.#inTurn(() => {});
    this.status.isRebuilding = false;
    return isBuilt;
  }

  async #crawl({ mayYield = false, rebuildsFirst = false }): Promise<void> {
    clearTimeout(this.#timer);
    this.#isCrawling = true;
    this.status.progress = { fetched: 0, queued: 0, indexed: 0 };
    const startedAt = Date.now();
    let nextInMs: number;
    try {
      const [, result] = await Promise.all([
        rebuildsFirst && this.#rebuild(),
        this.#process.run({ do: "crawl", mayYield }),
      ]);
      await this.#load();
      nextInMs = this.#conclude(result);
    } catch (error) {
      if (this.#isClosed) return;
      const cause = messageOf(error);
      this.emit("failed", {
        cause,
        job: this.#job,
        isSiteFault: error instanceof SiteError,
        isNew: cause !== this.status.failure,
      });
      Object.assign(this.status, { failure: cause, hasFailedWhole: true });
      nextInMs = this.#backOff(AFTER_FAILURE_MS);
    }
    this.status.progress = undefined;
    this.#isCrawling = false;
    if (this.#crawlAgain) {
      this.#crawlAgain = false;
      return this.refresh();
    }
    if (this.status.failure)
      nextInMs = Math.max(nextInMs, Math.min((Date.now() - startedAt) * REST_PER_CRAWL, WHILE_HOLDING_MS.most));
    if (nextInMs < Infinity && !this.#isClosed) this.#wait(nextInMs);
  }

  #wait(ms: number): void {
    const finishedAt = this.status.report?.finishedAt;
    this.#timer = setTimeout(() => {
      // Another server that shares the data folder has crawled meanwhile.
      if (!this.status.failure && this.status.report?.finishedAt !== finishedAt) return this.#wait(ms);
      this.#job = this.#makeJob();
      void this.#crawl({ mayYield: true });
    }, ms).unref();
  }

  /** Returns the time until the next crawl. */
  #conclude(result: CrawlResult | undefined): number {
    const { config, out, pages } = this.#job;
    const report = result?.report ?? this.status.report;
    const held = report?.held?.length;
    const holding = held ? `${plural(held, "page")} failed, such as ${report?.held?.[0]}` : "a sitemap failed";
    Object.assign(this.status, {
      progress: undefined,
      hasFailedWhole: undefined,
      failure: result?.isHolding ? `${holding}; the last good text stays` : undefined,
    });
    if (report) this.emit("done", report);
    for (const folder of [out, pages]) removeOtherScopes(folder);

    const regular = config.crawl.refreshMinutes * 60_000 || Infinity;
    if (result?.isHolding) return Math.min(regular, this.#backOff(WHILE_HOLDING_MS));
    const hasGaps = result?.hasResumed || report?.skipped.some(({ reason }) => reason === "failed");
    if (hasGaps) return Math.min(regular, this.#backOff({ first: AFTER_GAPS_MS, most: 12 * AFTER_GAPS_MS }));
    this.#retries = 0;
    return regular;
  }

  #backOff({ first, most }: { first: number; most: number }): number {
    return Math.min(first * 1.5 ** this.#retries++, most);
  }

  /** Serves what the folder holds now. */
  #load(published?: Published): Promise<void> {
    return this.#inTurn(async () => {
      const { out } = this.#job;
      // The next crawl replaces what cannot be read.
      const snapshot = await openStoredSnapshot(out).catch(() => undefined);
      if (out !== this.#job.out || !snapshot) return;
      const isNew = !isDeepStrictEqual(snapshot.meta, this.#snapshot?.meta);
      const stamp = reportStamp(out);
      if (published || stamp !== this.#reportStamp) {
        const report = published?.report ?? readReport(out);
        const known = this.notices.validators;
        this.notices.validators =
          published?.validators ?? new Map(report?.indexed.map((path) => [path, known.get(path)]));
        this.status.report = report;
        this.#reportStamp = stamp;
      }
      if (isNew) this.#serve(amend(snapshot, this.#amendment));
    });
  }

  #serve(snapshot: Snapshot | undefined): void {
    if (snapshot === this.#snapshot) return;
    this.#snapshot = snapshot;
    this.emit("snapshot", snapshot);
  }
}
