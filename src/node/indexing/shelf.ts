// Values by kind and key: what one crawl leaves for the next. All of it can be had again from the site.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { deserialize, serialize } from "node:v8";
import type Database from "libsql";
import { codeOf } from "../errors.ts";

const SHELF_VERSION = 1;
const UNREADABLE = ["SQLITE_NOTADB", "SQLITE_CORRUPT"];

export interface Shelf {
  get<Value>(kind: string, key: string): Value | undefined;
  set(kind: string, key: string, value: unknown): void;
  delete(kind: string, key: string): void;
  keys(kind: string): string[];
  entries<Value>(kind: string): [string, Value][];
  /** Makes all changes since the last commit last, or none of them. */
  commit(): void;
  close(): void;
}

/** Not imported: where there is no binary for the platform, a site is indexed without it. */
export function loadSqlite(): typeof Database | undefined {
  try {
    return createRequire(import.meta.url)("libsql");
  } catch {
    return undefined;
  }
}

/** Without a file, it lasts as long as the process. */
export function openShelf(file?: string): Shelf {
  const Sqlite = file && loadSqlite();
  if (!Sqlite) return new MemoryShelf();
  try {
    return new FileShelf(new Sqlite(file));
  } catch (error) {
    if (!isDamage(error)) throw error;
    removeShelf(file);
    return new FileShelf(new Sqlite(file));
  }
}

export const isDamage = (error: unknown): boolean => UNREADABLE.includes(codeOf(error) ?? "");

export function removeShelf(file: string): void {
  for (const ending of ["", "-wal", "-shm"]) rmSync(file + ending, { force: true });
}

class MemoryShelf implements Shelf {
  readonly #kinds = new Map<string, Map<string, unknown>>();

  #of(kind: string): Map<string, unknown> {
    const values = this.#kinds.get(kind) ?? new Map();
    this.#kinds.set(kind, values);
    return values;
  }

  get = <Value>(kind: string, key: string) => this.#of(kind).get(key) as Value | undefined;
  set = (kind: string, key: string, value: unknown) => void this.#of(kind).set(key, value);
  delete = (kind: string, key: string) => void this.#of(kind).delete(key);
  keys = (kind: string) => [...this.#of(kind).keys()];
  entries = <Value>(kind: string) => [...this.#of(kind)] as [string, Value][];
  commit() {}
  close() {}
}

type Row = { key: string; value: Uint8Array | ArrayBuffer };
const unpack = ({ value }: Row) => deserialize(value instanceof Uint8Array ? value : new Uint8Array(value));

class FileShelf implements Shelf {
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  #isWriting = false;

  constructor(db: Database.Database) {
    this.#db = db;
    // A commit survives kill -9 without waiting for the disk.
    db.exec(`PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA journal_size_limit = ${2 ** 24}; PRAGMA cache_size = -16000;`);
    const [stored] = db.prepare("PRAGMA user_version").all() as { user_version: number }[];
    if (stored?.user_version === SHELF_VERSION) return;
    db.exec(`BEGIN; DROP TABLE IF EXISTS shelf;
      CREATE TABLE shelf (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (kind, key));
      PRAGMA user_version = ${SHELF_VERSION}; COMMIT;`);
  }

  get<Value>(kind: string, key: string): Value | undefined {
    const row = this.#prepare("SELECT value FROM shelf WHERE kind = ? AND key = ?").get([kind, key]) as Row | undefined;
    return row && unpack(row);
  }

  set(kind: string, key: string, value: unknown): void {
    this.#change("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", [kind, key, serialize(value)]);
  }

  delete(kind: string, key: string): void {
    this.#change("DELETE FROM shelf WHERE kind = ? AND key = ?", [kind, key]);
  }

  keys(kind: string): string[] {
    // One row: a row for each key costs ten times as much.
    const sql = "SELECT json_group_array(key) AS keys FROM shelf WHERE kind = ?";
    return JSON.parse((this.#prepare(sql).get([kind]) as { keys: string }).keys);
  }

  entries<Value>(kind: string): [string, Value][] {
    const rows = this.#prepare("SELECT key, value FROM shelf WHERE kind = ?").all([kind]) as Row[];
    return rows.map((row) => [row.key, unpack(row)]);
  }

  commit(): void {
    this.#isWriting = false;
    // SQLite rolls back by itself when the disk is full.
    if (this.#db.inTransaction) this.#db.exec("COMMIT");
  }

  close(): void {
    this.#db.close();
  }

  #change(sql: string, values: unknown[]): void {
    if (!this.#isWriting) this.#db.exec("BEGIN");
    this.#isWriting = true;
    this.#prepare(sql).run(values);
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
