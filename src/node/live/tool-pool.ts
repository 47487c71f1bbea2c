import { Tinypool } from "tinypool";
import { ToolError } from "../../core/errors.ts";
import { toFailure } from "../../core/invoke.ts";
import type { EdgeHost } from "../../edge/host.ts";
import type { ToolAnswer, ToolJob } from "./tool-worker.ts";

/** Calls that may wait. A further one is refused at once, which serves an agent better than a late answer. */
const MAX_WAITING = 64;
/** A call that waits for a file or a server leaves the thread to others. */
const CALLS_AT_ONCE = 4;
const BUSY = new ToolError("rate_limited", "The site is answering many calls. Try again in a few seconds.");

/** Answers tool calls on another thread, so that they hold up no visitor's page. */
export class ToolPool {
  #pool: Tinypool | undefined;
  #open = 0;

  start(): Tinypool {
    const filename = new URL("./tool-worker.js", import.meta.url).href;
    this.#pool ??= new Tinypool({ filename, minThreads: 1, maxThreads: 1, concurrentTasksPerWorker: CALLS_AT_ONCE });
    return this.#pool;
  }

  async call(job: ToolJob, warnOnce: EdgeHost["warnOnce"]): Promise<unknown> {
    if (this.#open >= MAX_WAITING) return toFailure(BUSY, []);
    this.#open++;
    try {
      const { json, warnings }: ToolAnswer = await this.start().run(job);
      for (const [topic, message] of warnings) warnOnce(topic, message);
      return JSON.parse(json);
    } catch (error) {
      return toFailure(error, []);
    } finally {
      this.#open--;
    }
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
