import { writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { CRAWLER_AGENT } from "../../src/edge/headers.ts";
import { llmsRoute } from "../../src/edge/routes/llms.ts";
import { hasNginx, startNginx } from "../hosts/nginx.js";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, raw, startOrigin, TAG } from "../support/http.js";
import { linksTo, operated, TOKEN } from "./changing-site.js";

const PAGES = {
  "/": htmlPage("Home", `<p>Welcome.</p>${linksTo(["/open", "/staff/"])}`),
  "/open": htmlPage("Open", "<p>Our rota of opening hours.</p>"),
  "/staff/": htmlPage("CANARY staff", "<p>The CANARY rota.</p>"),
};
const SEARCH = `/.webmcp/call/search_site?input=${encodeURIComponent('{"query":"rota"}')}`;
const askMcp = (url, name, input) =>
  raw(`${url}/.webmcp/mcp`, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
  });

async function nginxBefore(port, guard) {
  const pass = `proxy_pass http://127.0.0.1:${port};`;
  return (await startNginx({ server: `location / { ${pass} } location /staff/ { ${guard} ${pass} }` })).url;
}

test.runIf(hasNginx)(
  "a password in nginx keeps the index from all who come through it, until `site` is set",
  async () => {
    const site = await operated((await startOrigin(PAGES)).url, { config: {} });
    const users = join(tempFolder({ users: "ann:{PLAIN}secret\n" }), "users");
    const url = await nginxBefore(new URL(site.url).port, `auth_basic staff; auth_basic_user_file ${users};`);
    const indexStep = async () => {
      const state = await fetch(`${site.admin}/api/state`, { headers: { authorization: `Bearer ${TOKEN}` } });
      return (await state.json()).steps.find(({ title }) => title === "An index");
    };

    const refusals = [
      await raw(url + SEARCH),
      await raw(`${url}/llms.txt`),
      await raw(`${url}/llms-full.txt`),
      await raw(`${url}/.webmcp/health`),
      await askMcp(url, "search_site", { query: "rota" }),
      await askMcp(url, "read_markdown_page", { path: "/staff/", wholePage: true }),
    ];
    for (const { text } of refusals) expect(text).toMatch(/^(?!.*CANARY).*owner must set \\*"site/s);
    expect((await raw(`${url}/.webmcp/data/snapshot.json`)).status).toBe(204);
    expect((await fetch(`${url}/staff.md`)).status).toBe(401);
    expect(await (await fetch(`${url}/open.md`)).text()).toContain("opening hours");
    expect((await raw(`${url}/open`)).text.match(TAG)).toHaveLength(1);
    await site.waitFor(/Requests come through a proxy \(one had HTTP\/1\.0\)/);
    expect(await indexStep()).toMatchObject({ isDone: false, text: expect.stringContaining("through a proxy") });

    writeFileSync(site.configFile, JSON.stringify({ site: url }));
    const seen = [];
    const fullText = async () => seen[seen.push((await raw(`${url}/llms-full.txt`)).text) - 1];
    await expect.poll(fullText, { interval: 5 }).toContain("opening hours");
    expect(seen.join()).not.toContain("CANARY");
    expect(await indexStep()).toMatchObject({ isDone: true });
  },
);

describe("a sign of a proxy", () => {
  let unsettled;
  let byName;
  beforeAll(async () => {
    const { url } = await startOrigin(PAGES);
    [unsettled, byName] = [await serve(url), await serve(url, { config: { crawl: { via: "origin" } } })];
  });

  test("is not seen in a direct request, or in Toolfront's own", async () => {
    const own = { "user-agent": "Mozilla/5.0 (compatible; Toolfront)", "x-forwarded-for": "192.0.2.1" };
    for (const headers of [{}, { host: "localhost:9" }, own])
      expect((await raw(unsettled.url + SEARCH, { headers })).text).toContain("opening hours");
    expect(unsettled.output()).not.toContain("Requests come through");
  });

  test.each([
    { "x-forwarded-for": "192.0.2.1" },
    { "x-forwarded-proto": "https" },
    { forwarded: "for=203.0.113.7" },
    { "x-real-ip": "203.0.113.7" },
    { via: "1.1 Caddy" },
    { "cf-connecting-ip": "203.0.113.7" },
    { host: "shop.example" },
    { host: "upstream" },
  ])("is %j", async (headers) => {
    const search = async ({ url }) => JSON.parse((await raw(url + SEARCH, { headers })).text);
    expect(await search(unsettled)).toMatchObject({
      error: { code: "not_ready", message: expect.stringMatching(/owner must set/) },
    });
    expect((await search(byName)).results).toHaveLength(2);
  });
});

const hasNetwork = Object.values(networkInterfaces()).some((own) =>
  own.some(({ internal, family }) => !internal && family === "IPv4"),
);

test.runIf(hasNginx).for([
  ["127.0.0.1", "allow 127.0.0.1;"],
  ["localhost", "allow 127.0.0.1; allow ::1; allow 10.0.0.0/8; allow 172.16.0.0/12; allow 192.168.0.0/16;"],
  ["127.0.0.1", "allow 127.0.0.0/8;"],
])("a crawl of %s is refused by `%s deny all`", async ([host, allow], { skip }) => {
  skip(!hasNetwork && allow.includes("127.0.0.0/8"), "this machine has no address but loopback");
  const port = await freePort();
  const url = await nginxBefore(port, `${allow} deny all;`);
  const site = await serve((await startOrigin(PAGES)).url, { port, args: ["--site", url.replace("127.0.0.1", host)] });
  expect((await raw(`${url}/staff/`)).text).toContain("CANARY");
  expect((await raw(`${site.url}/llms-full.txt`)).text).toMatch(/^(?!.*CANARY).*opening hours/s);
});

test("the crawler's own request for llms.txt does not wait for the crawl, and a visitor's does", async () => {
  const host = { firstSnapshot: vi.fn() };
  async function statusFor(agent) {
    const request = new Request("http://site.test/llms.txt", { headers: { "user-agent": agent } });
    const next = async () => new Response(null, { status: 404 });
    return (await llmsRoute({ request, url: new URL(request.url), host, next })).status;
  }
  expect([await statusFor(CRAWLER_AGENT), host.firstSnapshot.mock.calls.length]).toEqual([503, 0]);
  expect([await statusFor("curl"), host.firstSnapshot.mock.calls.length]).toEqual([503, 1]);
});
