import { BLOCK, DAY, HOUR, LATENCY_COLUMNS, type UsageDatabase } from "./database.ts";
import { LATENCY_BOUNDS_MS } from "./latency.ts";
import type { Period, StoredCall } from "./types.ts";

/** Past this, the oldest single calls go. The totals behind the charts stay for the whole retention period. */
const MAX_STORED_CALLS = 5_000_000;
const MAX_MISSES_PER_DAY = 1000;
/** Old calls are deleted in steps, so that new ones never wait long. */
const PRUNE_STEP = 20_000;

const FIELDS = ["at", "tool", "source", "path", "outcome", "ms", "chars"];
const INSERT_CALLS = `INSERT INTO calls (${FIELDS}) SELECT ${FIELDS.map((field) => `value ->> '${field}'`)} FROM json_each(:calls)`;

const sumTotals = (span: number) => `
  INSERT INTO totals
  SELECT ${span}, at - at % ${span}, tool, source, outcome, count(*), sum(chars), max(ms),
    ${LATENCY_BOUNDS_MS.map((bound) => `sum(ms <= ${bound})`)}
  FROM calls WHERE id > :lastId GROUP BY 2, tool, source, outcome
  ON CONFLICT DO UPDATE SET slowest = max(slowest, excluded.slowest),
    ${["calls", "chars", ...LATENCY_COLUMNS].map((column) => `${column} = ${column} + excluded.${column}`)}`;

const sumPages = (span: number) => `
  INSERT INTO pages
  SELECT ${span}, at - at % ${span}, path, count(*) FROM calls WHERE id > :lastId AND source = 'page' GROUP BY 2, path
  ON CONFLICT DO UPDATE SET calls = calls + excluded.calls`;

const SUMS = [HOUR, DAY, BLOCK].flatMap((span) => [sumTotals(span), sumPages(span)]);

const COUNT_MISS = `
  UPDATE misses SET calls = calls + 1, last_at = :at WHERE start = :start AND tool = :tool AND text = :text`;
const TODAY = `start BETWEEN :start - :start % ${DAY} AND :start`;
const ADD_MISS = `
  INSERT INTO misses SELECT :start, :tool, :text, 1, :at
  WHERE EXISTS (SELECT 1 FROM misses WHERE ${TODAY} AND text = :text)
    OR (SELECT count(DISTINCT text) FROM misses WHERE ${TODAY}) < ${MAX_MISSES_PER_DAY}`;

/** Stores the calls and adds them to every sum, all or nothing. */
export function writeCalls(db: UsageDatabase, calls: StoredCall[]): void {
  db.transaction(() => {
    const lastId = db.all<{ id: number | null }>("SELECT max(id) AS id FROM calls")[0]?.id ?? 0;
    db.run(INSERT_CALLS, { calls: JSON.stringify(calls, FIELDS) });
    for (const sql of SUMS) db.run(sql, { lastId });
    for (const { at, tool, miss: text } of calls) {
      if (!text) continue;
      const miss = { at, start: at - (at % HOUR), tool, text };
      if (db.run(COUNT_MISS, miss) === 0) db.run(ADD_MISS, miss);
    }
    db.run("DELETE FROM calls WHERE id <= :id", { id: lastId + calls.length - MAX_STORED_CALLS });
  });
}

/** The start of the oldest day that is kept. */
export function keptSince({ now, retentionDays }: Omit<Period, "days">): number {
  return now - (now % DAY) - retentionDays * DAY;
}

/** Deletes what is past the retention period. Returns whether there is more to delete. */
export function prune(db: UsageDatabase, period: Omit<Period, "days">): boolean {
  const since = keptSince(period);
  return db.transaction(() => {
    const spans = [
      { span: HOUR, before: Math.max(since, period.now - 2 * DAY) },
      { span: DAY, before: since },
      { span: BLOCK, before: since - BLOCK + 1 },
    ];
    for (const table of ["totals", "pages"]) {
      for (const old of spans) db.run(`DELETE FROM ${table} WHERE span = :span AND start < :before`, old);
    }
    db.run("DELETE FROM misses WHERE start < :since", { since });
    const oldCalls = `SELECT id FROM calls WHERE at < :since LIMIT ${PRUNE_STEP}`;
    return db.run(`DELETE FROM calls WHERE id IN (${oldCalls})`, { since }) === PRUNE_STEP;
  });
}

export function forgetMisses(db: UsageDatabase): void {
  db.run("DELETE FROM misses");
  // The log holds copies of the deleted pages.
  db.all("PRAGMA wal_checkpoint(TRUNCATE)");
}
