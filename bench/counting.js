// What counting agents adds to the proxy's CPU time for a 100 KB page, against a build that has no counter. Needs nginx and wrk.
// The two servers are loaded at the same time, so that the machine's noise falls on both alike.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { cpuMs } from "../test/support/process-stats.js";
import { siteFolder } from "../test/support/shared.js";
import {
  CLI,
  freePort,
  judge,
  median,
  scratch,
  startNginx,
  startServer,
  until,
  writeScratch,
} from "./support/servers.js";

const PAGES = 500;
/** Processes differ by a percent or two for good, so each load gets several pairs. */
const PAIRS = 3;
/** The counter hands over its sums every 30 seconds, and a round ends with that. */
const SECONDS = 30;
const WARM_UP_SECONDS = 5;
const MAX_RATIO = 1.03;
const TOKEN = randomUUID();
const AGENTS = ["GPTBot", "ClaudeBot", "PerplexityBot", "ChatGPT-User", "Claude-User"];
/** The share of requests that come from AI agents. */
const LOADS = { "people only": 0, "one in five an agent's": 0.2, "agents only": 1 };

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

function buildWithoutCounter() {
  const [root, copy] = [join(dirname(CLI), "../.."), join(scratch, "bare")];
  for (const name of ["dist", "package.json"]) cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  const file = join(copy, "dist/node/serve.js");
  const source = readFileSync(file, "utf8");
  assert.ok(source.includes("createProxy(origin, site, agents)"));
  writeFileSync(file, source.replace("createProxy(origin, site, agents)", "createProxy(origin, site)"));
  return join(copy, "dist/cli/main.js");
}

async function start(cli) {
  process.env.TOOLFRONT_ADMIN_TOKEN = TOKEN;
  const adminPort = await freePort();
  const flags = (port) => [
    "--port",
    `${port}`,
    "--admin-port",
    `${adminPort}`,
    "--data",
    join(scratch, `data-${port}`),
  ];
  const server = await startServer(process.execPath, (port) => [cli, "serve", origin.url, ...flags(port)]);
  await until(async () => (await (await fetch(`${server.url}/.webmcp/health`)).json()).indexed);
  const headers = { authorization: `Bearer ${TOKEN}` };
  const reads = async () =>
    (await (await fetch(`http://127.0.0.1:${adminPort}/api/reads`, { headers })).json()).total.reads;
  return { ...server, reads };
}

/** wrk's script. People come with 200 different browsers. */
const scriptFor = (share) =>
  writeScratch(
    "load.lua",
    `local agents = {${AGENTS.map((name) => `"${name}"`)}}
    request = function()
      local name = math.random() < ${share} and agents[math.random(#agents)] .. "/1.0" or "Chrome/150.0." .. math.random(200)
      local agent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) " .. name .. " Safari/537.36"
      return wrk.format("GET", "/page-" .. math.random(0, ${PAGES - 1}) .. ".html", { ["User-Agent"] = agent })
    end`,
  );

/** With the time to store the reads, which asking for them brings about. */
async function round(server, script, seconds) {
  const readsBefore = await server.reads();
  const before = cpuMs(server.pid);
  const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c16", `-d${seconds}s`, "-s", script, server.url]);
  assert.doesNotMatch(stdout, /Non-2xx/);
  const [requests, reads] = [Number(/(\d+) requests in/.exec(stdout)[1]), (await server.reads()) - readsBefore];
  return { us: ((cpuMs(server.pid) - before) * 1000) / requests, share: reads / requests };
}

const bare = buildWithoutCounter();
const runs = Object.fromEntries(Object.keys(LOADS).map((name) => [name, []]));
for (let pair = 0; pair < PAIRS; pair++) {
  const servers = [await start(CLI), await start(bare)];
  for (const [name, share] of Object.entries(LOADS)) {
    const script = scriptFor(share);
    const both = (seconds) => Promise.all(servers.map((server) => round(server, script, seconds)));
    await both(WARM_UP_SECONDS);
    const [counting, without] = await both(SECONDS);
    assert.ok(Math.abs(counting.share - share) < 0.01 && without.share === 0, "the reads are not all counted");
    runs[name].push({ counting: counting.us, without: without.us });
  }
  for (const server of servers) server.stop();
}
for (const [name, pairs] of Object.entries(runs)) {
  const ratios = pairs.map(({ counting, without }) => counting / without);
  const base = median(pairs.map(({ without }) => without)).toFixed(0);
  const spread = ratios.map((ratio) => ratio.toFixed(3)).join(", ");
  judge(
    `${name}, at most ${MAX_RATIO}x`,
    `${median(ratios).toFixed(3)}x of ${base} µs (${spread})`,
    median(ratios) <= MAX_RATIO,
  );
}
