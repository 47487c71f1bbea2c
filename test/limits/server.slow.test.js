// The server's size limits, each just inside and just past its edge, in one process with a capped heap.
import { once } from "node:events";
import { join } from "node:path";
import { createGunzip, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { loadConfig } from "../../src/node/live/config-file.ts";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, rawStream, startOrigin, TAG } from "../support/http.js";

const KIB = 1024;
const MIB = KIB * KIB;
const HTML = { "content-type": "text/html" };
const padded = (start, size) => start.padEnd(size, " ");
const bomb = (start, megabytes) =>
  Buffer.concat([gzipSync(start), ...Array(megabytes).fill(gzipSync(" ".repeat(MIB)))]);
const routes = {
  "/": htmlPage("Home", '<p>Kettles <a href="/bomb">bomb</a></p>'),
  "/robots.txt": (_, res) => res.end(padded("Sitemap: /map.xml.gz\n", 2 * MIB)),
  "/map.xml.gz": (_, res) => res.end(bomb("<urlset><url><loc>/mapped</loc></url>", 50)),
  "/bomb": (_, res) => res.writeHead(200, { ...HTML, "content-encoding": "gzip" }).end(bomb(htmlPage("Bomb"), 400)),
};
let site;

beforeAll(async () => {
  const origin = await startOrigin(routes);
  site = await serve(origin.url, { args: ["--verbose"], env: { NODE_OPTIONS: "--max-old-space-size=384" } });
});

async function markdownStatus(html) {
  routes["/page"] = html;
  return (await raw(`${site.url}/page`, { headers: { accept: "text/markdown" } })).status;
}
const post = async (path, body) =>
  (
    await raw(`${site.url}/.webmcp/${path}`, {
      method: "POST",
      body,
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    })
  ).status;
const errorOf = async (tool, input) => (await site.call(tool, input)).error?.code;

test.each([
  ["a page's bytes", 16 * MIB, (size) => markdownStatus(padded("<p>Text", size)), [200, 406]],
  ["a page's nesting", 512, (depth) => markdownStatus(`${"<div>".repeat(depth)}Text`), [200, 406]],
  ["a page's tags", 1_000_000, (count) => markdownStatus(`Text${"<br>".repeat(count)}`), [200, 406]],
  [
    "an MCP request",
    64 * KIB,
    (size) => post("mcp", padded('{"jsonrpc":"2.0","id":1,"method":"tools/list"}', size)),
    [200, 413],
  ],
  ["a beacon", 8 * KIB, (size) => post("events", padded("{}", size)), [400, 413]],
  ["a query", 1000, (length) => errorOf("search_site", { query: "k".repeat(length) }), [undefined, "invalid_input"]],
  ["a number of results", 20, (limit) => errorOf("search_site", { limit }), [undefined, "invalid_input"]],
  [
    "a path",
    4096,
    (length) => errorOf("read_markdown_page", { path: "/".padEnd(length, "a") }),
    ["not_found", "invalid_input"],
  ],
])("%s: %d passes, and one more is refused", async (_, limit, attempt, expected) => {
  expect([await attempt(limit), await attempt(limit + 1)]).toEqual(expected);
});

test("headers: 64 KiB from a client, 128 KiB from the origin", async () => {
  const sending = async (size) =>
    (await raw(`${site.url}/.webmcp/health`, { headers: { cookie: "a".repeat(size) } })).status;
  expect([await sending(63 * KIB), await sending(64 * KIB)]).toEqual([200, 431]);
  const receiving = async (size) => {
    routes["/headers"] = (_, res) => res.setHeader("x-long", "a".repeat(size)).end();
    return (await raw(`${site.url}/headers`, { maxHeaderSize: MIB })).status;
  };
  expect([await receiving(127 * KIB), await receiving(128 * KIB)]).toEqual([200, 502]);
});

test("one tag in the head: 1 MiB", async () => {
  const isTagged = async (size) => {
    routes["/long-tag"] = `<html><link href="${"a".repeat(size)}"></head>`;
    return !!(await raw(`${site.url}/long-tag`)).text.match(TAG);
  };
  expect([await isTagged(MIB - 8 * KIB), await isTagged(MIB + 8 * KIB)]).toEqual([true, false]);
});

test("what unpacks to hundreds of megabytes is refused by the crawler and as Markdown, and streamed to people", async () => {
  await site.waitFor(/Skipped \/map\.xml\.gz/);
  await site.waitFor(/Skipped \/bomb: past a size/);
  expect((await raw(`${site.url}/bomb`, { headers: { accept: "text/markdown" } })).status).toBe(406);
  const response = await rawStream(`${site.url}/bomb`);
  expect(`${await once(response.pipe(createGunzip()), "data")}`).toMatch(TAG);
  response.destroy();
  expect(await site.health()).toMatchObject({ indexed: true, pages: 1 });
});

test("a config file: 4 MiB", () => {
  const load = (size) => loadConfig(join(tempFolder({ "a.json": padded("{}", size) }), "a.json"));
  expect(load(4 * MIB).enabled).toBe(true);
  expect(() => load(4 * MIB + 1)).toThrow(/larger than the limit/);
});
