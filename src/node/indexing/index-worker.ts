// Indexing has a process of its own: a thread would share the server's collector and compiler threads, and its fate.
import { on } from "node:events";
import { ftruncateSync, mkdirSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describeFault, SiteError } from "../errors.ts";
import { reloadPlugins } from "../plugins/load.ts";
import { lowerProcessPriority } from "../priority.ts";
import { DamagedDatabase, lockUntilExit, removeDatabase } from "../sqlite.ts";
import { readReport, saveReport } from "./data-folder.ts";
import { CONVERTING_FILE, type Command, type IndexMessage, type WorkerStart } from "./index-messages.ts";
import { SiteIndexer } from "./index-site.ts";
import type { Published } from "./publisher.ts";
import { openStoredSnapshot, pruneSnapshots } from "./snapshot-folder.ts";

const PROGRESS_EVERY_MS = 200;
const send = (message: IndexMessage) => process.send?.(message, () => {});

// A terminal or systemd signals the whole group, and the server ends this process when it stops.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGXFSZ"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());

async function open({ job, inBackground }: WorkerStart) {
  if (inBackground) lowerProcessPriority();
  const startedAt = Date.now();
  mkdirSync(job.pages, { recursive: true, mode: 0o700 });
  const hasWaited = await lockUntilExit(join(job.pages, "lock.sqlite"));
  const marker = openSync(join(job.pages, CONVERTING_FILE), "w");
  let previous = (await openStoredSnapshot(job.out).catch(() => undefined))?.meta.id;
  let amendments: (string | undefined)[] = [];
  let sentAt = 0;

  async function publish(published: Published): Promise<void> {
    const { meta, report } = published;
    if (report) await saveReport(job.out, report);
    send({ published });
    // Calls in flight still read the previous one. With the lock held, no draft is another process's.
    if (meta.id !== previous) await pruneSnapshots(job.out, [meta.id, previous], 0);
    previous = meta.id;
  }

  const run = new SiteIndexer(
    { ...job, config: reloadPlugins(job.config) },
    {
      published: job.isServedHere ? publish : undefined,
      amended(amendment) {
        send({ amended: amendment });
        amendments = [amendment.meta.id, amendments[0]];
        void pruneSnapshots(amendment.folder, amendments).catch(() => {});
      },
      converting: (path) => (path ? writeSync(marker, path, 0) : ftruncateSync(marker)),
      progress(progress) {
        if (Date.now() - sentAt < PROGRESS_EVERY_MS) return;
        sentAt = Date.now();
        send({ progress });
      },
    },
  );
  const crawledMeanwhile = hasWaited && Date.parse(readReport(job.out)?.finishedAt ?? "") > startedAt;
  return { run, crawledMeanwhile };
}

let start: WorkerStart | undefined;
let opened: ReturnType<typeof open> | undefined;

async function obey(command: Command, given: WorkerStart): Promise<unknown> {
  opened ??= open(given);
  const { run, crawledMeanwhile } = await opened;
  if (command.do === "reread") return run.reread(command);
  if (command.do === "rebuild") return run.rebuild();
  // Another server shares the data folder, and has just done this.
  return crawledMeanwhile && command.mayYield ? undefined : run.crawl();
}

for await (const [message] of on(process, "message") as AsyncIterable<
  [WorkerStart | { id: number; command: Command }]
>) {
  if ("job" in message) start = message;
  else if (start) {
    const { id, command } = message;
    obey(command, start).then(
      (result) => send({ id, result }),
      (error) => {
        const failure = { id, failure: describeFault(error), isSiteFault: error instanceof SiteError };
        if (error instanceof DamagedDatabase) removeDatabase(error.file);
        send(error instanceof DamagedDatabase ? { damaged: error.file } : failure);
      },
    );
  }
}
