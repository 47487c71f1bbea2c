// What counting agents adds to the proxy's CPU time for a 100 KB page. Needs nginx.
// Two processes differ by more than the target, so one server takes short turns with and without its counter.
// Exits with 1 when a target is missed.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Pool } from "undici";
import { siteFolder } from "../test/support/shared.js";
import { CLI, freePort, judge, scratch, startNginx, startServer, until, writeScratch } from "./support/servers.js";

const PAGES = 500;
const REQUESTS_IN_A_TURN = 50;
/** After these, the reads are stored. The server does that every 30 seconds, so this is 333 reads a second. */
const TURNS_IN_A_ROUND = 200;
const ROUNDS = 3;
const WARM_UP_TURNS = 100;
const MAX_RATIO = 1.03;
const TOKEN = randomUUID();
const AGENTS = ["GPTBot", "ClaudeBot", "PerplexityBot", "ChatGPT-User", "Claude-User"];

const page = readFileSync(`${siteFolder("python")}/library/random.html`, "utf8");
const paths = Array.from({ length: PAGES }, (_, i) => `/page-${i}.html`);
// The crawl gets short pages, and the load the long one.
for (const path of paths) writeScratch(path, `<title>${path}</title><p>This is ${path}.</p>`);
writeScratch("index.html", `<title>Site</title>${paths.map((path) => `<a href="${path}">${path}</a>`).join(" ")}`);
writeScratch("long.html", page);
const origin = await startNginx(
  "",
  `root ${scratch}; log_not_found off; if ($http_user_agent !~ Toolfront) { rewrite ^/page- /long.html; }`,
);

/** A copy of the build in which a header passes the counter by, or has it store its sums in the timer's place. */
function steerableBuild() {
  const [root, copy] = [join(dirname(CLI), "../.."), join(scratch, "build")];
  for (const name of ["dist", "package.json"]) cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  function patch(name, text, replacement) {
    const source = readFileSync(join(copy, name), "utf8");
    assert.match(source, text);
    writeFileSync(join(copy, name), source.replace(text, replacement));
  }
  const counter = `{ seeCalls() {}, watch: (req, url) =>
    req.headers.counter === "on" ? agents.watch(req, url) : void (req.headers.counter === "store" && agents.handOver()) }`;
  patch("dist/node/serve.js", /(?<=createProxy\(origin, site, )agents/, counter);
  patch("dist/node/usage/agent-counter.js", /(?<=HAND_OVER_EVERY_MS = )\w+/, "3_600_000");
  return join(copy, "dist/cli/main.js");
}

process.env.TOOLFRONT_ADMIN_TOKEN = TOKEN;
const [cli, adminPort] = [steerableBuild(), await freePort()];
const flags = ["--admin-port", `${adminPort}`, "--data", join(scratch, "data")];
const server = await startServer(process.execPath, (port) => [cli, "serve", origin.url, "--port", `${port}`, ...flags]);
await until(async () => (await (await fetch(`${server.url}/.webmcp/health`)).json()).indexed);
const admin = async (path) =>
  (await fetch(`http://127.0.0.1:${adminPort}/api/${path}`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();

let seed = 8;
function below(count) {
  seed = (seed * 16_807) % 2_147_483_647;
  return seed % count;
}

const pool = new Pool(server.url, { connections: 16 });
async function get(counter, name) {
  const agent = `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) ${name} Safari/537.36`;
  const headers = { counter, "user-agent": agent };
  const { statusCode, body } = await pool.request({ method: "GET", path: paths[below(PAGES)], headers });
  assert.equal(statusCode, 200);
  await body.dump({ limit: 2 ** 20 });
}

/** Of all the server's threads. A turn is too short for the ticks of /proc/PID/stat. */
async function cpuUs(work) {
  const tasks = `/proc/${server.pid}/task`;
  const sum = () =>
    readdirSync(tasks).reduce(
      (ns, id) => ns + Number.parseInt(readFileSync(`${tasks}/${id}/schedstat`, "utf8"), 10),
      0,
    );
  const before = sum();
  await work();
  return (sum() - before) / 1000;
}

const person = () => `Chrome/150.0.${below(200)}`;
const SIDES = {
  uncounted: () => get("off", person()),
  people: () => get("on", person()),
  agents: () => get("on", `${AGENTS[below(AGENTS.length)]}/1.0`),
};

/** The turns come in a random order, since one may leave garbage for the next to collect. */
async function round(turns) {
  const us = { uncounted: [], people: [], agents: [] };
  for (let turn = 0; turn < turns; turn++) {
    for (const left = Object.keys(SIDES); left.length > 0; ) {
      const [side] = left.splice(below(left.length), 1);
      us[side].push(await cpuUs(() => Promise.all(Array.from({ length: REQUESTS_IN_A_TURN }, SIDES[side]))));
    }
  }
  // This route waits until all is stored.
  return { ...us, storing: await cpuUs(() => get("store", person()).then(() => admin("failing-steps"))) };
}

await round(WARM_UP_TURNS);
const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await round(TURNS_IN_A_ROUND));
const { total, pages } = await admin("reads");
assert.equal(total.reads, (WARM_UP_TURNS + ROUNDS * TURNS_IN_A_ROUND) * REQUESTS_IN_A_TURN);
assert.match(pages[0].path, /^\/page-/);
await pool.close();

const all = (side) => rounds.flatMap((measured) => measured[side]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const uncounted = all("uncounted");
const storing = mean(all("storing"));
console.log(`A page takes ${(mean(uncounted) / REQUESTS_IN_A_TURN).toFixed(0)} µs of CPU without the counter.`);
console.log(`Storing ${TURNS_IN_A_ROUND * REQUESTS_IN_A_TURN} reads takes ${(storing / 1000).toFixed(0)} ms.`);
for (const [side, stored] of [
  ["people", 0],
  ["agents", storing / TURNS_IN_A_ROUND],
]) {
  const added = all(side).map((us, turn) => (us + stored - uncounted[turn]) / mean(uncounted));
  const extra = mean(added);
  const error = Math.sqrt(mean(added.map((value) => (value - extra) ** 2)) / added.length);
  const measured = `${(1 + extra).toFixed(3)}x, with a standard error of ${error.toFixed(3)}`;
  judge(`requests from ${side} only, at most ${MAX_RATIO}x`, measured, 1 + extra <= MAX_RATIO);
}
