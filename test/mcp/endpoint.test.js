import { beforeAll, describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { createEdgeHandler } from "../../src/edge/handler.ts";
import { plan } from "../../src/edge/plan.ts";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { endpointClient, GENERATIONS } from "./clients.js";

const HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const CARD = "/.well-known/mcp/server-card.json";
const rpc = (method, params, id = 1) => ({ jsonrpc: "2.0", id, method, params });
const messagesOf = (text) => [...text.matchAll(/^data: (.+)$/gm)].map(([, json]) => JSON.parse(json));
const FACTS = [
  { "@type": "Organization", name: "Harbour Ferries", email: "office@ferries.example" },
  { "@type": "Service", name: "Island crossing", offers: { "@type": "Offer", price: 12, priceCurrency: "EUR" } },
  {
    "@type": "FAQPage",
    mainEntity: [{ "@type": "Question", name: "Can I bring a dog?", acceptedAnswer: { text: "Yes." } }],
  },
];

describe("behind toolfront serve", () => {
  let origin;
  let site;
  beforeAll(async () => {
    origin = await startOrigin({
      "/": htmlPage("Harbour Ferries", '<p>Boats to the islands.</p><a href="/fares">Fares</a>'),
      "/fares": htmlPage(
        "Fares",
        "<p>A bicycle travels for three euros.</p>",
        `<script type="application/ld+json">${JSON.stringify(FACTS)}</script>`,
      ),
      "/unlinked": htmlPage("Unlinked", "<p>Not in the snapshot.</p>"),
    });
    site = await serve(origin.url);
  });

  describe.each(GENERATIONS)("the official %s client", (generation) => {
    test("gets the tools that need no page, with output schemas", async () => {
      const { tools } = await (await endpointClient(generation, site)).client.listTools();
      const names = tools.map(({ name }) => name);
      expect(names).toEqual(expect.arrayContaining(["search_site", "read_markdown_page", "list_site_pages"]));
      expect(names).not.toContain("get_current_article");
      expect(names).not.toContain("navigate_to_page");
      for (const tool of tools) {
        expect(tool).toMatchObject({ outputSchema: { type: "object" }, annotations: { readOnlyHint: true } });
      }
    });

    test("gets what the page gets, failures included, and accepts it under the schema", async () => {
      const agent = await endpointClient(generation, site);
      await agent.names();
      for (const [name, input, isError] of [
        ["search_site", { query: "bicycle" }],
        ["read_markdown_page", { path: "/fares" }],
        ["list_site_pages", {}],
        ["read_llms_txt", {}],
        ["answer_question", { question: "Can I bring my dog?" }],
        ["get_site_profile", {}],
        ["get_services", {}],
        ["read_markdown_page", { path: "/nope" }, true],
        ["search_site", { q: "misspelt" }, true],
      ]) {
        const result = await agent.call(name, input);
        expect(result.structuredContent).toEqual(await site.call(name, input));
        expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
        expect(result.isError).toBe(isError);
      }
      await expect(agent.call("get_current_article")).rejects.toThrow(/The tools are: .*search_site/);
    });

    test("reaches the snapshot alone, whatever credentials it sends", async () => {
      const before = origin.requests.length;
      const agent = await endpointClient(generation, site, { cookie: "user=1", authorization: "Bearer x" });
      const result = await agent.call("read_markdown_page", { path: "/unlinked" });
      expect(result.structuredContent.error.code).toBe("not_found");
      expect(origin.requests.slice(before)).toEqual([]);
    });
  });

  test("the card and llms.txt name the endpoint", async () => {
    const endpoint = `${site.url}/.webmcp/mcp`;
    expect(await (await fetch(site.url + CARD)).json()).toMatchObject({
      serverInfo: { name: "toolfront", title: "Harbour Ferries", version: expect.any(String) },
      endpoint,
      capabilities: { tools: {} },
    });
    expect(await (await fetch(`${site.url}/llms.txt`)).text()).toContain(endpoint);
    expect((await site.call("read_llms_txt")).text).toContain(endpoint);
  });

  test("a rebound name, a large body and broken JSON are refused", async () => {
    const post = (body, headers) =>
      raw(`${site.url}/.webmcp/mcp`, { method: "POST", headers: { ...HEADERS, ...headers }, body });
    const ping = JSON.stringify(rpc("ping"));
    expect((await post(ping, { host: "rebound.test" })).status).toBe(403);
    expect((await post(ping.padEnd(65_537))).status).toBe(413);
    expect((await post(ping.padEnd(65_537), { "transfer-encoding": "chunked" })).status).toBe(413);
    expect((await post("{")).status).toBe(400);
    const answer = await post(ping.padEnd(65_536));
    expect(answer.status).toBe(200);
    expect(answer.headers["mcp-session-id"]).toBeUndefined();
  });
});

/** The edge alone, with no network: `ask` hands it a Request. */
function edge(config, next = () => new Response("Not found", { status: 404 })) {
  const state = { plan: plan(parseConfig(config), undefined, { server: true }) };
  const handler = createEdgeHandler({ state: () => state, decode() {}, warnOnce: expect.fail });
  return {
    get: (path) => handler(new Request(`http://localhost${path}`), next),
    ask(message, { at = "http://localhost", headers, client = "127.0.0.1" } = {}) {
      const init = { method: "POST", headers: { ...HEADERS, ...headers }, body: JSON.stringify(message) };
      return handler(new Request(`${at}/.webmcp/mcp`, init), next, client);
    },
  };
}

describe("Host and Origin", () => {
  const site = "https://shop.test";
  const remote = "192.0.2.7";
  const from = (origin) => ({ origin });
  test.each([
    [200, {}, { at: "http://127.0.0.1:8080", headers: from("http://127.0.0.1:8080") }],
    [200, {}, { at: "http://[::1]:8080", client: "::1" }],
    [403, {}, { at: "http://127.0.0.1:8080", headers: from("http://127.0.0.1:8081") }],
    [403, {}, { at: "http://127.0.0.1:8080", headers: from("https://127.0.0.1:8080") }],
    [403, {}, { headers: from("null") }],
    [403, {}, { at: "http://rebound.test", client: "::ffff:127.0.0.1" }],
    [403, {}, { at: "http://localhost.rebound.test" }],
    [403, {}, { at: "http://rebound.test", headers: from("http://rebound.test"), client: remote }],
    [403, {}, { at: "http://rebound.test", headers: { ...from("http://rebound.test"), "x-forwarded-for": remote } }],
    [200, {}, { at: "http://shop.test", client: remote }],
    [200, {}, { at: "http://shop.test", headers: { "x-forwarded-for": remote } }],
    [200, {}, { at: site, headers: from(site), client: "" }],
    [200, { site }, { at: site, headers: from(site) }],
    [200, { site }, { at: "http://toolfront:8080", headers: from(site) }],
    [403, { site }, { at: site, headers: from("http://shop.test") }],
    [403, { site }, { at: "https://www.shop.test", client: remote }],
    [200, { site, mcp: { allowedHosts: ["WWW.shop.test"] } }, { at: "https://www.shop.test" }],
  ])("%i with %j for %j", async (status, config, request) => {
    expect((await edge(config).ask(rpc("ping"), request)).status).toBe(status);
  });
});

test("each client has an allowance, which a batch cannot stretch", async () => {
  const { ask } = edge({ requestsPerMinute: 2 });
  const batch = [1, 2, 3].map((id) => rpc("tools/call", { name: "list_site_pages" }, id));
  const codes = messagesOf(await (await ask(batch)).text()).map(({ result }) => result.structuredContent.error.code);
  expect(codes.sort()).toEqual(["not_ready", "not_ready", "rate_limited"]);
  const refused = await ask(rpc("ping"));
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, expect.stringMatching(/^\d+$/)]);
  expect((await ask(rpc("ping"), { client: "192.0.2.7" })).status).toBe(200);
});

test("no client can hold a stream open", async () => {
  const { get, ask } = edge({});
  expect((await get("/.webmcp/mcp")).status).toBe(405);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "subscriptions/listen" };
  const listen = rpc("subscriptions/listen", { _meta, notifications: { toolsListChanged: true } });
  expect((await (await ask(listen, { headers })).json()).error.message).toMatch(/limit/i);
});

test("renamed, hidden and path-limited tools follow the config", async () => {
  const { ask } = edge({
    tools: { search_site: { name: "find" }, read_llms_txt: { hidden: true }, read_markdown_page: { paths: ["/docs"] } },
  });
  const list = await (await ask(rpc("tools/list"))).text();
  expect(messagesOf(list)[0].result.tools.map(({ name }) => name)).toContain("find");
  for (const name of ["search_site", "read_llms_txt", "read_markdown_page"]) {
    expect(list).not.toContain(name);
    expect(messagesOf(await (await ask(rpc("tools/call", { name }))).text())[0].error.code).toBe(-32602);
  }
});

test("of the owner's tools it offers fixed data, and nothing that acts as the visitor", async () => {
  const tools = {
    ports: { description: "Our ports.", data: ["North", "South"] },
    bookings: { description: "The visitor's bookings.", http: { path: "/api/bookings" } },
  };
  const { ask } = edge({ packs: { custom: { tools } } });
  const call = async (name) => messagesOf(await (await ask(rpc("tools/call", { name }))).text())[0];
  expect((await call("ports")).result.structuredContent).toEqual({ result: ["North", "South"] });
  expect((await call("bookings")).error.code).toBe(-32602);
});

test.each([{ mcp: false }, { mcp: { enabled: false } }, { enabled: false }])(
  "%j leaves no endpoint and no card",
  async (config) => {
    const { get, ask } = edge(config);
    expect([(await ask(rpc("ping"))).status, (await get(CARD)).status]).toEqual([404, 404]);
  },
);

test("the origin's card wins, but not its catch-all page", async () => {
  expect(await (await edge({}, () => Response.json({ own: true })).get(CARD)).json()).toEqual({ own: true });
  const catchAll = () => new Response(htmlPage("App"), { headers: { "content-type": "text/html" } });
  const card = await (await edge({ site: "https://shop.test/docs/" }, catchAll).get(`/docs${CARD}`)).json();
  expect(card.endpoint).toBe("https://shop.test/docs/.webmcp/mcp");
});
