import { BLOCK, DAY, HOUR, LATENCY_COLUMNS, SPANS, type UsageDatabase } from "./database.ts";
import { LATENCY_BOUNDS_MS } from "./latency.ts";
import { noteSteps } from "./steps.ts";
import type { Period, StoredCall } from "./types.ts";

/** Past this, the oldest single calls go. The totals behind the charts stay for the whole retention period. */
const MAX_STORED_CALLS = 5_000_000;
const MAX_MISSES_PER_DAY = 1000;
/** Old calls are deleted in steps, so that new ones never wait long. */
const PRUNE_STEP = 20_000;
const SETTLES_WITHIN = HOUR;

const FIELDS = ["at", "tool", "source", "path", "outcome", "ms", "chars"];
const INSERT_CALLS = `INSERT INTO calls (${FIELDS}) SELECT ${FIELDS.map((field) => `value ->> '${field}'`)} FROM json_each(:calls)`;

/** Adds the calls from id `:first` to `:last`, or with a `:sign` of -1 takes them away. */
const sumTotals = (span: number) => `
  INSERT INTO totals
  SELECT ${span}, at - at % ${span}, tool, source, outcome, :sign * count(*), :sign * sum(chars), max(ms),
    ${LATENCY_BOUNDS_MS.map((bound) => `:sign * sum(ms <= ${bound})`)}
  FROM calls WHERE id BETWEEN :first AND :last GROUP BY 2, tool, source, outcome
  ON CONFLICT DO UPDATE SET slowest = max(slowest, excluded.slowest),
    ${["calls", "chars", ...LATENCY_COLUMNS].map((column) => `${column} = ${column} + excluded.${column}`)}`;

const sumPages = (span: number) => `
  INSERT INTO pages
  SELECT ${span}, at - at % ${span}, path, count(*) FROM calls WHERE id > :lastId AND source = 'page' GROUP BY 2, path
  ON CONFLICT DO UPDATE SET calls = calls + excluded.calls`;

const TOTALS = SPANS.map(sumTotals);
const PAGES = SPANS.map(sumPages);

const FIND_PENDING = `
  SELECT id FROM calls WHERE at >= :at - ${SETTLES_WITHIN} AND tool = :tool AND path = :path AND outcome = 'pending'
  ORDER BY at DESC, id DESC LIMIT 1`;

const COUNT_MISS = `
  UPDATE misses SET calls = calls + 1, last_at = :at WHERE start = :start AND tool = :tool AND text = :text`;
const TODAY = `start BETWEEN :start - :start % ${DAY} AND :start`;
const ADD_MISS = `
  INSERT INTO misses SELECT :start, :tool, :text, 1, :at
  WHERE EXISTS (SELECT 1 FROM misses WHERE ${TODAY} AND text = :text)
    OR (SELECT count(DISTINCT text) FROM misses WHERE ${TODAY}) < ${MAX_MISSES_PER_DAY}`;

/** Stores the calls and adds them to every sum, all or nothing. */
export function writeCalls(db: UsageDatabase, reports: StoredCall[]): void {
  const calls = reports.filter(({ settles }) => !settles);
  db.transaction(() => {
    const lastId = db.all<{ id: number | null }>("SELECT max(id) AS id FROM calls")[0]?.id ?? 0;
    db.run(INSERT_CALLS, { calls: JSON.stringify(calls, FIELDS) });
    for (const sql of TOTALS) db.run(sql, { first: lastId + 1, last: lastId + calls.length, sign: 1 });
    for (const sql of PAGES) db.run(sql, { lastId });
    for (const report of reports) if (report.settles) settle(db, report);
    noteSteps(db, reports);
    for (const { at, tool, miss: text } of calls) {
      if (!text) continue;
      const miss = { at, start: at - (at % HOUR), tool, text };
      if (db.run(COUNT_MISS, miss) === 0) db.run(ADD_MISS, miss);
    }
    db.run("DELETE FROM calls WHERE id <= :id", { id: lastId + calls.length - MAX_STORED_CALLS });
  });
}

/** Gives a pending call its outcome. Two of one tool on one page cannot be told apart, and need not be. */
function settle(db: UsageDatabase, { at, tool, path, outcome }: StoredCall): void {
  const id = db.all<{ id: number }>(FIND_PENDING, { at, tool, path })[0]?.id;
  if (!id) return;
  for (const sql of TOTALS) db.run(sql, { first: id, last: id, sign: -1 });
  db.run("UPDATE calls SET outcome = :outcome WHERE id = :id", { id, outcome });
  for (const sql of TOTALS) db.run(sql, { first: id, last: id, sign: 1 });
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
    for (const table of ["totals", "pages", "agents", "reads"]) {
      for (const old of spans) db.run(`DELETE FROM ${table} WHERE span = :span AND start < :before`, old);
    }
    db.run("DELETE FROM misses WHERE start < :since", { since });
    db.run("DELETE FROM steps WHERE max(coalesce(failed_at, 0), coalesce(ok_at, 0)) < :since", { since });
    const oldCalls = `SELECT id FROM calls WHERE at < :since LIMIT ${PRUNE_STEP}`;
    return db.run(`DELETE FROM calls WHERE id IN (${oldCalls})`, { since }) === PRUNE_STEP;
  });
}

export function forgetMisses(db: UsageDatabase): void {
  db.run("DELETE FROM misses");
  // The log holds copies of the deleted pages.
  db.all("PRAGMA wal_checkpoint(TRUNCATE)");
}
