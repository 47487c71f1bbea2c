import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.ts";
import { DamagedDatabase, isDamage, loadSqlite } from "../sqlite.ts";

const TRY_EVERY_MS = 250;
/** Kept, so that the collector never closes one. */
const held: unknown[] = [];

/**
 * Waits until no other process holds this file, and holds it until this process ends, however it ends.
 * Returns whether it had to wait.
 */
export async function lockUntilExit(file: string): Promise<boolean> {
  const Sqlite = loadSqlite();
  if (!Sqlite) return false;
  const db = new Sqlite(file, { timeout: 0 });
  held.push(db);
  for (let hasWaited = false; ; hasWaited = true) {
    try {
      db.exec("BEGIN IMMEDIATE");
      return hasWaited;
    } catch (error) {
      if (isDamage(error)) throw new DamagedDatabase(file);
      if (codeOf(error) !== "SQLITE_BUSY") throw error;
      await sleep(TRY_EVERY_MS);
    }
  }
}
