// What a task costs an agent with Toolfront's tools, and with accessibility snapshots. Both agents are scripts: no
// model is in the loop. `--tasks` lists every task, and `--site=NAME` runs one site. Exits with 1 when a target is missed.
import { readFileSync } from "node:fs";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { siteFolder } from "../test/support/shared.js";
import { snapshotAgent } from "./agent/snapshot-agent.js";
import { toolAgent } from "./agent/tool-agent.js";
import { startPhpSite } from "./support/php-site.js";
import { freePort, judge, startToolfront } from "./support/servers.js";

const SOLVED_TARGET = 90;
const DOCUMENTATION_TARGET = 10;
const DOCUMENTATION = ["python", "apache", "reference"];
const FORMS = "forms, all sites";
const LOGIN = {
  dokuwiki: { path: "/doku.php", form: { do: "login", u: "owner", p: "owner-test-pass" } },
  wordpress: { path: "/wp-login.php", form: { log: "owner", pwd: "owner-test-pass" } },
};
const { sites } = JSON.parse(readFileSync(new URL("agent/tasks.json", import.meta.url), "utf8"));

async function startSite(name) {
  if (DOCUMENTATION.includes(name)) return startToolfront(siteFolder(name));
  const port = await freePort();
  const origin = await startPhpSite(name, `http://127.0.0.1:${port}`);
  const { url, stop } = await startToolfront(origin.url, {}, port);
  return { url, stop: () => Promise.all([stop(), origin.stop()]) };
}

// The sites name other hosts, and the benchmark stays on this machine.
const proxy = { server: "http://127.0.0.1:9", bypass: "127.0.0.1" };
const browser = await launchChromium({}, { proxy });

async function run(agent, site, origin, task) {
  const context = await browser.newContext();
  if (task.signedIn) await context.request.post(origin + LOGIN[site].path, { form: LOGIN[site].form, maxRedirects: 0 });
  const outcome = await agent(await context.newPage(), origin, task);
  await context.close();
  return outcome;
}

const only = process.argv.find((arg) => arg.startsWith("--site="))?.slice("--site=".length);
const outcomes = [];
for (const [site, tasks] of Object.entries(sites).filter(([name]) => !only || name === only)) {
  const { url, stop } = await startSite(site);
  for (const task of tasks) {
    const snapshots = await run(snapshotAgent, site, url, task);
    if (!snapshots.isSolved) throw new Error(`The route does not lead to the answer: ${task.question}`);
    const tools = await run(toolAgent, site, url, task);
    // Giving up cheaply saves nothing.
    const saving = tools.isSolved ? snapshots.tokens / tools.tokens : 0;
    outcomes.push({ group: task.form ? FORMS : site, task, tools, snapshots, saving });
    if (process.argv.includes("--tasks")) {
      const verdict = tools.isSolved ? `${saving.toFixed(1)}x` : "FAILED";
      console.log([site, verdict, tools.calls, tools.tokens, snapshots.tokens, task.question].join("\t"));
    }
  }
  await stop();
}
await browser.close();

/** Of an even count, the mean of the middle two. */
function medianOf(items, value) {
  const sorted = items.map(value).sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const solvedIn = (some) => some.filter(({ tools }) => tools.isSolved).length;
const groups = [...Object.keys(sites), FORMS]
  .map((name) => [name, outcomes.filter(({ group }) => group === name)])
  .filter(([, some]) => some.length > 0);
const rowOf = (some) => ({
  solved: `${solvedIn(some)} of ${some.length}`,
  calls: medianOf(some, ({ tools }) => tools.calls),
  tokens: Math.round(medianOf(some, ({ tools }) => tools.tokens)),
  "of them definitions": Math.round(medianOf(some, ({ tools }) => tools.definitions)),
  "snapshot calls": medianOf(some, ({ snapshots }) => snapshots.calls),
  "snapshot tokens": Math.round(medianOf(some, ({ snapshots }) => snapshots.tokens)),
  "x fewer": Number(medianOf(some, ({ saving }) => saving).toFixed(1)),
  // A conversation pays for the definitions once, however many tasks follow.
  "x fewer, definitions paid": Number(
    medianOf(some, ({ saving, tools }) => (saving * tools.tokens) / (tools.tokens - tools.definitions)).toFixed(1),
  ),
});
console.log("Medians over model-labelled tasks. An unsolved task counts as a saving of 0.");
console.table(Object.fromEntries(groups.map(([name, some]) => [name, rowOf(some)])));

const solved = (100 * solvedIn(outcomes)) / outcomes.length;
judge(`${SOLVED_TARGET}% solved`, `${solved.toFixed(1)}% of ${outcomes.length}`, solved >= SOLVED_TARGET);
for (const [name, some] of groups.filter(([name]) => name !== FORMS)) {
  const saving = medianOf(some, ({ saving }) => saving);
  const measured = `${saving.toFixed(1)}x`;
  if (DOCUMENTATION.includes(name))
    judge(`${DOCUMENTATION_TARGET}x fewer tokens on ${name}`, measured, saving >= DOCUMENTATION_TARGET);
  else judge(`fewer tokens on ${name}`, measured, saving > 1);
}
