import { EventEmitter, once } from "node:events";
import { meaningOf } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { NOT_INDEXED, type Snapshot } from "../../core/snapshot.ts";
import type { PlannedTool } from "../../core/tool.ts";
import type { PlainHeaders } from "../../edge/headers.ts";
import { type EdgeHost, oncePerTopic, type SiteState } from "../../edge/host.ts";
import { UntaggedPages } from "../../edge/inject/untagged-pages.ts";
import type { MarkdownJob, MarkdownResult } from "../../edge/markdown/convert.ts";
import { type Hosting, plan } from "../../edge/plan.ts";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import { readBinary } from "../binaries.ts";
import { decodeStream } from "../http/codings.ts";
import type { Indexer } from "../indexing/indexer.ts";
import { placeOf } from "../indexing/store.ts";
import type { Log } from "../log.ts";
import { MeaningProcess } from "../meaning/process.ts";
import { MarkdownPool } from "./markdown-pool.ts";
import { ToolPool } from "./tool-pool.ts";
import type { ToolSite } from "./tool-worker.ts";

/** A small site is indexed within this time, so its first call gets an answer instead of "not ready". */
const FIRST_SNAPSHOT_WAIT_MS = 8000;
/** After a new `exclude`, calls wait for the snapshot that obeys it. */
const REBUILD_WAIT_MS = 45_000;
/** On a site this small a call takes less time than handing it to a thread. */
const MAX_INLINE_PAGES = 20;

/** A site as a Node process serves it: its current config and snapshot, and the edge's view of the platform. */
export class LiveSite extends EventEmitter<{ change: []; close: []; crawlFailed: [] }> implements EdgeHost {
  /** Absent where the snapshot comes ready-made. */
  indexer: Indexer | undefined;
  /** Of a ready-made snapshot. */
  indexedAt: string | undefined;
  /** Present where snapshots are made here, and so may be given vectors. */
  vectorsCache: string | undefined;
  readonly meaning: MeaningProcess;
  readonly decode = decodeStream;
  readonly readBinary = readBinary;
  readonly warnOnce = oncePerTopic((message) => this.#log.warn(message));
  readonly untagged = new UntaggedPages();
  readonly count: Hosting["count"];
  readonly #log: Log;
  readonly #hosting: Hosting;
  readonly #markdown = new MarkdownPool();
  readonly #tools = new ToolPool();
  #toolSite: string | undefined;
  #state: SiteState;
  #isClosed = false;

  constructor(config: Config, log: Log, hosting: Hosting = { server: true }) {
    super();
    // Every call that waits for the first snapshot listens.
    this.setMaxListeners(0);
    this.#log = log;
    this.#hosting = hosting;
    this.meaning = new MeaningProcess(log);
    this.count = hosting.count;
    this.#state = { plan: plan(config, undefined, hosting) };
  }

  get config(): Config {
    return this.#state.plan.config;
  }

  state(): SiteState {
    return this.#state;
  }

  /** Throws, and changes nothing, if the config cannot be planned. */
  setConfig(config: Config): void {
    this.#set(config, this.#state.snapshot);
  }

  setSnapshot(snapshot: Snapshot | undefined): void {
    try {
      this.#set(this.config, snapshot);
    } catch (error) {
      this.#log.warn(`The new index is not served: ${messageOf(error)}`);
    }
  }

  #set(config: Config, snapshot: Snapshot | undefined): void {
    this.#state = { plan: plan(config, snapshot?.meta, this.#hosting), snapshot };
    const place = snapshot && placeOf(snapshot);
    const site: ToolSite | undefined = place && { config, base: this.#state.plan.base, ...place };
    this.#toolSite = site && site.meta.pageCount > MAX_INLINE_PAGES ? JSON.stringify(site) : undefined;
    if (!this.#isClosed) {
      if (this.#toolSite) this.#tools.start();
      const [setting, cacheFile] = [meaningOf(config), this.vectorsCache];
      this.meaning.follow(
        setting && { setting, cacheFile, site: cacheFile && site ? { ...site, amendment: undefined } : undefined },
      );
    }
    this.emit("change");
  }

  async firstSnapshot(): Promise<Snapshot | undefined> {
    const { progress, isRebuilding } = this.indexer?.status ?? {};
    const signal = AbortSignal.timeout(isRebuilding ? REBUILD_WAIT_MS : FIRST_SNAPSHOT_WAIT_MS);
    while (!this.#state.snapshot && progress && !signal.aborted) await once(this, "change", { signal }).catch(() => {});
    return this.#state.snapshot;
  }

  indexedWhen(): string | undefined {
    return this.indexer ? this.indexer.status.report?.finishedAt : this.indexedAt;
  }

  whyNotReady(): string {
    const { progress, failure } = this.indexer?.status ?? {};
    if (failure) return "The site has no index yet, since its crawl is failing. Read its pages directly.";
    return progress?.fetched
      ? `The site is still being indexed: ${progress.fetched} addresses are read, and ${progress.queued} to go. Try again shortly.`
      : NOT_INDEXED;
  }

  callApart({ plan: asked, snapshot, origin }: SiteState & { origin: string }, tool: PlannedTool, input: unknown) {
    const site = asked === this.#state.plan && snapshot === this.#state.snapshot ? this.#toolSite : undefined;
    if (!site) return undefined;
    const job = { site, tool: tool.name, input, origin, indexedAt: this.indexedWhen(), model: this.model() };
    return this.#tools.call(job, this.warnOnce);
  }

  model(): Endpoint | undefined {
    return this.meaning.endpoint;
  }

  sawAnswer(url: URL, status: number, headers: PlainHeaders): void {
    this.indexer?.notices.see(url, status, headers);
  }

  convert(job: MarkdownJob): Promise<MarkdownResult> {
    return this.#markdown.convert(job);
  }

  health(): Record<string, unknown> {
    if (!this.indexer) return { indexing: false, indexedAt: this.indexedAt };
    const { progress, failure } = this.indexer.status;
    const crawl = failure ? "failing" : progress ? "running" : "ok";
    return { indexing: !!progress, indexedAt: this.indexedWhen(), crawl, progress };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.emit("close");
    this.meaning.follow();
    await Promise.all([this.indexer?.close(), this.#markdown.close(), this.#tools.close()]);
  }
}
