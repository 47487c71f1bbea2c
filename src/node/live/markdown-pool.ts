import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Tinypool } from "tinypool";
import { ToolError } from "../../core/errors.ts";
import { convertToMarkdown, type MarkdownJob, type MarkdownResult } from "../../edge/markdown/convert.ts";
import type { WorkerAnswer } from "./markdown-worker.ts";

/** A smaller page converts in a few milliseconds, which is less than handing it over can take. */
const MAX_INLINE_BYTES = 48 * 1024;
const MAX_QUEUED_BYTES = 64 * 2 ** 20;
const MAX_SHARED_BYTES = 32 * 2 ** 20;
const SHARED_MS = 60_000;

/** Converts large pages on another thread, so that they hold up no visitor. */
export class MarkdownPool {
  #pool: Tinypool | undefined;
  #queuedBytes = 0;
  readonly #recent = new LRUCache<string, MarkdownResult["body"]>({
    maxSize: MAX_SHARED_BYTES,
    ttl: SHARED_MS,
    ttlAutopurge: true,
  });

  async convert(job: MarkdownJob): Promise<MarkdownResult> {
    const size = job.html.length;
    if (size <= MAX_INLINE_BYTES) return convertToMarkdown(job);
    if (this.#queuedBytes + size > MAX_QUEUED_BYTES)
      throw new ToolError("unavailable", "Too many pages are being converted. Try again shortly.");
    const filename = new URL("./markdown-worker.js", import.meta.url).href;
    this.#pool ??= new Tinypool({ filename, minThreads: 0, maxThreads: 1, idleTimeout: 60_000 });
    this.#queuedBytes += size;
    try {
      const answer: WorkerAnswer = await this.#pool.run(job);
      if ("refusal" in answer) throw new ToolError(answer.refusal.code, answer.refusal.message);
      return { ...answer, body: this.#shared(answer.body) };
    } finally {
      this.#queuedBytes -= size;
    }
  }

  /** Slow readers of one page then hold one copy between them. */
  #shared(body: MarkdownResult["body"]): MarkdownResult["body"] {
    const digest = createHash("sha256").update(body).digest("base64");
    const known = this.#recent.get(digest) ?? body;
    this.#recent.set(digest, known, { size: body.length + digest.length });
    return known;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
