import { Worker } from "node:worker_threads";
import type { CrawlProgress } from "../crawl/report.ts";
import type { IndexResult } from "./index-site.ts";
import type { IndexMessage, IndexWorkerData } from "./index-worker.ts";

/** Runs `indexSite` on a thread of its own, whose memory is all returned afterwards. */
export function indexOnThread(
  data: IndexWorkerData,
  signal: AbortSignal,
  onProgress: (progress: CrawlProgress) => void,
): Promise<IndexResult> {
  const worker = new Worker(new URL("./index-worker.js", import.meta.url), { workerData: data });
  const stop = () => worker.terminate();
  signal.addEventListener("abort", stop);
  return new Promise<IndexResult>((resolve, reject) => {
    worker.on("message", (message: IndexMessage) =>
      "result" in message ? resolve(message.result) : onProgress(message.progress),
    );
    worker.on("error", reject);
    worker.on("exit", () => reject(new Error("indexing was stopped")));
  }).finally(() => {
    signal.removeEventListener("abort", stop);
    return stop();
  });
}
