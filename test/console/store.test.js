import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, UsageDatabase } from "../../src/node/usage/database.ts";
import { listCalls, listMisses, summarize } from "../../src/node/usage/read.ts";
import { RANGE_DAYS } from "../../src/node/usage/types.ts";
import { forgetMisses, prune, writeCalls } from "../../src/node/usage/write.ts";
import { tempFolder } from "../support/files.js";

const now = Date.UTC(2026, 5, 17, 14, 30) / 1000;
const period = (days, retentionDays = 400) => ({ days, now, retentionDays });
const call = (fields) => ({
  at: now,
  tool: "search_site",
  source: "page",
  path: "/",
  outcome: "ok",
  ms: 5,
  chars: 100,
  ...fields,
});
const many = (length, fieldsOf) => Array.from({ length }, (_, i) => call(fieldsOf(i)));
const tally = (calls, key) =>
  calls.reduce((counts, each) => Object.assign(counts, { [each[key]]: (counts[each[key]] ?? 0) + 1 }), {});
const byKey = (rows, key) => Object.fromEntries(rows.map((row) => [row[key], row.calls]));

function stored(...batches) {
  const db = new UsageDatabase(":memory:");
  for (const batch of batches) writeCalls(db, batch);
  return db;
}

test("every period's sums equal a count of the calls themselves, before and after pruning", () => {
  const anyCall = fc.record({
    at: fc.oneof(fc.nat(2 * DAY), fc.nat(40 * DAY), fc.nat(420 * DAY)).map((age) => now - age),
    tool: fc.constantFrom("a", "b", "c"),
    source: fc.constantFrom("page", "mcp"),
    path: fc.constantFrom("", "/", "/é'\"", "/語?p=1"),
    outcome: fc.constantFrom("ok", "empty", "timeout"),
    ms: fc.nat(60_000),
    chars: fc.nat(9000),
  });
  const batches = fc.array(fc.array(anyCall, { maxLength: 40, size: "max" }), { maxLength: 4 });
  const property = fc.property(
    batches,
    fc.constantFrom(1, 45, 400),
    fc.boolean(),
    (written, retentionDays, isPruned) => {
      const db = stored(...written);
      if (isPruned) prune(db, { now, retentionDays });
      for (const days of RANGE_DAYS) {
        const summary = summarize(db, period(days, retentionDays));
        const midnight = Date.UTC(2026, 5, 17) / 1000;
        const since = days === 1 ? now - 23.5 * HOUR : midnight - Math.min(days - 1, retentionDays) * DAY;
        const calls = written.flat().filter(({ at }) => at >= since);
        const { empty = 0, timeout: errors = 0 } = tally(calls, "outcome");
        expect(summary.total).toMatchObject({ calls: calls.length, errors, empty });
        expect(summary.series.reduce((sum, point) => sum + point.calls, 0)).toBe(calls.length);
        expect(byKey(summary.tools, "tool")).toEqual(tally(calls, "tool"));
        expect(byKey(summary.sources, "source")).toEqual(tally(calls, "source"));
        expect(byKey(summary.pages, "path")).toEqual(
          tally(
            calls.filter(({ source }) => source === "page"),
            "path",
          ),
        );
        expect(listCalls(db, period(days, retentionDays))).toHaveLength(calls.length);
      }
    },
  );
  fc.assert(property, { seed: 8, numRuns: 25 });
});

test("percentiles follow the calls, and never pass the slowest", () => {
  const totalOf = (calls) => summarize(stored(calls), period(7)).total;
  expect(totalOf(many(1000, (i) => ({ ms: i + 1 })))).toMatchObject({ medianMs: 500, p95Ms: 950, meanChars: 100 });
  expect(totalOf([call({ ms: 123 })])).toMatchObject({ medianMs: 123, p95Ms: 123 });
  expect(totalOf([call({ ms: 0 })]).medianMs).toBe(0);
  expect(totalOf([call({ ms: 90_000 })]).p95Ms).toBe(90_000);
  expect(totalOf([])).toMatchObject({ calls: 0, medianMs: null, meanChars: null });
});

test("an export lists each call once, though many share a second", () => {
  const db = stored(many(5200, (i) => ({ at: now - (i % 3), chars: i })));
  const first = listCalls(db, period(7));
  const second = listCalls(db, period(7), first.at(-1));
  expect(second).toHaveLength(200);
  expect(new Set([...first, ...second].map(({ chars }) => chars)).size).toBe(5200);
});

test("what is past the retention period is deleted, not only left out", () => {
  const db = stored([call({ at: now - 90 * DAY, path: "/old", miss: "old words" }), call({ miss: "new words" })]);
  prune(db, { now, retentionDays: 30 });
  const summary = summarize(db, period(365));
  expect(summary).toMatchObject({ total: { calls: 1 }, pages: [{ path: "/" }], misses: [{ text: "new words" }] });
  expect(listCalls(db, period(365))).toHaveLength(1);
});

test("a day keeps 1,000 distinct unanswered texts, and goes on counting those", () => {
  const db = stored(
    many(1005, (i) => ({ miss: `text ${i}` })),
    [call({ miss: "TEXT 3" })],
  );
  const misses = listMisses(db, period(1));
  expect(misses).toHaveLength(1000);
  expect(misses[0]).toEqual({ text: "text 3", tool: "search_site", calls: 2, lastAt: now });
});

test("unanswered texts are those of the period, in any case, and all can be found by the filter", () => {
  const db = stored([
    call({ at: now - 25 * HOUR, miss: "Доставка" }),
    ...[20, 3].map((hours) => call({ at: now - hours * HOUR, miss: hours > 3 ? "Доставка" : "ДОСТАВКА" })),
    ...many(111, (i) => ({ at: now - i, miss: `text ${i}` })),
  ]);
  const { misses, missCounts } = summarize(db, period(1));
  expect([misses.length, missCounts.all, misses[0].calls]).toEqual([100, 112, 2]);
  expect(summarize(db, period(1), "T 110").misses).toMatchObject([{ text: "text 110" }]);
  expect(summarize(db, period(7), "доставка").misses).toMatchObject([{ calls: 3 }]);
});

test("forgotten texts are gone from the file's bytes", () => {
  const file = join(tempFolder(), "usage.sqlite");
  const bytes = () => readFileSync(file, "latin1") + readFileSync(`${file}-wal`, "latin1");
  const db = new UsageDatabase(file);
  writeCalls(db, [call({ miss: "something private" })]);
  expect(bytes()).toContain("something private");
  forgetMisses(db);
  expect(bytes()).not.toContain("something private");
  expect(summarize(db, period(1)).total.calls).toBe(1);
});

test("a batch that does not fit is stored not at all, and the cause is named", () => {
  const db = stored([call()]);
  db.all("PRAGMA max_page_count = 10");
  expect(() =>
    writeCalls(
      db,
      many(5000, () => ({})),
    ),
  ).toThrow(/disk is full/);
  expect(summarize(db, period(1)).total.calls).toBe(1);
});

test("a file of a newer format is refused and left as it is", () => {
  const file = join(tempFolder(), "usage.sqlite");
  const db = new UsageDatabase(file);
  expect(db.all("PRAGMA user_version")).toEqual([{ user_version: 2 }]);
  db.all("PRAGMA journal_mode = DELETE");
  db.run("PRAGMA user_version = 3");
  const before = readFileSync(file);
  expect(() => new UsageDatabase(file)).toThrow(/newer Toolfront.*version 3/);
  expect(readFileSync(file).equals(before)).toBe(true);
});
