import { createRequire } from "node:module";
import type Database from "libsql";
import { LATENCY_BOUNDS_MS } from "./latency.ts";

/** Another process may share the file. */
const BUSY_TIMEOUT_MS = 2000;

/** The spans of time, in seconds, that calls are summed over. They start at multiples of their length, in UTC. */
export const HOUR = 3600;
export const DAY = 24 * HOUR;
export const BLOCK = 30 * DAY;
export const SPANS = [HOUR, DAY, BLOCK];

/** For each bound, the column that counts the calls which took at most that long. */
export const LATENCY_COLUMNS = LATENCY_BOUNDS_MS.map((bound) => `within_${bound}`);

const CALLS_SCHEMA = `
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, tool TEXT NOT NULL, source TEXT NOT NULL, path TEXT NOT NULL,
    outcome TEXT NOT NULL, ms INTEGER NOT NULL, chars INTEGER NOT NULL
  );
  CREATE INDEX calls_by_time ON calls (at);
  CREATE TABLE totals (
    span INTEGER, start INTEGER, tool TEXT, source TEXT, outcome TEXT, calls INTEGER, chars INTEGER, slowest INTEGER,
    ${LATENCY_COLUMNS.map((column) => `${column} INTEGER`)},
    PRIMARY KEY (span, start, tool, source, outcome)
  ) WITHOUT ROWID;
  CREATE TABLE pages (
    span INTEGER, start INTEGER, path TEXT, calls INTEGER, PRIMARY KEY (span, start, path)
  ) WITHOUT ROWID;
  CREATE TABLE misses (
    start INTEGER, tool TEXT, text TEXT COLLATE NOCASE, calls INTEGER, last_at INTEGER, PRIMARY KEY (start, tool, text)
  ) WITHOUT ROWID;`;

const AGENTS_SCHEMA = `
  CREATE TABLE agents (
    span INTEGER, start INTEGER, agent TEXT, format TEXT, reads INTEGER, missing INTEGER, markdown_tokens INTEGER,
    html_tokens INTEGER, last_at INTEGER, PRIMARY KEY (span, start, agent, format)
  ) WITHOUT ROWID;
  CREATE TABLE reads (
    span INTEGER, start INTEGER, agent TEXT, is_missing INTEGER, path TEXT, format TEXT, reads INTEGER,
    PRIMARY KEY (span, start, agent, is_missing, path, format)
  ) WITHOUT ROWID;
  CREATE TABLE steps (
    tool TEXT PRIMARY KEY, step INTEGER, outcome TEXT, failures INTEGER NOT NULL, since INTEGER, failed_at INTEGER,
    ok_at INTEGER
  ) WITHOUT ROWID;`;

/** Each takes the file from the version that is its index to the next. A new file takes all. */
const MIGRATIONS = [CALLS_SCHEMA, AGENTS_SCHEMA];
const SCHEMA_VERSION = MIGRATIONS.length;

const TABLES = ["calls", "totals", "pages", "misses", "agents", "reads", "steps"];

type Bindings = Record<string, string | number>;

/** The SQLite file of counted calls and reads. Every method blocks, so it is used on the usage thread only. */
export class UsageDatabase {
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(file: string) {
    // Not imported: where there is no binary for the platform, that would take the whole thread down.
    const Sqlite: typeof Database = createRequire(import.meta.url)("libsql");
    this.#db = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
    try {
      this.#prepareFile();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  #prepareFile(): void {
    const version = () => this.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;
    if (version() > SCHEMA_VERSION) {
      throw new Error(`a newer Toolfront wrote it, in version ${version()} of the format; upgrade, or move it away`);
    }
    // A commit survives kill -9 without waiting for the disk, and deleted text is overwritten.
    this.#db.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
    );
    if (version() === SCHEMA_VERSION) return;
    this.transaction(() => {
      // Asked again, since another process may have been first.
      for (let next = version(); next < SCHEMA_VERSION; next++)
        this.#db.exec(`${MIGRATIONS[next]} PRAGMA user_version = ${next + 1};`);
    });
  }

  all<Row>(sql: string, bindings: Bindings = {}): Row[] {
    return this.#prepare(sql).all(bindings) as Row[];
  }

  /** Returns the number of rows changed. */
  run(sql: string, bindings: Bindings = {}): number {
    return this.#prepare(sql).run(bindings).changes;
  }

  transaction<Result>(work: () => Result): Result {
    this.#db.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.#db.exec("COMMIT");
      return result;
    } catch (error) {
      // SQLite rolls back by itself when the disk is full, and libsql's own wrapper would then hide the cause.
      if (this.#db.inTransaction) this.#db.exec("ROLLBACK");
      throw error;
    }
  }

  /** Copies each table of a damaged file that can still be read to its end. */
  salvage(file: string): void {
    const attempt = (sql: string, bindings?: Bindings) => {
      try {
        this.#db.prepare(sql).run(bindings ?? {});
      } catch {}
    };
    attempt("ATTACH :file AS damaged", { file });
    // With a condition, so that each row is read, and not copied blindly.
    for (const table of TABLES) attempt(`INSERT INTO main.${table} SELECT * FROM damaged.${table} WHERE true`);
    attempt("DETACH damaged");
  }

  close(): void {
    this.#db.close();
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
