import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { JobError, SiteError } from "../errors.ts";
import { LATE_WASM_OPTIMIZING } from "../priority.ts";
import type { CrawlProgress } from "./crawl/report.ts";
import { CONVERTING_FILE, type Command, type IndexMessage, type Results, type WorkerStart } from "./index-messages.ts";
import type { Published } from "./publisher.ts";
import type { StoredAmendment } from "./snapshot-folder.ts";

/** More such pages than this mean that the heap is too small for the site. */
const MAX_AVOIDED_PAGES = 20;
const KEPT_ERROR_CHARS = 4000;

interface Listeners {
  progress?(progress: CrawlProgress): void;
  published?(published: Published): void;
  amended?(amendment: StoredAmendment): void;
  /** A database was damaged. It has been removed, and the commands have begun again. */
  damaged?(file: string): void;
}

interface Pending {
  command: Command;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs commands in a process that lives only while there are some, so that its memory is all returned. */
export class ProcessSupervisor {
  readonly #start: () => WorkerStart;
  readonly #listeners: Listeners;
  readonly #pending = new Map<number, Pending>();
  readonly #avoided: string[] = [];
  /** The databases that the present commands have found damaged. */
  readonly #damaged = new Set<string>();
  #worker: ChildProcess | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  #nextId = 0;

  /** `start` is asked for each new process, so that it can follow the config. */
  constructor(start: () => WorkerStart, listeners: Listeners) {
    this.#start = start;
    this.#listeners = listeners;
  }

  run<Given extends Command>(command: Given): Promise<Results[Given["do"]]> {
    return new Promise((resolve, reject) => {
      if (this.#pending.size === 0) this.#damaged.clear();
      const id = this.#nextId++;
      this.#pending.set(id, { command, resolve: resolve as Pending["resolve"], reject });
      if (this.#worker) this.#worker.send({ id, command }, () => {});
      else this.#spawn();
    });
  }

  /** Starts what is under way again, with the present config. */
  restart(): void {
    this.#kill();
    if (this.#pending.size > 0) this.#spawn();
  }

  async close(): Promise<void> {
    this.#kill();
    this.#failAll("the server is stopping");
    await this.#ended;
  }

  #kill(): void {
    this.#worker?.kill("SIGKILL");
    this.#worker = undefined;
  }

  #failAll(cause: string): void {
    for (const { reject } of this.#pending.values()) reject(new JobError(cause));
    this.#pending.clear();
  }

  #spawn(): void {
    const { job, inBackground } = this.#start();
    const worker = fork(new URL("./index-worker.js", import.meta.url), {
      serialization: "advanced",
      stdio: ["ignore", "inherit", "pipe", "ipc"],
      execArgv: [
        // A tight heap for a large site, and few full collections for a small one.
        "--heap-growing-percent=25",
        "--initial-old-space-size=200",
        "--expose-gc",
        // Helper threads cost a tenth more CPU, and take it from the visitors' core.
        "--single-threaded-gc",
        LATE_WASM_OPTIMIZING,
        // The others, such as --inspect or --watch, are meant for the server.
        ...process.execArgv.filter((flag) => flag.startsWith("--max-old-space-size=")),
      ],
    });
    this.#worker = worker;
    this.#ended = once(worker, "close").catch(() => {});
    let errors = "";
    worker.stderr?.on("data", (text) => {
      errors = (errors + text).slice(0, KEPT_ERROR_CHARS);
    });
    worker.on("error", ({ message }) => {
      errors += `Error: ${message}`;
    });
    worker.on("message", (message: IndexMessage) => this.#worker === worker && this.#receive(message));
    worker.on(
      "close",
      (code, signal) => this.#worker === worker && this.#mourn(job.pages, signal ?? `code ${code}`, errors),
    );
    worker.send({ job: { ...job, avoided: this.#avoided }, inBackground }, () => {});
    for (const [id, { command }] of this.#pending) worker.send({ id, command }, () => {});
  }

  #receive(message: IndexMessage): void {
    if ("progress" in message) this.#listeners.progress?.(message.progress);
    else if ("published" in message) this.#listeners.published?.(message.published);
    else if ("amended" in message) this.#listeners.amended?.(message.amended);
    else if ("damaged" in message) this.#beginAgain(message.damaged);
    else {
      const pending = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (this.#pending.size === 0) this.#kill();
      if ("result" in message) pending?.resolve(message.result);
      else pending?.reject(new (message.isSiteFault ? SiteError : JobError)(message.failure));
    }
  }

  #beginAgain(file: string): void {
    if (this.#damaged.has(file)) this.#failAll(`${file} was damaged again, so the disk may be failing`);
    this.#damaged.add(file);
    this.restart();
    this.#listeners.damaged?.(file);
  }

  #mourn(pages: string, ending: string, errors: string): void {
    this.#worker = undefined;
    const marker = join(pages, CONVERTING_FILE);
    const isOutOfMemory = /out of memory|heap limit|invalid (array|table) (size|length)/i.test(errors);
    const page = isOutOfMemory && existsSync(marker) && readFileSync(marker, "utf8");
    if (page && this.#avoided.length < MAX_AVOIDED_PAGES) {
      this.#avoided.push(page);
      this.#spawn();
    } else if (isOutOfMemory) {
      this.#failAll(
        "the indexing process ran out of memory; give it more with NODE_OPTIONS=--max-old-space-size=<MiB>",
      );
    } else {
      const said = /^\w*Error.*/m.exec(errors)?.[0] ?? "perhaps the system ran out of memory";
      this.#failAll(`the indexing process ended with ${ending}: ${said}`);
    }
  }
}
