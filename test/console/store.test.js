import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Database from "libsql";
import { expect, test } from "vitest";
import { DAY, HOUR, UsageDatabase } from "../../src/node/usage/database.ts";
import { listCalls, listMisses, summarize } from "../../src/node/usage/read.ts";
import { listReads, summarizeReads, writeReads } from "../../src/node/usage/reads.ts";
import { failingSteps } from "../../src/node/usage/steps.ts";
import { RANGE_DAYS } from "../../src/node/usage/types.ts";
import { forgetMisses, prune, writeCalls } from "../../src/node/usage/write.ts";
import { projectPath, tempFolder } from "../support/files.js";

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

const read = (fields) => ({
  at: now,
  agent: "GPTBot",
  format: "html",
  path: "/",
  isMissing: false,
  reads: 1,
  markdownTokens: 0,
  htmlTokens: 0,
  ...fields,
});

test.each(["38a8354", "e2706d4"])("the usage data of release %s opens whole, and takes reads and steps", (written) => {
  const file = join(tempFolder(), "usage.sqlite");
  copyFileSync(projectPath(`test/release/${written}/data/.private/usage.sqlite`), file);
  const tables = ["calls", "totals", "pages", "misses"];
  const old = new Database(file);
  const before = tables.map((table) => old.prepare(`SELECT * FROM ${table}`).all());
  expect(old.prepare("PRAGMA user_version").all()).toEqual([{ user_version: 1 }]);
  old.close();

  const db = new UsageDatabase(file);
  expect(db.all("PRAGMA user_version")).toEqual([{ user_version: 2 }]);
  expect(tables.map((table) => db.all(`SELECT * FROM ${table}`))).toEqual(before);
  const { at } = before[0].at(-1);
  const then = { ...period(30), now: at };
  writeReads(db, [read({ at })]);
  writeCalls(db, [call({ at, outcome: "failed", step: 2 })]);
  db.close();

  const again = new UsageDatabase(file);
  expect(summarize(again, then).total.calls).toBe(before[0].length + 1);
  expect(summarizeReads(again, then).total.reads).toBe(1);
  expect(failingSteps(again)).toMatchObject([{ step: 2, okAt: null }]);
});

test("every period's reads equal a count of the reads themselves, for all agents and for one", () => {
  const anyRead = fc.record({
    at: fc.oneof(fc.nat(2 * DAY), fc.nat(40 * DAY), fc.nat(420 * DAY)).map((age) => now - age),
    agent: fc.constantFrom("a", "b", "語'"),
    format: fc.constantFrom("html", "markdown", "mcp"),
    path: fc.constantFrom("/", "/é'\"", "/語?p=1"),
    isMissing: fc.boolean(),
    reads: fc.integer({ min: 1, max: 9 }),
    markdownTokens: fc.nat(900),
    htmlTokens: fc.nat(9000),
  });
  const batches = fc.array(fc.array(anyRead, { maxLength: 30, size: "max" }), { maxLength: 3 });
  const sum = (rows, field = "reads") => rows.reduce((total, row) => total + row[field], 0);
  const sumsBy = (rows, key) =>
    Object.fromEntries(rows.map((row) => [row[key], sum(rows.filter((other) => other[key] === row[key]))]));
  const property = fc.property(
    batches,
    fc.constantFrom(1, 45, 400),
    fc.constantFrom("", "a"),
    (written, retentionDays, agent) => {
      const db = stored();
      for (const batch of written) writeReads(db, batch);
      prune(db, { now, retentionDays });
      for (const days of RANGE_DAYS) {
        const summary = summarizeReads(db, period(days, retentionDays), agent);
        const since =
          days === 1 ? now - 23.5 * HOUR : Date.UTC(2026, 5, 17) / 1000 - Math.min(days - 1, retentionDays) * DAY;
        const all = written.flat().filter(({ at }) => at >= since);
        const own = all.filter((row) => !agent || row.agent === agent);
        const [missing, found] = [true, false].map((wanted) => own.filter(({ isMissing }) => isMissing === wanted));
        expect(summary.total).toMatchObject({
          reads: sum(own),
          missing: sum(missing),
          htmlTokens: sum(own, "htmlTokens"),
          ...sumsBy(own, "format"),
        });
        expect(sum(summary.series)).toBe(sum(own));
        expect(sumsBy(summary.agents, "agent")).toEqual(sumsBy(all, "agent"));
        expect(sumsBy(summary.pages, "path")).toEqual(sumsBy(found, "path"));
        expect(sumsBy(summary.missing, "path")).toEqual(sumsBy(missing, "path"));
        for (const { path, agents } of summary.pages)
          expect(agents.toSorted()).toEqual(
            Object.keys(
              sumsBy(
                found.filter((row) => row.path === path),
                "agent",
              ),
            ).sort(),
          );
        expect(sum(listReads(db, period(days, retentionDays)))).toBe(sum(all));
      }
    },
  );
  fc.assert(property, { seed: 8, numRuns: 20 });
});

test("an export of reads lists each sum once", () => {
  const db = stored();
  writeReads(
    db,
    Array.from({ length: 5200 }, (_, i) => read({ path: `/${i >> 1}`, agent: `a${i % 2}` })),
  );
  const first = listReads(db, period(7));
  const all = [...first, ...listReads(db, period(7), first.at(-1))];
  expect([all.length, new Set(all.map(({ agent, path }) => agent + path)).size]).toEqual([5200, 5200]);
});

test("a step's run of failures starts anew at another step, and ends with a success", () => {
  const failure = (step, at) => call({ outcome: "failed", step, at });
  const db = stored([call({ at: 1 }), failure(2, 2), failure(3, 3)], [call({ outcome: "timeout" }), failure(3, 5)]);
  expect(failingSteps(db)).toEqual([
    { tool: "search_site", step: 3, outcome: "failed", failures: 2, since: 3, failedAt: 5, okAt: 1 },
  ]);
  writeCalls(db, [failure(3, 6), call({ at: 7 }), failure(3, 8)]);
  expect(failingSteps(db)).toMatchObject([{ failures: 1, since: 8, okAt: 7 }]);
});
