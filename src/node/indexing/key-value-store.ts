// Values by kind and key: what one crawl leaves for the next. All of it can be had again from the site.
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type Database from "libsql";
import { DamagedDatabase, isDamage, loadSqlite } from "../sqlite.ts";

/** Version 1 had no checksums. */
const FORMAT_VERSION = 2;

export interface KeyValueStore {
  get<Value>(kind: string, key: string): Value | undefined;
  set(kind: string, key: string, value: unknown): void;
  delete(kind: string, key: string): void;
  keys(kind: string): string[];
  entries<Value>(kind: string): [string, Value][];
  /** Makes all changes since the last commit last, or none of them. */
  commit(): void;
  close(): void;
  /** For a caller that finds a value missing which must be there. */
  damaged(): Error;
}

/** Without a file, it lasts as long as the process. Any use may throw a `DamagedDatabase`. */
export function openKeyValueStore(file?: string): KeyValueStore {
  const Sqlite = file && loadSqlite();
  return Sqlite ? new FileStore(new Sqlite(file), file) : new MemoryStore();
}

class MemoryStore implements KeyValueStore {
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
  damaged = () => new Error("a value is missing from memory");
}

type Bytes = Buffer | ArrayBuffer;
type Row = { key: Bytes; value: Bytes; sum: number | null };

/** All as bytes or numbers, since the driver gives up on text that is not UTF-8. */
const ROW = "CAST(key AS BLOB) AS key, CAST(value AS BLOB) AS value, sum + 0.0 AS sum";

const bufferOf = (bytes: Bytes) => (Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes));
/** SQLite notices a broken structure, but not a changed value. */
const sumOf = (key: string | Buffer, value: Buffer) => crc32(value, crc32(key));

class FileStore implements KeyValueStore {
  readonly #db: Database.Database;
  readonly #file: string;
  readonly #statements = new Map<string, Database.Statement>();
  #isWriting = false;
  #damage: Error | undefined;

  constructor(db: Database.Database, file: string) {
    this.#db = db;
    this.#file = file;
    this.#guard(() => this.#prepareFile());
  }

  #prepareFile(): void {
    // A commit survives kill -9 without waiting for the disk.
    this.#db.exec(`PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA journal_size_limit = ${2 ** 24}; PRAGMA cache_size = -16000;`);
    const { user_version: version } = this.#prepare("PRAGMA user_version").get([]) as { user_version: number };
    if (version === FORMAT_VERSION) return;
    const change =
      version === 1
        ? "ALTER TABLE shelf ADD COLUMN sum INTEGER"
        : `DROP TABLE IF EXISTS shelf;
          CREATE TABLE shelf (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, sum INTEGER, PRIMARY KEY (kind, key))`;
    this.#db.exec(`BEGIN; ${change}; PRAGMA user_version = ${FORMAT_VERSION}; COMMIT;`);
  }

  get<Value>(kind: string, key: string): Value | undefined {
    const sql = `SELECT ${ROW} FROM shelf WHERE kind = ? AND key = ?`;
    const row = this.#guard(() => this.#prepare(sql).get([kind, key])) as Row | undefined;
    // By the key that was asked for: a damaged index may lead to another row.
    return row && this.#unpack({ ...row, key: Buffer.from(key) });
  }

  set(kind: string, key: string, value: unknown): void {
    const bytes = serialize(value);
    this.#change("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [kind, key, bytes, sumOf(key, bytes)]);
  }

  delete(kind: string, key: string): void {
    this.#change("DELETE FROM shelf WHERE kind = ? AND key = ?", [kind, key]);
  }

  keys(kind: string): string[] {
    // One row: a row for each key costs ten times as much.
    const sql = "SELECT CAST(json_group_array(key) AS BLOB) AS key FROM shelf WHERE kind = ?";
    return JSON.parse(`${bufferOf((this.#guard(() => this.#prepare(sql).get([kind])) as Row).key)}`);
  }

  entries<Value>(kind: string): [string, Value][] {
    const rows = this.#guard(() => this.#prepare(`SELECT ${ROW} FROM shelf WHERE kind = ?`).all([kind])) as Row[];
    return rows.map((row) => [`${bufferOf(row.key)}`, this.#unpack(row)]);
  }

  commit(): void {
    this.#isWriting = false;
    // SQLite rolls back by itself when the disk is full.
    this.#guard(() => this.#db.inTransaction && this.#db.exec("COMMIT"));
  }

  close(): void {
    this.#db.close();
  }

  damaged(): Error {
    if (!this.#damage) this.close();
    this.#damage ??= new DamagedDatabase(this.#file);
    return this.#damage;
  }

  /** Damage fails every later use too, so no caller can catch it and publish what is left. */
  #guard<Result>(use: () => Result): Result {
    if (this.#damage) throw this.#damage;
    try {
      return use();
    } catch (error) {
      throw isDamage(error) ? this.damaged() : error;
    }
  }

  #unpack<Value>({ key, value, sum }: Row): Value {
    try {
      if (sum === null || sum === sumOf(bufferOf(key), bufferOf(value))) return deserialize(bufferOf(value));
    } catch {}
    throw this.damaged();
  }

  #change(sql: string, values: unknown[]): void {
    this.#guard(() => {
      if (!this.#isWriting) this.#db.exec("BEGIN");
      this.#isWriting = true;
      this.#prepare(sql).run(values);
    });
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
