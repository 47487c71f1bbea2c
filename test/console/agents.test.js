// Counting agents' reads.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import crawlers from "crawler-user-agents";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { plan } from "../../src/edge/plan.ts";
import { noteMcpReads } from "../../src/edge/usage/mcp-reads.ts";
import { AgentCounter } from "../../src/node/usage/agent-counter.ts";
import { aiAgentName, programName } from "../../src/node/usage/agent-names.ts";
import { UsageDatabase } from "../../src/node/usage/database.ts";
import { summarizeReads, writeReads } from "../../src/node/usage/reads.ts";
import { nowInSeconds } from "../../src/node/usage/store.ts";
import { READ_LIMITS } from "../../src/node/usage/types.ts";
import { endpointClient } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

const claim = (name) => `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${name}/1.0)`;
const AGENTS = ["GPTBot", "ClaudeBot", "PerplexityBot", "ChatGPT-User", "Claude-User"];
const PERSON =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";
const MARKDOWN = { accept: "text/markdown" };

test("each of the table's samples gets a short name, and only those of AI agents count as such", () => {
  for (const { instances, tags = [] } of crawlers) {
    for (const sample of instances) {
      expect(aiAgentName(sample) || programName(sample), sample).toMatch(/^\w[\w .!/-]{0,59}$/);
      if (tags.includes("ai-crawler")) expect(aiAgentName(sample), sample).not.toBe("");
    }
  }
  const known = [...AGENTS, "Google-Agent", "meta-externalfetcher"];
  expect(known.map((name) => aiAgentName(claim(name)))).toEqual(known);
  expect([PERSON, claim("Googlebot"), "curl/8.5.0", ""].map(aiAgentName)).toEqual(["", "", "", ""]);
});

describe("a running server", () => {
  let site;
  const get = (path, agent, headers, method) =>
    raw(site.url + path, { method, headers: { "user-agent": agent, ...headers } });
  async function sums() {
    const rows = (await site.admin("/api/reads.csv")).text.replaceAll('"', "").trim().split("\r\n").slice(1);
    const counts = {};
    for (const [, key, reads] of rows.map((row) => /,(.*),(\d+)$/.exec(row)))
      counts[key] = (counts[key] ?? 0) + Number(reads);
    return counts;
  }
  /** The reads that `act` adds, by agent, page, format and outcome. */
  async function added(act) {
    const before = await sums();
    await act();
    const gains = Object.entries(await sums()).map(([key, reads]) => [key, reads - (before[key] ?? 0)]);
    return Object.fromEntries(gains.filter(([, reads]) => reads > 0));
  }

  beforeAll(async () => {
    const typed =
      (type, status = 200) =>
      (_, res) =>
        res.writeHead(status, { "content-type": type }).end("x");
    const origin = await startOrigin({
      "/": htmlPage("Home", '<p>Bread.</p><a href="/?page=2">More</a> <a href="/rye">Rye</a>'),
      "/?page=2": htmlPage("Second", "<p>Cakes and buns of every kind.</p>"),
      "/rye": htmlPage("Rye", '<div class="wrapper"><p class="lead">Rye is baked daily.</p></div>'.repeat(30)),
      "/invoice/ada-1815": htmlPage("Invoice", "<p>Two loaves.</p>"),
      "/style.css": typed("text/css"),
      "/notes.md": typed("text/plain"),
      "/broken": typed("text/html", 500),
      "/gone": typed("text/html", 410),
      "/cached": typed("text/html", 304),
      "/cached.png": typed("image/png", 304),
    });
    site = await serveConsole(origin.url, { config: { requestsPerMinute: 10_000 } });
  });

  test("shows 120 reads by five AI agents and 11 MCP calls, by agent and page", async () => {
    for (const name of AGENTS) {
      const round = [["/"], ["/rye.md"], ["/rye", MARKDOWN], ["/llms.txt"]];
      for (let i = 0; i < 6; i++) await Promise.all(round.map(([path, headers]) => get(path, claim(name), headers)));
    }
    const [older, newer] = await Promise.all([
      endpointClient(2025, site, {}, "Desk 語"),
      endpointClient(2026, site, {}, "coder"),
    ]);
    for (let i = 0; i < 5; i++)
      await Promise.all([
        older.call("read_markdown_page", { path: "/rye" }),
        newer.call("search_site", { query: "rye" }),
      ]);
    await newer.call("read_markdown_page", { path: "/spelt?customer=ada" });

    const { total, agents, pages, missing } = await site.api("reads");
    expect(total).toMatchObject({ reads: 131, html: 30, markdown: 60, llms: 30, mcp: 11, missing: 1 });
    const { headers } = await get("/rye.md", PERSON, { "toolfront-read": "1" });
    expect([total.htmlTokens, total.markdownTokens]).toEqual([
      60 * headers["x-original-tokens"],
      60 * headers["x-markdown-tokens"],
    ]);
    expect(Object.fromEntries(agents.map(({ agent, reads }) => [agent, reads]))).toEqual({
      ...Object.fromEntries(AGENTS.map((name) => [name, 24])),
      "Desk 語": 5,
      coder: 6,
    });
    expect(pages).toMatchObject([
      { path: "/rye", markdown: 60, mcp: 5 },
      { path: "/", html: 30 },
      { path: "/llms.txt", llms: 30 },
    ]);
    expect(missing).toMatchObject([{ path: "/spelt", agents: ["coder"] }]);
    const { text } = await site.admin("/metrics");
    expect(text).toContain('toolfront_agent_reads_total{agent="GPTBot",format="markdown"} 12');
    expect(text).toContain('toolfront_agent_reads_total{agent="coder",format="mcp"} 6');

    const owner = await openDashboard(site.link);
    await owner.open("Usage");
    await owner.sees(
      /Agents\s+7[\s\S]*Reads\s+131[\s\S]*Tokens saved\s+\d[\s\S]*own claim[\s\S]*\/rye\s[\s\S]*\/spelt\s+coder/,
    );
    await owner.press("Desk 語");
    await owner.sees(/What Desk 語 read[\s\S]*\/rye\s+Desk 語\s+5.MCP[\s\S]*No missing address/);
  });

  test("counts no person, no part of a page, no failure, and none of Toolfront's own reads", async () => {
    const tab = await openTab(`${site.url}/rye`, { userAgent: PERSON });
    const counted = await added(async () => {
      await tab.call("read_markdown_page", { path: "/" });
      await tab.page.goto(`${site.url}/llms.txt`);
      await site.api("read", { path: "/rye" });
      await site.api("state");
      for (const agent of [PERSON, claim("Googlebot")]) for (const path of ["/", "/nope"]) await get(path, agent);
      for (const path of ["/style.css", "/broken", "/cached.png", "/.webmcp/bridge.js", "/.webmcp/nope"])
        await get(path, claim("GPTBot"));
      await get("/", claim("GPTBot"), {}, "HEAD");
      await get("/", claim("GPTBot"), {}, "POST");
    });
    expect(counted).toEqual({});
  });

  test("names a page as the index does, and stores no address that may be personal", async () => {
    const counted = await added(async () => {
      const paths = [
        "/?page=2",
        "/rye?utm_source=ada-1",
        "/invoice/ada-1815",
        "/cached",
        "/nope;s=ada-1?to=ada-2",
        "/gone",
        "/admin/ada-3",
      ];
      for (const path of paths) await get(path, claim("GPTBot"));
      await get("/reset/ada-4", claim("GPTBot"), { cookie: "session=ada-5" });
      await get("/rye?toolfront=md", "curl/8.5.0");
      await get("/notes.md", "ada-6's own reader");
      await get("/spelt.md", "");
    });
    expect(counted).toEqual({
      "GPTBot,/?page=2,html,ok": 1,
      "GPTBot,/rye,html,ok": 1,
      "GPTBot,,html,ok": 2,
      "GPTBot,/nope,html,missing": 1,
      "GPTBot,/gone,html,missing": 1,
      "GPTBot,,html,missing": 2,
      "curl,/rye,markdown,ok": 1,
      "other,,markdown,ok": 1,
      "other,/spelt.md,markdown,missing": 1,
    });
    const folder = join(site.cwd, ".toolfront/.private");
    const files = readdirSync(folder).filter((name) => name.startsWith("usage"));
    const bytes = files.map((name) => readFileSync(join(folder, name), "latin1")).join();
    expect(bytes).toContain("/spelt.md");
    expect(bytes).not.toMatch(/ada-\d|=ada|127\.0\.0\.1/);
  });

  test("keeps a client's name as short text, also in a spreadsheet", async () => {
    const client = await endpointClient(2025, site, {}, `@SUM(A1)\n"<b>${"x".repeat(500)}`);
    const counted = await added(() => client.call("search_site", { query: "rye" }));
    expect(counted).toEqual({ [`'@SUM(A1) b ${"x".repeat(29)},,mcp,ok`]: 1 });
  });

  test("stores its last reads as it stops, names them in the access log, and counts none when switched off", async () => {
    const { reads } = (await site.api("reads")).total;
    await get("/", claim("GPTBot"));
    await site.stop();
    site = await site.restart({ indexed: false, args: ["--log", "json"], env: { TOOLFRONT_ADMIN_TOKEN: site.token } });
    expect((await site.api("reads")).total.reads).toBe(reads + 1);
    await get("/rye.md", claim("ClaudeBot"));
    await get("/style.css", PERSON);
    await site.waitFor(/"path":"\/rye.md","status":200,"ms":[\d.]+,"agent":"ClaudeBot","format":"markdown"/);
    await site.waitFor(/"path":"\/style.css","status":200,"ms":[\d.]+,"msg"/);
    await site.change({ set: "usage", on: false });
    expect(await added(() => get("/rye.md", claim("GPTBot")))).toEqual({});
  });
});

test("a flood of made-up agents and addresses stops adding rows, loses no count, and hides no known agent", async () => {
  vi.setSystemTime(Date.UTC(2026, 5, 17, 14, 30));
  const db = new UsageDatabase(":memory:");
  const state = { plan: plan(parseConfig({}), undefined, { server: true }) };
  const counter = new AgentCounter({ state: () => state }, (reads) => writeReads(db, reads));
  const request = (agent) => ({ method: "GET", headers: { "user-agent": agent } });
  const fetched = (agent, path, status) =>
    counter.watch(request(agent), new URL(`http://site${path}`))(status, (name) =>
      name === "content-type" ? "text/html" : "",
    );
  async function flood(from) {
    for (let i = from; i < from + 4000; i++) {
      fetched(claim("GPTBot"), `/missing-${i}`, 404);
      fetched(claim("GPTBot"), `/any-${i}?${"x".repeat(i % 1000)}`, 200);
      fetched(`bot-${i}`, `/${i}.md`, 404);
      const [response, params] = [
        new Response(),
        { _meta: { "io.modelcontextprotocol/clientInfo": { name: `client ${i}` } } },
      ];
      noteMcpReads(new Request("http://site/"), { params }, response, [{ address: `/${i}`, isMissing: true }]);
      counter.seeCalls(request(""), response);
    }
    await counter.handOver();
    return db.all("SELECT (SELECT count(*) FROM reads) + (SELECT count(*) FROM agents) AS rows")[0].rows;
  }
  const rows = await flood(0);
  expect(rows).toBeLessThan(7 * READ_LIMITS.missing);
  expect(await flood(4000)).toBe(rows);

  fetched(claim("ClaudeBot"), "/", 200);
  await counter.handOver();
  const period = { days: 1, now: nowInSeconds(), retentionDays: 400 };
  expect(summarizeReads(db, period)).toMatchObject({
    total: { reads: 32_001, missing: 24_000 },
    agentCount: READ_LIMITS.names + 3,
  });
  expect(summarizeReads(db, period, "ClaudeBot").total.reads).toBe(1);

  vi.setSystemTime(Date.UTC(2026, 5, 18, 20));
  fetched("curl/8.5.0", "/new.md", 404);
  await counter.handOver();
  expect(summarizeReads(db, { ...period, now: nowInSeconds() }).missing).toMatchObject([
    { path: "/new.md", agents: ["curl"] },
  ]);
  vi.useRealTimers();
});
