import { NO_FAULTS } from "../../core/usage.ts";
import { fold } from "../../text/search/fold.ts";
import { BLOCK, DAY, HOUR, LATENCY_COLUMNS, type UsageDatabase } from "./database.ts";
import { percentile } from "./latency.ts";
import { type Figures, type Miss, type Period, type StoredCall, TOP_ROWS, type UsageSummary } from "./types.ts";
import { keptSince } from "./write.ts";

const TOP_MISSES = 100;
const EXPORT_STEP = 5000;

const IS_ERROR = `outcome NOT IN (${NO_FAULTS.map((outcome) => `'${outcome}'`)})`;
const OUTCOME_SUMS = ["empty", "denied", "unanswered", "pending"].map(
  (outcome) => `total(calls * (outcome = '${outcome}')) AS ${outcome}`,
);
const SUMS = `
  total(calls) AS calls, total(calls * (${IS_ERROR})) AS errors, ${OUTCOME_SUMS},
  total(chars) AS chars, max(slowest) AS slowest,
  json_array(${LATENCY_COLUMNS.map((column) => `sum(${column})`)}) AS histogram`;

const SERIES = `SELECT start, ${SUMS} FROM totals WHERE span = :span AND start >= :since GROUP BY start`;

/** A long period reads whole blocks, and single days only up to the first block. */
const inPeriod = (table: string) => `FROM (
  SELECT * FROM ${table} WHERE span = :span AND start >= :since AND start < :firstBlock
  UNION ALL SELECT * FROM ${table} WHERE span = ${BLOCK} AND start >= :firstBlock)`;
const TOTALS = inPeriod("totals");

interface Sums extends Omit<Figures, "medianMs" | "p95Ms" | "meanChars"> {
  chars: number;
  slowest: number;
  histogram: string;
}

const NO_OUTCOMES = { errors: 0, empty: 0, denied: 0, unanswered: 0, pending: 0 };
const NO_CALLS: Sums = { calls: 0, ...NO_OUTCOMES, chars: 0, slowest: 0, histogram: "[]" };

function figuresOf({ chars, slowest, histogram, ...counts }: Sums = NO_CALLS): Figures {
  const { calls } = counts;
  const latency = { calls, slowest, within: JSON.parse(histogram) };
  const meanChars = calls > 0 ? Math.round(chars / calls) : null;
  return { ...counts, medianMs: percentile(latency, 0.5), p95Ms: percentile(latency, 0.95), meanChars };
}

/** One day is told in hours, anything longer in days. The last span is the running one. */
export function spansOf(period: Period): { span: number; since: number } {
  const span = period.days === 1 ? HOUR : DAY;
  const end = period.now - (period.now % span) + span;
  return { span, since: Math.max(end - period.days * DAY, keptSince(period)) };
}

export function summarize(db: UsageDatabase, period: Period, missFilter = ""): UsageSummary {
  const { span, since } = spansOf(period);
  const range = { span, since, firstBlock: Math.ceil(since / BLOCK) * BLOCK };
  const bySpan = db.all<Sums & { start: number }>(SERIES, { span, since });
  const sums = new Map(bySpan.map((row) => [row.start, row]));
  const starts = Array.from({ length: Math.floor((period.now - since) / span) + 1 }, (_, i) => since + i * span);
  const misses = listMisses(db, period);
  const matching = misses.filter(({ text }) => fold(text).includes(fold(missFilter.trim())));
  return {
    step: span,
    total: figuresOf(db.all<Sums>(`SELECT ${SUMS} ${TOTALS}`, range)[0]),
    series: starts.map((start) => ({ start, ...figuresOf(sums.get(start)) })),
    tools: db
      .all<Sums & { tool: string }>(`SELECT tool, ${SUMS} ${TOTALS} GROUP BY tool ORDER BY 2 DESC, tool`, range)
      .map((row) => ({ tool: row.tool, ...figuresOf(row) })),
    sources: db.all(`SELECT source, sum(calls) AS calls ${TOTALS} GROUP BY source`, range),
    errors: db.all(
      `SELECT tool, outcome, sum(calls) AS calls ${TOTALS} WHERE ${IS_ERROR}
       GROUP BY tool, outcome ORDER BY 3 DESC, tool LIMIT ${TOP_ROWS}`,
      range,
    ),
    pages: db.all(
      `SELECT path, sum(calls) AS calls ${inPeriod("pages")} GROUP BY path ORDER BY 2 DESC, path LIMIT ${TOP_ROWS}`,
      range,
    ),
    misses: matching.slice(0, TOP_MISSES),
    missCounts: { all: misses.length, matching: matching.length },
  };
}

/** Most frequent first. */
export function listMisses(db: UsageDatabase, period: Period): Miss[] {
  const rows = db.all<Miss>(
    `SELECT text, tool, sum(calls) AS calls, max(last_at) AS lastAt FROM misses WHERE start >= :since GROUP BY tool, text`,
    { since: spansOf(period).since },
  );
  // SQLite folds the case of ASCII alone.
  const merged = new Map<string, Miss>();
  for (const row of rows) {
    const key = `${row.tool} ${row.text.toLowerCase()}`;
    const { text = row.text, calls = 0, lastAt = 0 } = merged.get(key) ?? {};
    merged.set(key, { ...row, text, calls: calls + row.calls, lastAt: Math.max(lastAt, row.lastAt) });
  }
  return [...merged.values()].sort((a, b) => b.calls - a.calls || b.lastAt - a.lastAt);
}

export type ListedCall = StoredCall & { id: number };

/** The period's next calls in order of time. */
export function listCalls(db: UsageDatabase, period: Period, after?: ListedCall): ListedCall[] {
  return db.all(`SELECT * FROM calls WHERE (at, id) > (:at, :id) ORDER BY at, id LIMIT ${EXPORT_STEP}`, {
    at: after?.at ?? spansOf(period).since,
    id: after?.id ?? 0,
  });
}
