import { renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import type Database from "libsql";
import { codeOf, JobError } from "./errors.ts";

/** A database is these files together. */
const ENDINGS = ["", "-wal", "-shm"];

/** Not imported: where there is no binary for the platform, a site is indexed without it. */
export function loadSqlite(): typeof Database | undefined {
  try {
    return createRequire(import.meta.url)("libsql");
  } catch {
    return undefined;
  }
}

export class DamagedDatabase extends JobError {
  readonly code = "SQLITE_CORRUPT";
  readonly file: string;

  constructor(file: string) {
    super(`${file} is damaged`);
    this.file = file;
  }
}

/** Our statements are fixed, so a plain SQLITE_ERROR means that the schema or the header is not ours. */
export const isDamage = (error: unknown): boolean => /^SQLITE_(NOTADB|CORRUPT|ERROR)/.test(codeOf(error) ?? "");

export function removeDatabase(file: string): void {
  for (const ending of ENDINGS) rmSync(file + ending, { force: true });
}

export function moveDatabase(file: string, to: string): void {
  removeDatabase(to);
  for (const ending of ENDINGS) {
    try {
      renameSync(file + ending, to + ending);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
    }
  }
}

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
