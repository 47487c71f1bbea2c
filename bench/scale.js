// A large, changing site: the first answer, a refresh, a push, memory, and pages beside searches. `--pages=N` is the larger size.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { childrenOf, cpuMs, residentMb } from "../test/support/process-stats.js";
import { sharedPath } from "../test/support/shared.js";
import { CLI, freePort, judge, option, scratch, startServer, until, writeScratch } from "./support/servers.js";

// It listens only when started by its real path.
const BIG_SITE = realpathSync(sharedPath("sites/big-site.mjs"));
const { vocab, pathOf } = await import(BIG_SITE);
const PAGES = 20_000;
const CHANGED = 20;
const SEARCHES_PER_SECOND = 30;
const LOAD_SECONDS = 15;

const json = async (url, init) => (await fetch(url, init)).json();
const seconds = (since) => (performance.now() - since) / 1000;

/** With the children that have ended. */
function allCpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return cpuMs(pid) + (Number(fields[13]) + Number(fields[14])) * 10;
}

async function start(pages) {
  const origin = await startServer(process.execPath, (port) => [BIG_SITE, `${port}`, `${pages}`]);
  const adminPort = await freePort();
  const config = { crawl: { maxPages: 100_000 }, admin: { port: adminPort }, requestsPerMinute: 1e6 };
  const data = join(scratch, `data-${pages}`);
  const startedAt = performance.now();
  const server = await startServer(process.execPath, (port) => [
    ...[CLI, "serve", origin.url, "--port", `${port}`, "--data", data],
    ...["--config", writeScratch(`${pages}.json`, JSON.stringify(config))],
  ]);
  const site = {
    origin,
    server,
    startedAt,
    peakMb: 0,
    health: () => json(`${server.url}/.webmcp/health`),
    search: (query) =>
      json(`${server.url}/.webmcp/call/search_site?input=${encodeURIComponent(JSON.stringify({ query }))}`),
    async searchOverMcp(query, version) {
      const isStateless = version.startsWith("2026");
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
      };
      const params = { name: "search_site", arguments: { query }, ...(isStateless && { _meta }) };
      const response = await fetch(`${server.url}/.webmcp/mcp`, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
          "mcp-protocol-version": version,
          ...(isStateless && { "mcp-method": "tools/call", "mcp-name": params.name }),
        },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
      });
      if (response.status === 429) return response.json();
      // JSON, or one event that holds it.
      return JSON.parse(/{.*}/.exec(await response.text())[0]).result.structuredContent;
    },
    admin(path, body = {}) {
      const authorization = `Bearer ${readFileSync(join(data, ".private/admin-token"), "utf8").trim()}`;
      return json(`http://127.0.0.1:${adminPort}${path}`, {
        method: "POST",
        headers: { authorization },
        body: JSON.stringify(body),
      });
    },
    async idle() {
      for (
        let health = {};
        !health.indexed || health.crawl === "running" || childrenOf(server.pid).length > 0;
        await sleep(250)
      ) {
        health = await site.health();
        if (health.crawl === "failing") throw new Error("The crawl failed.");
      }
    },
    stop() {
      clearInterval(sampling);
      for (const { stop } of [server, origin]) stop();
    },
  };
  const sampling = setInterval(() => {
    try {
      site.peakMb = Math.max(
        site.peakMb,
        childrenOf(server.pid).reduce((sum, pid) => sum + residentMb(pid), residentMb(server.pid)),
      );
    } catch {
      // A child ended meanwhile.
    }
  }, 100);
  return site;
}

async function pageP95(site, search) {
  const words = (n) =>
    Array.from({ length: 140 }, (_, i) => vocab[Math.floor(vocab.length ** (((n * 140 + i) * 0.618) % 1)) - 1]);
  const searches = [];
  const ask = () => searches.push(search(words(searches.length).join(" ").slice(0, 1000)));
  const asking = search && setInterval(ask, 1000 / SEARCHES_PER_SECOND);
  const client = new Client(site.server.url);
  const times = [];
  for (const startedAt = performance.now(); seconds(startedAt) < LOAD_SECONDS; await sleep(20)) {
    const askedAt = performance.now();
    await (await client.request({ method: "GET", path: pathOf(times.length % 1000) })).body.dump();
    times.push(performance.now() - askedAt);
  }
  clearInterval(asking);
  await client.close();
  const answered = (await Promise.all(searches)).filter(({ error }) => !error).length;
  return { p95: times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)], answered, asked: searches.length };
}

async function changingSite() {
  const site = await start(PAGES);
  const { origin, server } = site;
  await until(async () => (await site.search("shop")).count > 0);
  const first = seconds(site.startedAt);
  await site.idle();
  const [crawlSeconds, crawlCpu] = [seconds(site.startedAt), allCpuMs(server.pid)];
  console.log(
    `${PAGES} pages: ${crawlSeconds.toFixed(0)} s, ${(crawlCpu / 1000).toFixed(0)} s of CPU, ${site.peakMb} MB.`,
  );
  judge(
    "first search answer within 10 s",
    `${first.toFixed(1)} s, ${(first / crawlSeconds).toFixed(2)} of the crawl`,
    first <= 10,
  );

  for (let i = 0; i < CHANGED; i++) await fetch(`${origin.url}/__set?change=${i * 997 + 5}`);
  await fetch(`${origin.url}/__stats?reset`);
  await site.admin("/api/index");
  await site.idle();
  const { requests, notModified } = await json(`${origin.url}/__stats`);
  const share = (allCpuMs(server.pid) - crawlCpu) / crawlCpu;
  const found = (await site.search("freshword1")).count > 0;
  judge(
    "a refresh gets at most 100 full answers",
    `${requests - notModified}, and ${notModified} 304s`,
    requests - notModified <= 100 && found,
  );
  judge("a refresh takes a tenth of the first crawl's CPU", share.toFixed(3), share <= 0.1);

  const pushed = PAGES - 3;
  for (let i = 0; i < 7; i++) await fetch(`${origin.url}/__set?change=${pushed}`);
  const pushedAt = performance.now();
  const pushing = site.admin("/refresh", { paths: [pathOf(pushed)] });
  await until(async () => (await site.search("freshword7")).results[0]?.snippet.includes("freshword7"));
  const wait = seconds(pushedAt);
  judge(
    "a pushed page is found within 5 s",
    `${wait.toFixed(1)} s, ${(wait / crawlSeconds).toFixed(3)} of the crawl`,
    wait <= 5,
  );
  await pushing;
  await site.idle();

  const routes = {
    "at /call": site.search,
    "over MCP 2025": (query) => site.searchOverMcp(query, "2025-11-25"),
    "over MCP 2026": (query) => site.searchOverMcp(query, "2026-07-28"),
  };
  await pageP95(site);
  for (const [route, search] of Object.entries(routes)) {
    const [idle, busy] = [await pageP95(site), await pageP95(site, search)];
    const slowing = busy.p95 / idle.p95;
    const detail = `${busy.p95.toFixed(1)} against ${idle.p95.toFixed(1)} ms; ${busy.answered} of ${busy.asked} searches answered`;
    const target = `a page's p95 beside long searches ${route} is at most 3x idle`;
    judge(target, `${slowing.toFixed(1)}x (${detail})`, slowing <= 3);
  }
  site.stop();
}

async function largeSite(pages) {
  const site = await start(pages);
  await site.idle();
  const { results } = await site.search(`sku${pages - 1}x`);
  const detail = `${site.peakMb} MB, ${seconds(site.startedAt).toFixed(0)} s, ${(allCpuMs(site.server.pid) / 1000).toFixed(0)} s of CPU`;
  const works = results[0]?.url.endsWith(pathOf(pages - 1));
  if (pages > 50_000) judge(`${pages} pages work`, detail, works);
  else judge(`${pages} pages take at most 1 GB`, detail, works && site.peakMb <= 1024);
  site.stop();
}

await changingSite();
for (const pages of (option("pages") ?? "50000,100000").split(",").map(Number).filter(Boolean)) await largeSite(pages);
