// The usage thread: all SQLite work happens here, so that a slow or full disk holds up no page.

import { isDamage, moveDatabase } from "../sqlite.ts";
import { callsCsv, missesCsv, readsCsv } from "./csv.ts";
import { UsageDatabase } from "./database.ts";
import { summarize } from "./read.ts";
import { summarizeReads, writeReads } from "./reads.ts";
import { failingSteps } from "./steps.ts";
import { forgetMisses, prune, writeCalls } from "./write.ts";

const tasks = {
  writeCalls,
  prune,
  forgetMisses,
  summarize,
  callsCsv,
  missesCsv,
  failingSteps,
  writeReads,
  summarizeReads,
  readsCsv,
};
export type Tasks = typeof tasks;

export interface UsageAnswer<Task extends keyof Tasks = keyof Tasks> {
  result: ReturnType<Tasks[Task]>;
  /** Where a damaged file was put. */
  movedTo?: string;
}

interface Job {
  file: string;
  task: keyof Tasks;
  args: unknown[];
}

let db: UsageDatabase | undefined;

export default function run(job: Job, movedTo?: string): UsageAnswer {
  try {
    db ??= new UsageDatabase(job.file);
    if (movedTo) db.salvage(movedTo);
    return { result: Reflect.apply(tasks[job.task], undefined, [db, ...job.args]), movedTo };
  } catch (error) {
    // Opened afresh next time, because the owner may have freed the disk or moved the file.
    db?.close();
    db = undefined;
    // libsql's errors cross to another thread without their message.
    if (movedTo || !isDamage(error)) throw new Error((error as Error).message);
    moveDatabase(job.file, `${job.file}.damaged`);
    return run(job, `${job.file}.damaged`);
  }
}
