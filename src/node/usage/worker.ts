// The usage thread: all SQLite work happens here, so that a slow or full disk holds up no page.

import { isDamage } from "../indexing/shelf.ts";
import { callsCsv, missesCsv } from "./csv.ts";
import { UsageDatabase } from "./database.ts";
import { summarize } from "./read.ts";
import { forgetMisses, prune, writeCalls } from "./write.ts";

const tasks = { writeCalls, prune, forgetMisses, summarize, callsCsv, missesCsv };
export type Tasks = typeof tasks;

let db: UsageDatabase | undefined;

export default function run({ file, task, args }: { file: string; task: keyof Tasks; args: unknown[] }): unknown {
  try {
    db ??= new UsageDatabase(file);
    return Reflect.apply(tasks[task], undefined, [db, ...args]);
  } catch (error) {
    // Opened afresh next time, because the owner may have freed the disk or moved the file.
    db?.close();
    db = undefined;
    // libsql's errors cross to another thread without their message.
    const fix = isDamage(error) ? "; move the file away, and a new one is begun" : "";
    throw new Error(`${(error as Error).message}${fix}`);
  }
}
