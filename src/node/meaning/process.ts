import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import type { Log } from "../log.ts";
import type { DamageMessage, MeaningJob, MeaningMessage, MeaningStatus } from "./messages.ts";

const RESTART_AFTER_MS = 30_000;
const PRINT_EVERY_MS = 5000;

/** Keeps one process for the config's model. The server's memory and threads stay clear of it, and of its crashes. */
export class MeaningProcess extends EventEmitter<{ status: [MeaningStatus] }> {
  /** Undefined while there is no model in the config. */
  status: MeaningStatus | undefined;
  endpoint: Endpoint | undefined;
  readonly #log: Log;
  #job: MeaningJob | undefined;
  #worker: ChildProcess | undefined;
  #restart: NodeJS.Timeout | undefined;
  #printedAt = 0;
  #lastVerdict = "";

  constructor(log: Log) {
    super();
    this.#log = log;
  }

  /** Without a job, it stops. */
  follow(job?: MeaningJob): void {
    if (this.#worker && isDeepStrictEqual(job, this.#job)) return;
    if (!isDeepStrictEqual(job?.setting, this.#job?.setting)) this.#stop();
    this.#job = job;
    if (!job) return;
    this.#worker ??= this.#spawn();
    this.#worker.send(job, () => {});
  }

  /** Writes again whatever vectors are not whole. */
  redo(): void {
    if (this.#job) this.#worker?.send(this.#job, () => {});
  }

  #stop(): void {
    clearTimeout(this.#restart);
    this.#worker?.kill("SIGKILL");
    this.#worker = this.endpoint = this.status = undefined;
    this.#lastVerdict = "";
  }

  #spawn(): ChildProcess {
    const worker = fork(new URL("./worker.js", import.meta.url), {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      execArgv: ["--heap-growing-percent=30"],
    });
    // An app that embeds Toolfront ends when its own work does.
    worker.unref();
    this.status = { state: "starting" };
    worker.on("message", (message: MeaningMessage | DamageMessage) => {
      if ("damaged" in message) this.#log.warn(`${message.damaged} is damaged. It is being made again.`);
      else if (this.#worker === worker) this.#hear(message);
    });
    worker.channel?.unref();
    const mourn = (ending: unknown) => {
      if (this.#worker !== worker) return;
      this.#worker = undefined;
      this.#hear({ status: { state: "failing", cause: `its process ended with ${ending}` } });
      this.#restart = setTimeout(() => this.follow(this.#job), RESTART_AFTER_MS).unref();
    };
    return worker.on("error", mourn).on("exit", (code, signal) => mourn(signal ?? `code ${code}`));
  }

  #hear({ status, endpoint }: MeaningMessage): void {
    Object.assign(this, { status, endpoint });
    this.#announce(status);
    this.emit("status", status);
  }

  #announce(status: MeaningStatus): void {
    if ("done" in status) {
      if (Date.now() - this.#printedAt < PRINT_EVERY_MS) return;
      this.#printedAt = Date.now();
      const { state, done, total } = status;
      const megabytes = `${Math.round(done / 1e6)}${total ? ` of ${Math.round(total / 1e6)}` : ""} MB`;
      const progress =
        state === "embedding" ? `${done} of ${total} texts embedded` : `fetching the model, ${megabytes}`;
      this.#log.info(`Search by meaning: ${progress}.`);
      return;
    }
    const verdict = status.state === "failing" ? status.cause : status.state;
    if (verdict === this.#lastVerdict) return;
    this.#lastVerdict = verdict;
    if (status.state === "ready") this.#log.info("Search by meaning is ready.");
    if (status.state === "failing") this.#log.warn(`Search goes by words alone: ${status.cause}`);
  }
}
