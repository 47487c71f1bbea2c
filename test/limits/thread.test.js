// Where the CPU goes when strangers ask for work. The clock plays no part.
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { endpointClient, GENERATIONS } from "../mcp/clients.js";
import { startEmbeddings } from "../meaning/stand-in.js";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";

const wordOf = (n) =>
  `${(n * 7919) % 3001}`.replace(/\d/g, (digit) => "ka lo mi nu pe ra si to vu ze".split(" ")[digit]);
const words = (first, count) => Array.from({ length: count }, (_, i) => wordOf(first + i * i)).join(" ");
const sections = (seed, count) =>
  Array.from({ length: count }, (_, n) => `<h2>${words(seed + n, 2)}</h2><p>${words(seed * n, 60)}</p>`).join("");
/** Few pages, so that no site is too small to count. */
const SITE = {
  "index.html": htmlPage("Home", sections(1, 3)),
  "short.html": htmlPage("Short", "<ul><li><a href=/>a</a><li><b>b</b></ul>".repeat(1100)),
  ...Object.fromEntries([2, 3, 4].map((n) => [`${n}.html`, htmlPage(`Part ${n}`, sections(n, 600))])),
};
const longSearch = (n) => ({ query: words(n, 100), alternatives: [words(n + 1, 20), words(n + 2, 20)], limit: 20 });

const nanoseconds = (pid, thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
const byThread = (pid) => new Map(readdirSync(`/proc/${pid}/task`).map((id) => [Number(id), nanoseconds(pid, id)]));

/** The CPU of the thread that serves pages, over that of the busiest other. */
async function mainOverBusiest({ pid }, ask) {
  for (let n = 0; n < 5; n++) await ask(n);
  const before = byThread(pid);
  for (let n = 5; n < 15; n++) await ask(n);
  const used = new Map([...byThread(pid)].map(([id, time]) => [id, time - (before.get(id) ?? 0)]));
  const main = used.get(pid);
  used.delete(pid);
  return main / Math.max(...used.values());
}

describe.runIf(process.platform === "linux")("the thread that serves pages does the lesser part of", () => {
  let site;
  beforeAll(async () => {
    const { meaning } = await startEmbeddings();
    site = await serve(SITE, { config: { packs: { search: { meaning } } } });
    await vi.waitUntil(async () => (await site.health()).meaning, 120_000);
  });

  test("a search by words and meaning at /call", async () => {
    const ask = async (n) => expect((await site.call("search_site", longSearch(n))).count).toBeGreaterThan(0);
    expect(await mainOverBusiest(site, ask)).toBeLessThan(1);
  });

  test.each(GENERATIONS)("the same over MCP of %s", async (generation) => {
    const { call } = await endpointClient(generation, site);
    const ask = async (n) =>
      expect((await call("search_site", longSearch(n))).structuredContent.count).toBeGreaterThan(0);
    expect(await mainOverBusiest(site, ask)).toBeLessThan(1);
  });

  test("a read of a whole page", async () => {
    const ask = async () =>
      expect((await site.call("read_markdown_page", { path: "/short.html", wholePage: true })).markdown).toBeTruthy();
    expect(await mainOverBusiest(site, ask)).toBeLessThan(1);
  });

  test.each([
    ["a twin", "/short.html.md", "*/*"],
    ["negotiated Markdown", "/short.html", "text/markdown"],
  ])("%s", async (_, path, accept) => {
    const ask = async () => expect((await raw(site.url + path, { headers: { accept } })).text).toContain("# Short");
    expect(await mainOverBusiest(site, ask)).toBeLessThan(1);
  });
});

test("64 calls may wait, by whichever route, and then all further work is refused while pages are served", async () => {
  const gate = { held: [], isOpen: false };
  const { url } = await startOrigin((_, res) => (gate.isOpen ? res.end() : gate.held.push(res)));
  const tool = {
    name: "wait",
    description: "Waits.",
    inputSchema: { type: "object" },
    effect: "read",
    runs: "anywhere",
  };
  const cwd = tempFolder({
    "toolfront.config.json": '{"plugins":["./slow.mjs"]}',
    "slow.mjs": `export default { id: "slow", summary: "Slow.", plan: () => ({ tools: [${JSON.stringify(tool)}] }),
      handlers: { wait: async () => ({ status: (await fetch("${url}")).status }) } };`,
  });
  const site = await serve({ "index.html": htmlPage("Home", "<p>Kettles</p>") }, { cwd });
  const clients = await Promise.all(GENERATIONS.map((generation) => endpointClient(generation, site)));
  const refusalOf = ({ message }) => ({ error: { code: /answering many requests/.test(message) && "rate_limited" } });
  const routes = [
    () => site.call("wait"),
    ...clients.map((client) => () => client.call("wait").then(({ structuredContent }) => structuredContent, refusalOf)),
  ];
  const calls = Array.from({ length: 65 }, (_, n) => routes[n % routes.length]());

  expect(await Promise.race(calls)).toMatchObject({ error: { code: "rate_limited" } });
  for (const route of routes) expect(await route()).toMatchObject({ error: { code: "rate_limited" } });
  expect((await raw(`${site.url}/index.md`)).status).toBe(503);
  expect((await raw(site.url)).status).toBe(200);
  gate.isOpen = true;
  for (const res of gate.held) res.end();
  expect((await Promise.all(calls)).filter(({ status }) => status === 200)).toHaveLength(64);
});
