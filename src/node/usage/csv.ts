import { stringify } from "csv-stringify/sync";
import type { UsageDatabase } from "./database.ts";
import { type ListedCall, listCalls, listMisses } from "./read.ts";
import { type ListedRead, listReads } from "./reads.ts";
import type { Period } from "./types.ts";

export interface CsvPart<Row = never> {
  text: string;
  /** Where the next part starts, if there may be one. */
  last?: Row;
}

/** A cell that starts like a formula gets an apostrophe, so that spreadsheets show it as text. */
const DIALECT = { escape_formulas: true, quoted_string: true, record_delimiter: "windows" } as const;

/** Without the byte order mark, Excel reads UTF-8 as the system's legacy encoding. */
const header = (names: string[]) => stringify([names], { ...DIALECT, bom: true });
const time = (seconds: number) => new Date(seconds * 1000).toISOString().replace(".000", "");

/** A few thousand calls at a time, so that an export takes little memory and new calls are stored meanwhile. */
export function callsCsv(db: UsageDatabase, period: Period, after?: ListedCall): CsvPart<ListedCall> {
  const calls = listCalls(db, period, after);
  const rows = calls.map(({ at, tool, source, path, outcome, ms, chars }) => [
    time(at),
    tool,
    source,
    path,
    outcome,
    ms,
    chars,
  ]);
  const start = after ? "" : header(["time", "tool", "source", "page", "outcome", "ms", "result_chars"]);
  return { text: start + stringify(rows, DIALECT), last: calls.at(-1) };
}

export function readsCsv(db: UsageDatabase, period: Period, after?: ListedRead): CsvPart<ListedRead> {
  const sums = listReads(db, period, after);
  const rows = sums.map(({ start, agent, path, format, isMissing, reads }) => [
    time(start),
    agent,
    path,
    format,
    isMissing ? "missing" : "ok",
    reads,
  ]);
  const start = after ? "" : header(["from", "agent", "page", "format", "outcome", "reads"]);
  return { text: start + stringify(rows, DIALECT), last: sums.at(-1) };
}

export function missesCsv(db: UsageDatabase, period: Period): CsvPart {
  const rows = listMisses(db, period).map(({ text, tool, calls, lastAt }) => [text, tool, calls, time(lastAt)]);
  return { text: header(["text", "tool", "times", "last_asked"]) + stringify(rows, DIALECT) };
}
