import { fork } from "node:child_process";
import type { CrawlProgress } from "./crawl/report.ts";
import type { IndexResult } from "./index-site.ts";
import type { IndexMessage, IndexWorkerData } from "./index-worker.ts";

/** Runs `indexSite` in a process of its own, whose memory is all returned afterwards. */
export function indexInProcess(
  data: IndexWorkerData,
  signal: AbortSignal,
  onProgress: (progress: CrawlProgress) => void,
): Promise<IndexResult> {
  const worker = fork(new URL("./index-worker.js", import.meta.url), {
    serialization: "advanced",
    // The others, such as --inspect or --watch, are meant for the server.
    execArgv: process.execArgv.filter((flag) => flag.startsWith("--max-old-space-size=")),
    signal,
    killSignal: "SIGKILL",
  });
  worker.send(data);
  let outcome: Exclude<IndexMessage, { progress: CrawlProgress }> | undefined;
  worker.on("message", (message: IndexMessage) => {
    if ("progress" in message) return onProgress(message.progress);
    outcome = message;
    worker.kill("SIGKILL");
  });
  worker.on("error", ({ message }) => {
    outcome ??= { failure: message };
  });
  return new Promise((resolve, reject) => {
    worker.on("close", (code, killedBy) => {
      outcome ??= { failure: `the indexing process ended with ${killedBy ?? `code ${code}`}, perhaps out of memory` };
      if ("result" in outcome) resolve(outcome.result);
      else reject(new Error(outcome.failure));
    });
  });
}
