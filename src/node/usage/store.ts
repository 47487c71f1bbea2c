import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Tinypool } from "tinypool";
import { messageOf } from "../../core/errors.ts";
import type { CountedCall } from "../../core/usage.ts";
import { JobError } from "../errors.ts";
import type { PrivateFolder } from "../live/private-folder.ts";
import type { Log } from "../log.ts";
import type { StoredCall, StoredRead } from "./types.ts";
import type { Tasks, UsageAnswer } from "./worker.ts";

/** All that a crash can lose. */
const WRITE_EVERY_MS = 200;
const RETRY_AFTER_MS = 3000;
const PRUNE_EVERY_MS = 3_600_000;
/** A disk that hangs must not keep the server from stopping. */
const CLOSE_WAIT_MS = 10_000;
const MAX_QUEUED_CALLS = 20_000;
const MAX_QUEUED_SUMS = 50_000;

type ArgumentsOf<Task extends keyof Tasks> = Parameters<Tasks[Task]> extends [unknown, ...infer Rest] ? Rest : never;

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);

/** Takes calls without ever waiting or throwing, and stores them from a thread that starts with the first one. */
export class UsageStore extends EventEmitter<{ call: [CountedCall]; reads: [StoredRead[]]; dropped: [count: number] }> {
  /** Why calls are not being stored, while that lasts. */
  failure: string | undefined;
  readonly #folder: PrivateFolder;
  readonly #file: string;
  readonly #retentionDays: () => number;
  readonly #log: Log;
  readonly #pruning = setInterval(() => this.prune(), PRUNE_EVERY_MS).unref();
  /** Calls leave it only once they are stored. */
  readonly #queue: StoredCall[] = [];
  readonly #reads: StoredRead[] = [];
  readonly #inTurn = pLimit(1);
  #thread: Promise<Tinypool> | undefined;
  #writeTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(folder: PrivateFolder, retentionDays: () => number, log: Log) {
    super();
    this.#folder = folder;
    this.#file = folder.pathOf("usage.sqlite");
    this.#retentionDays = retentionDays;
    this.#log = log;
  }

  count(call: CountedCall): void {
    this.emit("call", call);
    if (this.#queue.length >= MAX_QUEUED_CALLS) return void this.emit("dropped", 1);
    this.#queue.push({ ...call, at: nowInSeconds() });
    this.#writeSoon();
  }

  addReads(sums: StoredRead[]): void {
    this.emit("reads", sums);
    for (const sum of sums) {
      if (this.#reads.length < MAX_QUEUED_SUMS) this.#reads.push(sum);
      else this.emit("dropped", sum.reads);
    }
    this.#writeSoon();
  }

  /** Runs one of the usage thread's tasks. */
  async ask<Task extends keyof Tasks>(task: Task, ...args: ArgumentsOf<Task>): Promise<ReturnType<Tasks[Task]>> {
    const file = this.#file;
    try {
      if (this.#isClosed) throw new Error("Toolfront is stopping");
      if (!existsSync(file)) this.#folder.prepare();
      this.#thread ??= startThread();
      const { result, movedTo }: UsageAnswer<Task> = await (await this.#thread).run({ file, task, args });
      if (movedTo)
        this.#log.warn(`${file} was damaged, and is kept as ${movedTo}. A new one holds what could be read.`);
      return result;
    } catch (error) {
      throw new JobError(`Cannot use ${file} (${messageOf(error).split("\n")[0]}).`);
    }
  }

  /** Deletes what is past the retention period. */
  async prune(): Promise<void> {
    if (!existsSync(this.#file)) return;
    try {
      const period = { now: nowInSeconds(), retentionDays: this.#retentionDays() };
      for (let hasMore = true; hasMore; ) hasMore = await this.ask("prune", period);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Resolves when every call so far has been stored, or has failed to be. */
  flush(): Promise<void> {
    clearTimeout(this.#writeTimer);
    this.#writeTimer = undefined;
    return this.#inTurn(() => this.#write());
  }

  async close(): Promise<void> {
    clearInterval(this.#pruning);
    const finish = async () => {
      await this.flush();
      this.#isClosed = true;
      clearTimeout(this.#writeTimer);
      await (await this.#thread)?.destroy();
    };
    await Promise.race([finish(), sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  #writeSoon(): void {
    this.#writeTimer ??= setTimeout(() => this.flush(), this.failure ? RETRY_AFTER_MS : WRITE_EVERY_MS).unref();
  }

  async #write(): Promise<void> {
    const [calls, reads] = [[...this.#queue], [...this.#reads]];
    if (calls.length + reads.length === 0) return;
    try {
      if (calls.length > 0) await this.ask("writeCalls", calls);
      this.#queue.splice(0, calls.length);
      if (reads.length > 0) await this.ask("writeReads", reads);
      this.#reads.splice(0, reads.length);
      if (this.failure) this.#log.info("Calls are being stored again.");
      this.failure = undefined;
    } catch (error) {
      this.#fail(error);
      this.#writeSoon();
    }
  }

  #fail(error: unknown): void {
    if (this.#isClosed) return;
    if (!this.failure) this.#log.warn(`Calls are not being stored. ${messageOf(error)} The site is not affected.`);
    this.failure = messageOf(error);
  }
}

async function startThread(): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({ filename: new URL("./worker.js", import.meta.url).href, minThreads: 1, maxThreads: 1 });
  // The task that meets the failure reports it.
  return pool.on("error", () => {});
}
