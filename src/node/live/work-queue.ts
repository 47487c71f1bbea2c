import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { Tinypool } from "tinypool";
import { ToolError } from "../../core/errors.ts";
import type { MarkdownJob, MarkdownResult } from "../../edge/markdown/convert.ts";
import type { Converted, ToolAnswer, ToolJob } from "./worker.ts";

const MIB = 2 ** 20;
/** What may wait. More is refused at once, which serves an agent better than a late answer. */
const ROOM = 64 * MIB;
/** So 64 calls may wait, or 512 small pages. A larger page counts with its bytes. */
const WEIGHT = { call: MIB, smallPage: MIB / 8 };
/** A call that waits for a file or a server leaves the thread to others. */
const AT_ONCE = 4;
const MAX_SHARED_BYTES = 32 * MIB;
const SHARED_MS = 60_000;

function startThread(): Tinypool {
  const pool = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    // The process's own flags, such as --input-type, are meant for the app.
    execArgv: [],
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: AT_ONCE,
    // Otherwise an idle thread stands still, and does not see that a connection to the model has closed.
    useAtomics: false,
  });
  // A plugin may throw between calls. Its thread is replaced, and the server goes on.
  return pool.on("error", () => {});
}

/** The one thread for all the work that a stranger can ask for, so that none of it holds up a visitor's page. */
export class WorkQueue {
  #pool: Tinypool | undefined;
  #waiting = 0;
  readonly #inTurn = pLimit(AT_ONCE);
  readonly #recent = new LRUCache<string, MarkdownResult["body"]>({
    maxSize: MAX_SHARED_BYTES,
    ttl: SHARED_MS,
    ttlAutopurge: true,
  });

  call(job: ToolJob, signal: AbortSignal): Promise<ToolAnswer> {
    return this.#run("call", job, WEIGHT.call * ("allowance" in job.work ? job.work.allowance : 1), signal);
  }

  async convert(job: MarkdownJob): Promise<MarkdownResult> {
    const answer = await this.#run<Converted>("convert", job, Math.max(job.html.length, WEIGHT.smallPage));
    if ("refusal" in answer) throw new ToolError(answer.refusal.code, answer.refusal.message);
    return { ...answer, body: this.#shared(answer.body) };
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  async #run<Answer>(name: string, job: unknown, weight: number, signal?: AbortSignal): Promise<Answer> {
    if (this.#waiting + weight > ROOM)
      throw new ToolError("rate_limited", "The site is answering many requests. Try again in a few seconds.");
    this.#pool ??= startThread();
    const pool = this.#pool;
    this.#waiting += weight;
    try {
      return await this.#inTurn(() => {
        if (signal?.aborted) throw new ToolError("cancelled", "The call was cancelled.");
        return pool.run(job, { name });
      });
    } finally {
      this.#waiting -= weight;
    }
  }

  /** Slow readers of one page then hold one copy between them. */
  #shared(body: MarkdownResult["body"]): MarkdownResult["body"] {
    const digest = createHash("sha256").update(body).digest("base64");
    const known = this.#recent.get(digest) ?? body;
    this.#recent.set(digest, known, { size: body.length + digest.length });
    return known;
  }
}
