import { stringify } from "csv-stringify/sync";
import type { UsageStore } from "../usage/store.ts";
import type { Period } from "../usage/types.ts";

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BOM = "\ufeff";

/** A cell that starts like a formula gets an apostrophe, so that spreadsheets show it as text. */
const lines = (rows: unknown[][]) =>
  stringify(rows, { escape_formulas: true, quoted_string: true, record_delimiter: "windows" });
const time = (seconds: number) => new Date(seconds * 1000).toISOString().replace(".000", "");

/** Reads a few thousand calls at a time, as the download asks for them. */
export async function* callsCsv(usage: UsageStore, period: Period): AsyncGenerator<string> {
  let calls = await usage.ask("listCalls", period);
  yield BOM + lines([["time", "tool", "source", "page", "outcome", "ms", "result_chars"]]);
  for (; calls.length > 0; calls = await usage.ask("listCalls", period, calls.at(-1))) {
    yield lines(
      calls.map(({ at, tool, source, path, outcome, ms, chars }) => [time(at), tool, source, path, outcome, ms, chars]),
    );
  }
}

export async function* missesCsv(usage: UsageStore, period: Period): AsyncGenerator<string> {
  const misses = await usage.ask("listMisses", period);
  yield BOM + lines([["text", "tool", "times", "last_asked"]]);
  yield lines(misses.map(({ text, tool, calls, lastAt }) => [text, tool, calls, time(lastAt)]));
}
