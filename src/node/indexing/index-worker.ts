// Indexing has a process of its own: a thread would share the server's collector and compiler threads, and its fate.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { messageOf } from "../../core/errors.ts";
import { reloadPlugins } from "../plugins/load.ts";
import type { CrawlProgress } from "./crawl/report.ts";
import { type IndexJob, type IndexResult, indexSite } from "./index-site.ts";

export interface IndexWorkerData {
  job: IndexJob;
  /** A snapshot is being served already, so nobody waits for this one. */
  inBackground: boolean;
}

export type IndexMessage = { progress: CrawlProgress } | { result: IndexResult } | { failure: string };

const PROGRESS_EVERY_MS = 200;
const send = (message: IndexMessage) => process.send?.(message, () => {});

// A terminal or systemd signals the whole group, and the server ends this process when it stops.
for (const signal of ["SIGINT", "SIGTERM", "SIGXFSZ"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());

const [{ job, inBackground }] = (await once(process, "message")) as [IndexWorkerData];
if (inBackground) {
  // Linux gives each thread its own priority, and V8's helpers are running already.
  const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [0];
  for (const thread of threads) setPriority(thread, constants.priority.PRIORITY_LOW);
}

let sentAt = 0;
await indexSite({ ...job, config: reloadPlugins(job.config) }, (progress) => {
  if (Date.now() - sentAt < PROGRESS_EVERY_MS) return;
  sentAt = Date.now();
  send({ progress });
}).then(
  (result) => send({ result }),
  (error) => send({ failure: messageOf(error) }),
);
