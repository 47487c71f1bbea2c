import { EventEmitter } from "node:events";
import { relative, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { messageOf } from "../../core/errors.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { isHiddenName } from "../http/folder-server.ts";
import type { CrawlProgress, CrawlReport } from "./crawl/report.ts";
import { readReport, removeOtherScopes, saveReport } from "./data-folder.ts";
import { indexInProcess } from "./index-process.ts";
import type { IndexJob } from "./index-site.ts";
import { openStoredSnapshot, pruneSnapshots } from "./store.ts";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;
/** A site generator writes many files; we wait until it pauses. */
const FOLDER_QUIET_MS = 300;

export interface IndexStatus {
  /** Present while a crawl runs. */
  progress?: CrawlProgress;
  /** Of the last crawl that finished. */
  report?: CrawlReport;
  /** Why the last crawl failed, if it did. */
  failure?: string;
}

interface IndexerEvents {
  /** Undefined: the settings changed, and the old snapshot may no longer be served. */
  snapshot: [snapshot: Snapshot | undefined];
  progress: [progress: CrawlProgress];
  done: [report: CrawlReport];
  failed: [cause: string, job: IndexJob];
}

/** Keeps a site's snapshot fresh: at start, on a timer, when its folder changes, and on request. */
export class Indexer extends EventEmitter<IndexerEvents> {
  readonly status: IndexStatus = {};
  readonly #makeJob: () => IndexJob;
  #served: { folder: string; snapshot?: Snapshot } | undefined;
  #running: { stop: AbortController; finished: Promise<void> } | undefined;
  #runAgain = false;
  #timer: NodeJS.Timeout | undefined;
  #retryMs = FIRST_RETRY_MS;
  #watcher: FSWatcher | undefined;
  #isClosed = false;

  /** `makeJob` is asked before each crawl, so that it can follow the config. */
  constructor(makeJob: () => IndexJob) {
    super();
    this.#makeJob = makeJob;
  }

  /** Serves the stored snapshot, if there is one, and starts a crawl in the background. */
  async start(): Promise<void> {
    const { out, folder } = this.#makeJob();
    try {
      this.#serve(out, await openStoredSnapshot(out));
      this.status.report = readReport(out);
    } catch {
      // The crawl below replaces what cannot be read.
    }
    if (folder) this.#watch(folder, out);
    this.refresh();
  }

  /** Crawls now, or right after the crawl that is running. */
  refresh(): void {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    const job = this.#makeJob();
    if (this.#served?.folder !== job.out) {
      this.#running?.stop.abort();
      this.#serve(job.out, undefined);
    }
    this.#runAgain = !!this.#running;
    if (this.#running) return;
    const stop = new AbortController();
    const finished = this.#run(job, stop.signal).then((nextInMs) => {
      this.#running = undefined;
      this.status.progress = undefined;
      if (this.#runAgain) this.refresh();
      else if (nextInMs > 0 && !this.#isClosed) this.#timer = setTimeout(() => this.refresh(), nextInMs).unref();
    });
    this.#running = { stop, finished };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#running?.stop.abort();
    await Promise.all([this.#watcher?.close(), this.#running?.finished]);
  }

  /** Returns the time until the next crawl. */
  async #run(job: IndexJob, signal: AbortSignal): Promise<number> {
    const previous = this.#served?.snapshot;
    this.status.progress = { fetched: 0, queued: 0, indexed: 0 };
    try {
      const { meta, report } = await indexInProcess({ job, inBackground: !!previous }, signal, (progress) => {
        this.status.progress = progress;
        this.emit("progress", progress);
      });
      await saveReport(job.out, report);
      const snapshot = meta.id === previous?.meta.id ? previous : await openStoredSnapshot(job.out);
      signal.throwIfAborted();
      Object.assign(this.status, { report, failure: undefined, progress: undefined });
      this.#serve(job.out, snapshot);
      this.emit("done", report);
      // Calls in flight still read the previous one.
      await pruneSnapshots(job.out, [meta.id, previous?.meta.id]);
      removeOtherScopes(job.out);
      this.#retryMs = FIRST_RETRY_MS;
      return job.config.crawl.refreshMinutes * 60_000;
    } catch (error) {
      if (signal.aborted) return 0;
      const cause = messageOf(error);
      if (cause !== this.status.failure) this.emit("failed", cause, job);
      this.status.failure = cause;
      this.#retryMs = Math.min(this.#retryMs * 1.5, LONGEST_RETRY_MS);
      return this.#retryMs;
    }
  }

  #serve(folder: string, snapshot: Snapshot | undefined): void {
    const hasChanged = snapshot !== this.#served?.snapshot;
    this.#served = { folder, snapshot };
    if (hasChanged) this.emit("snapshot", snapshot);
  }

  #watch(folder: string, out: string): void {
    const isIgnored = (path: string, isFile: boolean) =>
      relative(folder, path)
        .split(sep)
        .some((name) => isHiddenName(name) || name === "node_modules") ||
      (isFile && !/\.(x?html?|txt|m?js)$/i.test(path)) ||
      // Our own data, if the owner keeps it in the folder.
      !relative(`${out}/..`, path).startsWith("..");
    let quiet: NodeJS.Timeout | undefined;
    this.#watcher = watch(folder, { ignoreInitial: true, ignored: (path, stats) => isIgnored(path, !!stats?.isFile()) })
      .on("all", () => {
        clearTimeout(quiet);
        quiet = setTimeout(() => this.refresh(), FOLDER_QUIET_MS).unref();
      })
      // Past the system's limit on watches, the timer still refreshes.
      .on("error", () => {});
  }
}
