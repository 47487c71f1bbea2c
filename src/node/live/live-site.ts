import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { meaningOf } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { toFailure } from "../../core/invoke.ts";
import { NOT_INDEXED, type Snapshot } from "../../core/snapshot.ts";
import type { PlainHeaders } from "../../edge/headers.ts";
import { type EdgeHost, oncePerTopic, type SiteCall, type SiteState, type ToolCall } from "../../edge/host.ts";
import { UntaggedPages } from "../../edge/inject/untagged-pages.ts";
import type { MarkdownJob, MarkdownResult } from "../../edge/markdown/convert.ts";
import type { McpAnswer, McpRequest } from "../../edge/mcp/exchange.ts";
import { type Hosting, type Plan, plan } from "../../edge/plan.ts";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import { VECTORS_FOLDER } from "../../site/meaning/vectors.ts";
import { readBinary } from "../binaries.ts";
import { decodeStream } from "../http/codings.ts";
import { damagedFiles } from "../indexing/damage.ts";
import type { IndexScheduler } from "../indexing/scheduler.ts";
import { placeOf } from "../indexing/snapshot-folder.ts";
import type { Log } from "../log.ts";
import { MeaningProcess } from "../meaning/process.ts";
import { DamageWatch } from "./damage-watch.ts";
import { WorkQueue } from "./work-queue.ts";
import type { ToolJob, ToolSite } from "./worker.ts";

/** A small site is indexed within this time, so its first call gets an answer instead of "not ready". */
const FIRST_SNAPSHOT_WAIT_MS = 8000;
/** After a new `exclude`, calls wait for the snapshot that obeys it. */
const REBUILD_WAIT_MS = 45_000;

/** A site as a Node process serves it: its current config and snapshot, and the edge's view of the platform. */
export class LiveSite extends EventEmitter<{ change: []; close: []; crawlFailed: [] }> implements EdgeHost {
  /** Absent where the snapshot comes ready-made. */
  scheduler: IndexScheduler | undefined;
  /** Of a ready-made snapshot. */
  indexedAt: string | undefined;
  /** Present where snapshots are made here, and so may be given vectors. */
  vectorsCache: string | undefined;
  answerRecorder: EdgeHost["answerRecorder"];
  readonly meaning: MeaningProcess;
  readonly decode = decodeStream;
  readonly readBinary = readBinary;
  readonly warnOnce = oncePerTopic((message) => this.#log.warn(message));
  readonly untagged = new UntaggedPages();
  readonly count: Hosting["count"];
  readonly #log: Log;
  readonly #hosting: Hosting;
  readonly #work = new WorkQueue();
  readonly #toolSites = new WeakMap<Plan, { snapshot?: Snapshot; json: string }>();
  #damage: DamageWatch | undefined;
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
    if (!this.#isClosed) {
      const [setting, cacheFile, place] = [meaningOf(config), this.vectorsCache, snapshot && placeOf(snapshot)];
      const site = place && { config, base: this.#state.plan.base, folder: place.folder, meta: place.meta };
      this.meaning.follow(setting && { setting, cacheFile, site: cacheFile ? site : undefined });
    }
    this.emit("change");
  }

  async firstSnapshot(): Promise<Snapshot | undefined> {
    const { progress, isRebuilding } = this.scheduler?.status ?? {};
    const signal = AbortSignal.timeout(isRebuilding ? REBUILD_WAIT_MS : FIRST_SNAPSHOT_WAIT_MS);
    while (!this.#state.snapshot && progress && !signal.aborted) await once(this, "change", { signal }).catch(() => {});
    return this.#state.snapshot;
  }

  indexedWhen(): string | undefined {
    return this.scheduler ? this.scheduler.status.report?.finishedAt : this.indexedAt;
  }

  whyNotReady(): string {
    const { progress, failure } = this.scheduler?.status ?? {};
    if (failure) return "The site has no index yet, since its crawl is failing. Read its pages directly.";
    return progress?.fetched
      ? `The site is still being indexed: ${progress.fetched} addresses are read, and ${progress.queued} to go. Try again shortly.`
      : NOT_INDEXED;
  }

  callApart({ tool, input, ...site }: ToolCall): Promise<unknown> {
    return this.#perform(site, { tool: tool.name, input }).catch((error) => toFailure(error, []));
  }

  answerMcpApart(site: SiteCall, request: McpRequest): Promise<McpAnswer> {
    return this.#perform(site, request);
  }

  async #perform<Result>(
    { plan, snapshot, origin, signal, readWholePage }: SiteCall,
    work: ToolJob["work"],
  ): Promise<Result> {
    const ask = (wholePage?: ToolJob["wholePage"]) => {
      const now = { indexedAt: this.indexedWhen(), model: this.model(), whyNotReady: this.whyNotReady() };
      const asked = { work, origin, canAskSite: !!readWholePage, wholePage };
      return this.#work.call({ site: this.#toolSite({ plan, snapshot }), ...now, ...asked }, signal);
    };
    let answer = await ask();
    if (answer.wants.snapshot) {
      snapshot = await this.firstSnapshot();
      answer = await ask();
    }
    const path = answer.wants.page;
    if (path && readWholePage)
      answer = await ask({ path, text: await readWholePage(path).catch((error) => toFailure(error, [])) });
    for (const [topic, message] of answer.warnings) this.warnOnce(topic, message);
    for (const file of answer.damaged) this.sawDamage(file);
    return JSON.parse(answer.json);
  }

  #toolSite({ plan, snapshot }: SiteState): string {
    const known = this.#toolSites.get(plan);
    if (known && known.snapshot === snapshot) return known.json;
    const site: ToolSite = { config: plan.config, base: plan.base, place: snapshot && placeOf(snapshot) };
    const json = JSON.stringify(site);
    this.#toolSites.set(plan, { snapshot, json });
    return json;
  }

  model(): Endpoint | undefined {
    return this.meaning.endpoint;
  }

  sawAnswer(url: URL, status: number, headers: PlainHeaders): void {
    this.scheduler?.notices.see(url, status, headers);
  }

  convert(job: MarkdownJob): Promise<MarkdownResult> {
    return this.#work.convert(job);
  }

  /** Looks through the snapshot folder now, and again whenever a reader finds a damaged file. */
  watchForDamage(folderOf: () => string): void {
    const find = async (): Promise<string[]> => {
      const meta = this.#state.snapshot?.meta;
      const found = await damagedFiles(folderOf(), meta);
      // The files of a snapshot that has been replaced meanwhile may be gone.
      return found.length > 0 && meta && meta.id !== this.#state.snapshot?.meta.id ? find() : found;
    };
    this.#damage = new DamageWatch(find, (files) => {
      const fix = this.scheduler ? "It is being made again" : "Copy the snapshot again, or run `toolfront index`";
      for (const file of files) this.#log.warn(`${join(folderOf(), file)} is damaged. ${fix}.`);
      const areVectors = files.map((file) => file.split("/")[1] === VECTORS_FOLDER);
      if (areVectors.includes(true)) this.meaning.redo();
      if (areVectors.includes(false)) void this.scheduler?.repair();
    });
    this.#damage.look();
  }

  sawDamage(file: string): void {
    this.#damage?.look(file);
  }

  damagedFiles(): string[] {
    return this.#damage?.files ?? [];
  }

  health(): Record<string, unknown> {
    if (!this.scheduler) return { indexedAt: this.indexedAt };
    const { progress, failure } = this.scheduler.status;
    const crawl = failure ? "failing" : progress || this.damagedFiles().length > 0 ? "running" : "ok";
    return { indexedAt: this.indexedWhen(), crawl, progress };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.emit("close");
    this.meaning.follow();
    this.#damage?.close();
    await Promise.all([this.scheduler?.close(), this.#work.close()]);
  }
}
