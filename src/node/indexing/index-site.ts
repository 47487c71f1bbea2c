import { join } from "node:path";
import pLimit from "p-limit";
import type { SnapshotMeta } from "../../core/snapshot.ts";
import { SiteError } from "../errors.ts";
import { linksBypassProxy } from "../proxy/host-mistakes.ts";
import { SiteClient } from "./crawl/client.ts";
import { type Connection, type Crawled, crawl } from "./crawl/crawl.ts";
import { HOLD_MS } from "./crawl/judge.ts";
import { Pace } from "./crawl/pace.ts";
import { PageReader } from "./crawl/page-reader.ts";
import type { Renderer } from "./crawl/render.ts";
import type { CrawlProgress, CrawlReport } from "./crawl/report.ts";
import { type Refreshed, type RereadRequest, reread } from "./crawl/reread.ts";
import { fetchRobots } from "./crawl/robots.ts";
import { codeVersion, converterOf, rulesOf, type SiteToIndex } from "./job.ts";
import { openKeyValueStore } from "./key-value-store.ts";
import { CrawledPageStore } from "./page-store.ts";
import { publishedIn, publishedInSnapshot, restorePage } from "./published.ts";
import { type Published, Publisher } from "./publisher.ts";
import { RightOfWay } from "./right-of-way.ts";
import { openStoredSnapshot, type StoredAmendment } from "./snapshot-folder.ts";

const PAGES_FILE = "pages.sqlite";
const FIRST_PARTIAL_MS = 3000;
/** Partial snapshots take at most a tenth of a crawl's time. */
const PARTIAL_PAUSE = { leastMs: 10_000, timesLastBuild: 10 };

export interface RunEvents {
  progress?(progress: CrawlProgress): void;
  /** With it, a first crawl also publishes partial snapshots. */
  published?(published: Published): void | Promise<void>;
  /** With it, pages that are read singly are served ahead of the snapshot that holds them. */
  amended?(amendment: StoredAmendment): void;
  converting?(path?: string): void;
}

export interface CrawlResult {
  meta: SnapshotMeta;
  report: CrawlReport;
  /** Some of what is published is older than this crawl. */
  isHolding: boolean;
  hasResumed: boolean;
}

/** Does the work, with a site's stored pages: it crawls, reads single pages again, and publishes. */
export class SiteIndexer {
  readonly #job: SiteToIndex;
  readonly #events: RunEvents;
  readonly #store: CrawledPageStore;
  readonly #client: SiteClient;
  readonly #version: string;
  readonly #publisher: Publisher;
  readonly #inTurn = pLimit(1);
  readonly #amendingInTurn = pLimit(1);
  readonly #rightOfWay = new RightOfWay();
  readonly #pace = new Pace();
  /** The paths that have changed since the last snapshot was begun, and those that it is being built with. */
  #unbuilt: Set<string>;
  #building = new Set<string>();
  #renderer: Promise<Renderer> | undefined;
  #isCrawling = false;

  constructor(job: SiteToIndex, events: RunEvents = {}) {
    this.#job = job;
    this.#events = events;
    this.#store = new CrawledPageStore(openKeyValueStore(job.pages && join(job.pages, PAGES_FILE)));
    this.#unbuilt = new Set(this.#store.state.unpublished);
    this.#client = new SiteClient(job.address);
    this.#version = codeVersion(job);
    this.#publisher = new Publisher(
      { job, client: this.#client, store: this.#store, version: this.#version, giveWay: this.#rightOfWay.giveWay },
      events.published,
    );
  }

  /** If it fails, the last good pages stay published. */
  async crawl(): Promise<CrawlResult> {
    const [job, store, startedAt] = [this.#job, this.#store, Date.now()];
    const isForced = job.isForced || startedAt - (store.state.outageSince ?? startedAt) > HOLD_MS;
    const publishedBefore = publishedIn(store).size;
    let crawled: Crawled;
    this.#isCrawling = true;
    try {
      const onProgress = await this.#progressHandler(startedAt);
      crawled = await crawl(await this.#connect(!isForced && !job.folder), job, onProgress);
    } catch (error) {
      if (error instanceof SiteError) await this.#inTurn(() => this.#endInOutage(isForced, publishedBefore));
      throw error;
    } finally {
      this.#isCrawling = false;
    }
    return this.#inTurn(async () => {
      const { readings, isHoldingLists, hasResumed } = crawled;
      // What was read singly meanwhile may be newer.
      for (const [path, reading] of store.accepted) {
        if (reading.askedAt > (readings.get(path)?.askedAt ?? startedAt)) readings.set(path, reading);
      }
      store.acceptAll(readings);
      store.values.set("state", "skipped", crawled.skipped);
      const { proxy } = job;
      if (proxy && crawled.origins.has(proxy.upstream))
        this.#publisher.warn(linksBypassProxy(proxy.upstream, proxy.publicOrigin));
      const { meta, report } = await this.#publishWhole(startedAt);
      // A page that is being read has text that no reading names yet.
      if (!this.#rightOfWay.isTaken) store.sweep();
      return { meta, report, hasResumed, isHolding: isHoldingLists || !!report.held };
    });
  }

  /** Undefined where there is no crawl to build on. */
  async reread(request: RereadRequest): Promise<Refreshed[] | undefined> {
    const store = this.#store;
    const snapshot = store.state.crawledAt ? undefined : await openStoredSnapshot(this.#job.out).catch(() => undefined);
    if (!store.state.crawledAt && (!this.#isCrawling || (snapshot && !snapshot.meta.partial))) return undefined;
    const results = await this.#rightOfWay.take(this.#readAhead(request));
    // One build serves all the pushes that came while it waited its turn.
    await this.#inTurn(async () => {
      if (this.#unbuilt.size > 0) await (store.state.crawledAt ? this.#publishWhole() : this.#publisher.partial());
    });
    return results;
  }

  async #readAhead(request: RereadRequest): Promise<Refreshed[]> {
    const [store, { amended }] = [this.#store, this.#events];
    const connection = await this.#connect(true);
    const { readings, results, changed } = await reread(connection, request, this.#job.config.crawl.concurrency);
    for (const [path, reading] of readings) {
      store.accept(path, reading);
      if (!store.state.crawledAt || store.staged.has(path)) store.stage(path, reading);
    }
    for (const path of changed) this.#unbuilt.add(path);
    this.#noteUnpublished();
    if (changed.length === 0 || !amended || !store.state.crawledAt) return results;
    await this.#amendingInTurn(async () => {
      const amendment = await this.#publisher.amend(new Set(store.state.unpublished));
      if (amendment) amended(amendment);
    });
    return results;
  }

  async #publishWhole(startedAt?: number): Promise<Required<Published>> {
    [this.#building, this.#unbuilt] = [this.#unbuilt, new Set()];
    try {
      const published = await this.#publisher.whole(startedAt);
      this.#building.clear();
      this.#noteUnpublished();
      return published;
    } finally {
      for (const path of this.#building) this.#unbuilt.add(path);
    }
  }

  #noteUnpublished(): void {
    this.#store.note({ unpublished: [...this.#building, ...this.#unbuilt] });
    this.#store.values.commit();
  }

  /** Publishes the last crawl under the present rules, and asks the site nothing. False if there is none. */
  rebuild(): Promise<boolean> {
    return this.#inTurn(async () => !!this.#store.state.crawledAt && !!(await this.#publishWhole()));
  }

  async close(): Promise<void> {
    await Promise.all([this.#client.close(), this.#renderer?.then((renderer) => renderer.close()).catch(() => {})]);
    this.#store.values.close();
  }

  async #connect(isJudged: boolean): Promise<Connection> {
    const [job, client, store, pace] = [this.#job, this.#client, this.#store, this.#pace];
    const { config, avoided } = job;
    const rules = rulesOf(job, await fetchRobots(client, config.crawl.obeyRobots, pace));
    if (config.crawl.render)
      this.#renderer ??= import("./crawl/render.ts").then(({ Renderer }) => Renderer.launch(client, rules.access));
    const reader = new PageReader({
      ...{ config, client, pace, store, avoided, rules },
      isFilesOnly: !!job.folder && !config.crawl.render,
      converter: converterOf(job, this.#version),
      renderer: await this.#renderer,
      upstream: job.proxy?.upstream,
      onConvert: this.#events.converting,
      warn: this.#publisher.warn,
    });
    const snapshot = store.state.crawledAt ? undefined : await openStoredSnapshot(job.out).catch(() => undefined);
    const standsIn = snapshot && !snapshot.meta.partial;
    const indexed = !isJudged ? new Map() : standsIn ? await publishedInSnapshot(snapshot) : publishedIn(store);
    const restore: Connection["restore"] = (path, reading) => restorePage(snapshot, store, path, reading);
    return { client, pace, store, rules, reader, indexed, restore };
  }

  async #progressHandler(startedAt: number): Promise<(progress: CrawlProgress) => void> {
    const { progress: tell, published } = this.#events;
    const served = (await openStoredSnapshot(this.#job.out).catch(() => undefined))?.meta;
    const isFirst = published && !this.#store.state.crawledAt && (!served || served.partial);
    let dueAt = isFirst ? startedAt + FIRST_PARTIAL_MS : Infinity;
    let pageCount = served?.pageCount ?? 0;
    return (progress) => {
      tell?.(progress);
      if (Date.now() < dueAt || progress.indexed <= pageCount) return;
      const begunAt = Date.now();
      [dueAt, pageCount] = [Infinity, progress.indexed];
      // What makes it fail will make the whole snapshot fail, and is reported then.
      this.#inTurn(() => this.#publisher.partial())
        .catch(() => {})
        .then(() => {
          dueAt = Date.now() + Math.max(PARTIAL_PAUSE.leastMs, (Date.now() - begunAt) * PARTIAL_PAUSE.timesLastBuild);
        });
    };
  }

  async #endInOutage(isForced: boolean, publishedBefore: number): Promise<void> {
    const store = this.#store;
    const { outageSince = Date.now(), crawledAt } = store.state;
    if (isForced && crawledAt) store.acceptAll(new Map());
    // A first crawl has nothing to hold, and resumes.
    if (crawledAt) store.note({ outageSince, crawledAt });
    store.values.commit();
    if (crawledAt && this.#events.published && publishedIn(store).size < publishedBefore) await this.#publishWhole();
  }
}

/** Crawls a site in this process, and publishes its snapshot. */
export async function indexSite(job: SiteToIndex, progress?: RunEvents["progress"]): Promise<CrawlResult> {
  const run = new SiteIndexer(job, { progress });
  try {
    return await run.crawl();
  } finally {
    await run.close();
  }
}
