// The dashboard with a year of a busy site's calls stored: a million, from 20 tools on 10,000 pages,
// and a million reads by 40 agents, each stored by itself, as if no two had come together.
// Exits with 1 when a target is missed.
import { randomUUID } from "node:crypto";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { privateFolder } from "../dist/node/live/private-folder.js";
import { DAY, UsageDatabase } from "../dist/node/usage/database.js";
import { summarize } from "../dist/node/usage/read.js";
import { summarizeReads, writeReads } from "../dist/node/usage/reads.js";
import { nowInSeconds } from "../dist/node/usage/store.js";
import { writeCalls } from "../dist/node/usage/write.js";
import { peakResidentMb } from "../test/support/process-stats.js";
import { CLI, freePort, judge, median, scratch, startServer, until } from "./support/servers.js";

const CALLS = 1_000_000;
const DAYS = 365;
const RUNS = 5;
const PROMPT_MS = 1000;
const now = nowInSeconds();

const READS = 1_000_000;
let seed = 8;
const random = () => {
  seed = (seed * 16_807) % 2_147_483_647;
  return seed / 2_147_483_647;
};
/** From 0 to below `count`, the low ones most often. */
const skewed = (count) => Math.floor(random() ** 3 * count);
const since = now - (now % DAY) - (DAYS - 1) * DAY;

function* readsByDay() {
  const readAt = (index) => {
    const [isMissing, format] = [random() < 0.1, ["html", "markdown", "mcp"][skewed(3)]];
    return {
      at: since + Math.floor(((now - since) * index) / READS),
      agent: `Agent ${skewed(40)}`,
      format,
      path: isMissing ? `/old/${Math.floor(random() * 1e6)}` : `/docs/page-${Math.floor(random() * 10_000)}.html`,
      isMissing,
      reads: 1,
      markdownTokens: format === "markdown" ? 900 : 0,
      htmlTokens: format === "markdown" ? 9000 : 0,
    };
  };
  yield* byDay(READS, readAt);
}

function* byDay(count, itemAt) {
  const perDay = Math.ceil(count / DAYS);
  for (let first = 0; first < count; first += perDay) {
    yield Array.from({ length: Math.min(perDay, count - first) }, (_, i) => itemAt(first + i));
  }
}

function* callsByDay() {
  const callAt = (index) => {
    const source = random() < 0.3 ? "mcp" : "page";
    const luck = random();
    const outcome = luck < 0.05 ? ["invalid_input", "not_found", "timeout"][skewed(3)] : luck < 0.1 ? "empty" : "ok";
    return {
      at: since + Math.floor(((now - since) * index) / CALLS),
      tool: `tool_${skewed(20)}`,
      source,
      path: source === "page" ? `/docs/page-${skewed(10_000)}.html` : "",
      outcome,
      ms: skewed(800),
      chars: skewed(6000),
      miss: outcome === "empty" ? `a question about topic ${skewed(20_000)}` : undefined,
    };
  };
  yield* byDay(CALLS, callAt);
}

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

async function wallMs(work) {
  const startedAt = performance.now();
  await work();
  return Math.round(performance.now() - startedAt);
}

function measureStore(file) {
  const db = new UsageDatabase(file);
  let writing = 0;
  for (const calls of callsByDay()) writing += cpuMs(() => writeCalls(db, calls));
  db.all("PRAGMA wal_checkpoint(TRUNCATE)");
  console.log(
    `Stored in ${((writing * 1000) / CALLS).toFixed(0)} µs of CPU a call, in ${(statSync(file).size / 1e6).toFixed(0)} MB.`,
  );

  writing = 0;
  for (const reads of readsByDay()) writing += cpuMs(() => writeReads(db, reads));
  db.all("PRAGMA wal_checkpoint(TRUNCATE)");
  console.log(
    `Stored in ${((writing * 1000) / READS).toFixed(0)} µs of CPU a read, in ${(statSync(file).size / 1e6).toFixed(0)} MB with the calls.`,
  );

  // The same screen without rollups, less its percentiles and unanswered texts.
  const scan = (days) => {
    for (const column of [`at / ${DAY}`, "tool", "path"]) {
      const sums = `SELECT ${column}, count(*), sum(outcome != 'ok'), avg(ms) FROM calls WHERE at >= :since GROUP BY 1`;
      db.all(sums, { since: now - days * DAY });
    }
  };
  const rows = [1, 30, DAYS].map((days) => {
    const summed = median(
      Array.from({ length: RUNS }, () => cpuMs(() => summarize(db, { days, now, retentionDays: 400 }))),
    );
    const reads = median(
      Array.from({ length: RUNS }, () => cpuMs(() => summarizeReads(db, { days, now, retentionDays: 400 }))),
    );
    return {
      days,
      "reads, CPU ms": reads,
      "calls, CPU ms": summed,
      "scanning the calls, CPU ms": cpuMs(() => scan(days)),
    };
  });
  console.table(rows);
}

async function measureDashboard(data) {
  const token = randomUUID();
  const adminUrl = `http://127.0.0.1:${await freePort()}`;
  const site = join(scratch, "site");
  mkdirSync(site);
  writeFileSync(join(site, "index.html"), "<title>Site</title><p>One page.</p>");
  process.env.TOOLFRONT_ADMIN_TOKEN = token;
  const flags = ["--data", data, "--admin-port", new URL(adminUrl).port];
  const server = await startServer(process.execPath, (port) => [CLI, "serve", site, "--port", `${port}`, ...flags]);
  await until(async () => (await (await fetch(`${server.url}/.webmcp/health`)).json()).indexed);

  const browser = await launchChromium();
  const [opening, usage, year] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    const shown = (selector) => page.waitForFunction((wanted) => !!document.querySelector(wanted), selector);
    opening.push(await wallMs(() => page.goto(`${adminUrl}/#token=${token}`).then(() => shown("canvas"))));
    await page.goto("about:blank");
    const tables = () =>
      Promise.all(["Reads by page", "Calls by tool"].map((label) => shown(`[aria-label="${label}"]`)));
    usage.push(await wallMs(() => page.goto(`${adminUrl}/#usage`).then(tables)));
    const charts = () =>
      Promise.all(["calls", "reads"].map((noun) => shown(`[aria-label*="1,000,000 ${noun}"] canvas`)));
    await page.getByRole("button", { name: "Year" }).focus();
    year.push(await wallMs(() => page.keyboard.press("Enter").then(charts)));
    await page.close();
  }
  await browser.close();
  judge(`the dashboard opens within ${PROMPT_MS} ms`, `${median(opening)} ms`, median(opening) <= PROMPT_MS);
  judge(`Usage opens within ${PROMPT_MS} ms`, `${median(usage)} ms`, median(usage) <= PROMPT_MS);
  judge(`the whole year is charted within ${PROMPT_MS} ms`, `${median(year)} ms`, median(year) <= PROMPT_MS);

  let lines = 0;
  const exporting = await wallMs(async () => {
    const csv = await fetch(`${adminUrl}/api/calls.csv?days=${DAYS}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    for await (const text of csv.body.pipeThrough(new TextDecoderStream())) lines += text.split("\n").length - 1;
  });
  const peakMb = peakResidentMb(server.pid);
  judge(
    "the export holds every call",
    `${lines - 1} in ${exporting} ms, server's peak ${peakMb} MB`,
    lines - 1 === CALLS,
  );
}

const data = join(scratch, "data");
const folder = privateFolder(data);
folder.prepare();
measureStore(folder.pathOf("usage.sqlite"));
await measureDashboard(data);
