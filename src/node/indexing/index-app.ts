// Indexes an app by running its server for the length of one crawl.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../config/schema.ts";
import { INDEXING_ENV } from "../../edge/requests.ts";
import { JobError } from "../errors.ts";
import { listen } from "../http/listen.ts";
import type { Log } from "../log.ts";
import { exportSnapshot } from "./export-snapshot.ts";

const START_WITHIN_MS = 120_000;
const KEPT_OUTPUT_CHARS = 2000;

export interface App {
  /** Node's arguments, to serve on this port of 127.0.0.1. */
  argsFor(port: string): string[];
  folder: string;
  base: string;
  /** Pages that the framework knows of, linked or not. */
  paths: string[];
}

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? join(entry.parentPath, entry.name) : [],
  );

export function lastOutputOf({ stdout, stderr }: ChildProcessWithoutNullStreams): () => string {
  let output = "";
  for (const stream of [stdout, stderr])
    stream.on("data", (text) => {
      output = (output + text).slice(-KEPT_OUTPUT_CHARS);
    });
  return () => output;
}

export async function indexApp(
  app: App,
  { config, out, log, verbose }: { config: Config; out: string; log: Log; verbose?: boolean },
) {
  const probe = createServer();
  const origin = await listen(probe, 0, "127.0.0.1");
  await once(probe.close(), "close");
  const server = spawn(process.execPath, app.argsFor(new URL(origin).port), {
    cwd: app.folder,
    env: { ...process.env, [INDEXING_ENV]: "1" },
  });
  const output = lastOutputOf(server);
  const ended = once(server, "exit");
  try {
    const signal = AbortSignal.timeout(START_WITHIN_MS);
    while (!(await fetch(origin + app.base, { method: "HEAD", redirect: "manual", signal }).catch(() => sleep(100))))
      if (server.exitCode !== null || server.signalCode || signal.aborted)
        throw new JobError(`The app did not start:\n${output()}`);
    const start = [...config.crawl.start, ...app.paths];
    // Without `site`, a fixed name keeps the port out of the snapshot.
    const site = config.site ?? `http://localhost${app.base}`;
    const crawled: Config = { ...config, site, crawl: { ...config.crawl, via: "origin", start } };
    return await exportSnapshot(
      { url: new URL(origin + app.base) },
      { config: crawled, out, log, verbose, isForced: true, apart: {} },
    ).catch((error) => {
      throw error instanceof JobError && output()
        ? new JobError(`${error.message}\nThe app said:\n${output()}`)
        : error;
    });
  } finally {
    server.kill("SIGKILL");
    await ended;
  }
}
