// Indexing runs on its own thread, so that pages are served at full speed meanwhile.
import { setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import type { CrawlProgress } from "../crawl/report.ts";
import { type IndexJob, type IndexResult, indexSite } from "./index-site.ts";

export interface IndexWorkerData {
  job: IndexJob;
  /** A snapshot is being served already, so nobody waits for this one. */
  inBackground: boolean;
}

export type IndexMessage = { progress: CrawlProgress } | { result: IndexResult };

const PROGRESS_EVERY_MS = 200;
const { job, inBackground }: IndexWorkerData = workerData;
const send = (message: IndexMessage) => parentPort?.postMessage(message);

// Only Linux gives each thread its own priority.
if (inBackground && process.platform === "linux") setPriority(19);

let sentAt = 0;
const result = await indexSite(job, (progress) => {
  if (Date.now() - sentAt < PROGRESS_EVERY_MS) return;
  sentAt = Date.now();
  send({ progress });
});
send({ result });
