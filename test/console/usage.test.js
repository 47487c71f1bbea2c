import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { UsageDatabase } from "../../src/node/usage/database.ts";
import { endpointClient } from "../mcp/clients.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin, TAG } from "../support/http.js";
import { BAKERY, serveConsole } from "./console.js";

const privateFile = (site, name = "") => join(site.cwd, ".toolfront/.private", name);
const totalCalls = async (site) => (await site.api("usage")).total.calls;

describe("counting", () => {
  let site;
  const rows = async () => (await site.admin("/api/calls.csv")).text.trim().split("\r\n").slice(1);
  /** The calls that `act` adds, without their time. */
  async function added(act) {
    const before = (await rows()).length;
    await act();
    return (await rows()).slice(before).map((row) => row.replaceAll('"', "").replace(/^.*?,/, ""));
  }

  beforeAll(async () => {
    const origin = await startOrigin({
      "/": htmlPage("Home", '<p>Bread.</p><a href="/?page=2">More</a> <a href="/order.html">Order</a>'),
      "/?page=2": htmlPage("Second", "<p>Cakes and buns of every kind.</p>"),
      "/order.html": BAKERY["order.html"],
    });
    const packs = {
      forms: { list: [{ selector: "#late", name: "prepare_late" }] },
      custom: { tools: { weigh: { description: "Weighs a loaf.", module: "/weigh.js" } } },
    };
    site = await serveConsole(origin.url, { config: { packs, tools: { view_cart: { description: "The cart." } } } });
  });

  test("only tools that the site knows get a name of their own", async () => {
    const reports = [
      ["search", "search_site"],
      ["forms", "prepare_order"],
      ["forms", "prepare_late"],
      ["custom", "weigh"],
      ["mcp-server-client", "view_cart"],
      ["forms", "prepare_invented"],
      ["mcp-server-client", "constructor"],
      ["search", "invented"],
      ["invented", "search_site"],
    ];
    const calls = await added(async () => {
      for (const [pack, tool] of reports) expect((await site.beacon({ pack, tool })).status).toBe(204);
    });
    expect(calls.map((row) => row.split(",")[0])).toEqual([
      ...reports.slice(0, 5).map(([, tool]) => tool),
      "forms (other)",
      "mcp-server-client (other)",
    ]);
    expect((await site.admin("/metrics")).text).not.toContain("invented");
  });

  test("only indexed addresses, known outcomes and bounded figures are stored", async () => {
    const calls = await added(async () => {
      await site.beacon({ path: "/orders/ada-1815", outcome: "invented", ms: 1e12 }, { cookie: "session=ada" });
      await site.beacon({ path: "/order.html", input: "ada" }, { referer: `${site.url}/order.html?email=ada` });
      await site.beacon({}, { referer: `${site.url}/?page=2` });
      await site.beacon({ outcome: "empty", miss: "ada's address" });
    });
    expect(calls).toEqual([
      "search_site,page,,failed,3600000,90",
      "search_site,page,/order.html,ok,7,90",
      "search_site,page,/?page=2,ok,7,90",
      "search_site,page,/,empty,7,90",
    ]);
    const files = readdirSync(privateFile(site)).filter((name) => name.startsWith("usage"));
    const bytes = files.map((name) => readFileSync(privateFile(site, name), "latin1")).join();
    expect(bytes).toContain("/order.html");
    expect(bytes).not.toMatch(/ada[-']|=ada|127\.0\.0\.1/);
  });

  test("a beacon that is malformed, too large or from another site is refused", async () => {
    const events = `${site.url}/.webmcp/events`;
    const statuses = [];
    const calls = await added(async () => {
      const answers = await Promise.all([
        raw(events),
        raw(events, { method: "POST", body: "{" }),
        site.beacon({ ms: -1 }),
        site.beacon({ path: "https://elsewhere.example/" }),
        site.beacon({ padding: "x".repeat(9000) }),
        site.beacon({}, { origin: "https://elsewhere.example" }),
        site.beacon({}, { "sec-fetch-site": "same-site" }),
      ]);
      statuses.push(...answers.map(({ status }) => status));
    });
    expect([statuses, calls]).toEqual([[405, 400, 400, 400, 413, 403, 403], []]);
  });

  test("calls at the MCP endpoint are counted and scraped, and the owner's own tries are not", async () => {
    const client = await endpointClient(2026, site);
    const calls = await added(async () => {
      await client.call("search_site", { query: "bread" });
      await client.call("search_site", { query: "zeppelin" });
      await client.call("read_markdown_page", { path: "/nope" });
      expect((await site.api("try", { tool: "search_site", input: { query: "bread" } })).result.count).toBe(1);
    });
    expect(calls.map((row) => row.replace(/,\d+,\d+$/, ""))).toEqual([
      "search_site,mcp,,ok",
      "search_site,mcp,,empty",
      "read_markdown_page,mcp,,not_found",
    ]);
    const { text } = await site.admin("/metrics");
    expect(text).toContain('toolfront_tool_calls_total{tool="search_site",source="mcp",outcome="empty"} 1');
    expect(text).toContain('toolfront_tool_call_duration_seconds_count{tool="read_markdown_page"} 1');
    expect(text).toContain("toolfront_indexed_pages 3");
  });

  test("unanswered text is kept once the owner opts in, and stays text in a spreadsheet", async () => {
    expect((await site.api("usage")).misses).toEqual([]);
    await site.change({ set: "misses", on: true });
    await (await endpointClient(2025, site)).call("search_site", { query: "Zeppelin 語" });
    for (const miss of ["=1+1", " \t@SUM(A1)", 'a;=2,"b"\r\n-3', "\ud83d"])
      await site.beacon({ outcome: "empty", miss });
    await site.beacon({ miss: "found something" });
    await site.beacon({ tool: "list_site_pages", pack: "content", outcome: "empty", miss: "no search" });

    const { text } = await site.admin("/api/misses.csv");
    expect(text.startsWith('\ufeff"text","tool"')).toBe(true);
    const cells = text
      .trim()
      .split("\r\n")
      .slice(1)
      .map((row) => row.split(',"search_site"')[0]);
    expect(cells.sort()).toEqual([`"'=1+1"`, `"'@SUM(A1)"`, '"Zeppelin 語"', '"a;=2,""b"" -3"']);
    await site.api("forget-misses", {});
    expect((await site.api("usage")).misses).toEqual([]);
  });

  test("switched off, nothing is counted and pages send nothing", async () => {
    const runtime = async () => (await raw(`${site.url}/.webmcp/runtime.js`)).text;
    expect(await runtime()).toContain('"usage":');
    await site.change({ set: "usage", on: false });
    const calls = await added(async () => {
      expect((await site.beacon()).status).toBe(404);
      await (await endpointClient(2026, site)).call("search_site", { query: "bread" });
    });
    expect(calls).toEqual([]);
    expect(await runtime()).not.toContain('"usage":');
  });
});

describe("when things go wrong", () => {
  const config = { usage: { beaconsPerMinute: 1e6 } };

  test("kill -9 during writes keeps the config, and all counts but the last second's", async () => {
    const site = await serveConsole(BAKERY, { config });
    await site.change({ set: "pack", id: "facts", on: false });
    await site.beacon();
    expect(await totalCalls(site)).toBe(1);
    const accepted = [0];
    const untilKilled = async (act) => {
      for (let isAlive = true; isAlive; ) await act().catch(() => (isAlive = false));
    };
    const busy = [
      untilKilled(async () => (await site.beacon()).status === 204 && accepted.push(Date.now())),
      untilKilled(() => site.change({ set: "pack", id: "c2pa", on: accepted.length % 2 === 0 })),
    ];
    await expect.poll(() => accepted.at(-1) - accepted[1]).toBeGreaterThan(2000);
    const killedAt = Date.now();
    await site.stop("SIGKILL");
    await Promise.all(busy);

    const again = await site.restart({ indexed: false });
    const calls = await totalCalls(again);
    expect(calls).toBeGreaterThanOrEqual(accepted.filter((at) => at < killedAt - 1000).length);
    expect(calls).toBeLessThanOrEqual(accepted.length + 1);
    expect(JSON.parse(again.configText())).toMatchObject({ ...config, packs: { facts: false } });
    const db = new UsageDatabase(privateFile(site, "usage.sqlite"));
    expect(db.all("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
    expect(db.all("SELECT count(*) AS calls FROM calls")).toEqual([{ calls }]);
  });

  test.skipIf(!which.sync("prlimit", { nothrow: true }))(
    "a disk that takes no more bytes affects no visitor, and the calls are stored once it does",
    async () => {
      const site = await serveConsole(BAKERY, { config });
      const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${site.pid}`, `--fsize=${bytes}:`]);
      await site.beacon();
      expect(await totalCalls(site)).toBe(1);
      limitFiles(0);
      expect((await site.beacon()).status).toBe(204);
      await site.waitFor(/Calls are not being stored/);
      expect((await site.beacon()).status).toBe(204);
      expect((await raw(site.url)).text).toMatch(TAG);
      expect((await site.call("search_site", { query: "rye" })).count).toBe(1);
      expect((await site.admin("/metrics")).text).toContain("toolfront_usage_store_ok 0");
      expect((await site.change({ set: "enabled", on: false })).error.message).toMatch(/^Nothing was saved/);
      expect(JSON.parse(site.configText())).toEqual(config);

      limitFiles("unlimited");
      await site.waitFor(/being stored again/);
      expect(await totalCalls(site)).toBe(3);
      expect(site.output().match(/not being stored/g)).toHaveLength(1);
    },
  );

  test("without SQLite the site is served and the metrics count, up to a client's allowance", async () => {
    const options = { config: { usage: { beaconsPerMinute: 2 } }, env: { NODE_OPTIONS: "--no-addons" } };
    const site = await serveConsole(BAKERY, options);
    const answers = [await site.beacon(), await site.beacon(), await site.beacon()];
    expect(answers.map(({ status }) => status)).toEqual([204, 204, 429]);
    await site.waitFor(/Calls are not being stored/);
    expect((await site.call("search_site", { query: "rye" })).count).toBe(1);
    expect((await site.admin("/metrics")).text).toContain('source="page",outcome="ok"} 2');
    expect((await site.admin("/api/calls.csv")).status).toBe(503);
    expect(await site.stop()).toBe(0);
  });
});
