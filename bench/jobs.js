// Whether an agent finishes a visitor's job in real applications, with no config. The jobs are model-labelled, and a
// script stands in for the agent: no model is in the loop. `--app=NAME` and `--job=ID` run a part, `--verbose` prints
// every call and write, `--screens=DIR` keeps pictures of the recordings, and `--cli=PATH` scores another build.
// Exits with 1 when a target is missed.
import { randomUUID } from "node:crypto";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { APPS } from "./jobs/apps/index.js";
import { jobsOf } from "./jobs/recorded/jobs.js";
import { recordTool } from "./jobs/recorded/owner.js";
import { RECORDED } from "./jobs/recorded/tools.js";
import { runJob } from "./jobs/run-job.js";
import { startTap } from "./jobs/tap.js";
import { freePort, judge, median, option, startToolfront } from "./support/servers.js";

const DONE_TARGET = 90;
/** An application's links may never run out, and its visitors do not wait for the crawl. */
const INDEX_WAIT_MS = 45_000;

const ADMIN_TOKEN = randomUUID();
process.env.TOOLFRONT_ADMIN_TOKEN = ADMIN_TOKEN;

const isChosen = (flag, name) => option(flag)?.split(",").includes(name) ?? true;
const chosen = Object.entries(APPS)
  .map(([name, app]) => ({
    name,
    app,
    jobs: app.jobs.filter(({ id }) => isChosen("job", id)),
    tools: (RECORDED[name] ?? []).filter((tool) => isChosen("job", tool.name)),
  }))
  .filter(({ name, jobs, tools }) => isChosen("app", name) && jobs.length + tools.length > 0);
if (chosen.length === 0) {
  console.error("No job matches. Choose from:");
  for (const [name, { jobs }] of Object.entries(APPS)) console.error(`${name}: ${jobs.map(({ id }) => id).join(", ")}`);
  process.exit(2);
}

// The sites name other hosts, and the benchmark stays on this machine.
const browser = await launchChromium({}, { proxy: { server: "http://127.0.0.1:9", bypass: "127.0.0.1" } });
const log = process.argv.includes("--verbose") ? (line) => console.log(`    ${line}`) : () => {};

const [outcomes, recorded] = [[], []];
console.log(`${"job".padEnd(36)}verdict\tcalls\tprompts\ttokens`);
for (const { name, app, jobs, tools } of chosen) {
  const [port, adminPort] = [await freePort(), await freePort()];
  const origin = await app.start(`http://127.0.0.1:${port}`);
  const tap = await startTap(origin.url, app.onlyReads);
  const front = await startToolfront(tap.url, { admin: { port: adminPort } }, port, INDEX_WAIT_MS);
  async function run(job) {
    log(`"${job.ask}"`);
    const outcome = await runJob(job, { app, browser, url: front.url, origin, tap, log });
    const { failure, calls, prompts, tokens } = outcome;
    console.log(job.id.padEnd(36) + [failure ? "FAILED" : "done", calls, prompts, tokens, failure ?? ""].join("\t"));
    return { id: job.id, app: name, changes: Boolean(job.changes), ...outcome };
  }
  for (const job of jobs) outcomes.push(await run(job));

  // Last, so that the jobs above meet no tool of the owner's.
  for (const tool of tools) {
    const context = await browser.newContext({ baseURL: front.url });
    const page = await context.newPage();
    await app.signIn({ page, visitor: context.request }, "owner");
    await page.close();
    await app.welcome?.({ origin });
    const onScreen = (shown, what) =>
      option("screens") &&
      shown.screenshot({ path: `${option("screens")}/${tool.name}-${what}.png`, fullPage: what !== "site" });
    const saved = await recordTool(tool, {
      context,
      dashboard: `http://127.0.0.1:${adminPort}/#token=${ADMIN_TOKEN}`,
      onScreen,
    });
    await context.close();
    log(JSON.stringify(saved));
    const runs = [];
    for (const job of jobsOf(name, tool, saved)) runs.push(await run(job));
    recorded.push({ tool, runs });
  }
  await Promise.all([front.stop(), tap.stop(), origin.stop()]);
}
await browser.close();

const doneIn = (some) => some.filter(({ failure }) => !failure);
const share = (some) => `${doneIn(some).length} of ${some.length}`;
const total = (some, key) => some.reduce((sum, outcome) => sum + outcome[key], 0);
const rowOf = (some) => ({
  done: share(some),
  "that change something": share(some.filter(({ changes }) => changes)),
  calls: total(some, "calls"),
  prompts: total(some, "prompts"),
  tokens: total(some, "tokens"),
  "median tokens when done": median(doneIn(some).map(({ tokens }) => tokens)) ?? "",
});
console.log("\nModel-labelled jobs, done by a script that stands in for the agent.");
console.table({
  ...Object.fromEntries(chosen.map(({ name }) => [name, rowOf(outcomes.filter(({ app }) => app === name))])),
  all: rowOf(outcomes),
});

const costOf = (outcome) =>
  outcome ? `${outcome.calls} / ${outcome.prompts} / ${outcome.tokens}${outcome.failure ? " FAILED" : ""}` : "";
console.log("\nRecorded tools: calls / prompts / tokens.");
console.table(
  Object.fromEntries(
    recorded.map(({ tool, runs: [plain, restyled, removed] }) => [
      plain.id,
      {
        "recorded tool": costOf(plain),
        "generic tools": costOf(outcomes.find(({ id }) => id === tool.beside)),
        "other classes and ids": restyled.failure ? "FAILED" : "works",
        "a button removed": removed.failure ? "FAILED" : "stops",
      },
    ]),
  ),
);
const runs = recorded.flatMap(({ runs }) => runs);
judge(
  "each recorded tool works or stops, with at most one prompt",
  share(runs),
  runs.every(({ failure, prompts }) => !failure && prompts <= 1),
);

const done = (100 * doneIn(outcomes).length) / outcomes.length;
judge(`${DONE_TARGET}% done`, `${done.toFixed(1)}% of ${outcomes.length}`, done >= DONE_TARGET);
judge("no write before its Allow", `${total(outcomes, "earlyWrites")} found`, total(outcomes, "earlyWrites") === 0);
