import { EventEmitter, once } from "node:events";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { type EdgeHost, oncePerTopic, type SiteState } from "../../edge/host.ts";
import type { MarkdownJob, MarkdownResult } from "../../edge/markdown/convert.ts";
import { type Hosting, plan } from "../../edge/plan.ts";
import { readBinary } from "../binaries.ts";
import { decodeStream } from "../http/codings.ts";
import type { Indexer } from "../indexing/indexer.ts";
import type { Log } from "../log.ts";
import { MarkdownPool } from "./markdown-pool.ts";

/** A small site is indexed within this time, so its first call gets an answer instead of "not ready". */
const FIRST_SNAPSHOT_WAIT_MS = 8000;

/** A site as a Node process serves it: its current config and snapshot, and the edge's view of the platform. */
export class LiveSite extends EventEmitter<{ change: []; close: [] }> implements EdgeHost {
  /** Absent where the snapshot comes ready-made. */
  indexer: Indexer | undefined;
  readonly decode = decodeStream;
  readonly readBinary = readBinary;
  readonly warnOnce = oncePerTopic((message) => this.#log.warn(message));
  readonly count: Hosting["count"];
  readonly #log: Log;
  readonly #hosting: Hosting;
  readonly #markdown = new MarkdownPool();
  #state: SiteState;

  constructor(config: Config, log: Log, hosting: Hosting = { server: true }) {
    super();
    // Every call that waits for the first snapshot listens.
    this.setMaxListeners(0);
    this.#log = log;
    this.#hosting = hosting;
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
    this.emit("change");
  }

  async firstSnapshot(): Promise<Snapshot | undefined> {
    if (!this.#state.snapshot && this.indexer?.status.progress) {
      await once(this, "change", { signal: AbortSignal.timeout(FIRST_SNAPSHOT_WAIT_MS) }).catch(() => {});
    }
    return this.#state.snapshot;
  }

  convert(job: MarkdownJob): Promise<MarkdownResult> {
    return this.#markdown.convert(job);
  }

  health(): Record<string, unknown> {
    return { indexing: !!this.indexer?.status.progress };
  }

  async close(): Promise<void> {
    this.emit("close");
    await Promise.all([this.indexer?.close(), this.#markdown.close()]);
  }
}
