import fc from "fast-check";
import { expect, test } from "vitest";
import { callHeaders, headerParamsOf } from "../../src/packs/mcp-server-client/header-params.ts";
import { surveyServer } from "../../src/packs/mcp-server-client/survey.ts";
import { readAnswer } from "../../src/site/mcp/wire.ts";
import { startOrigin } from "../support/http.js";
import { SET_UPS, scripted } from "./servers.js";

async function survey(routes, { base = "/", files = {}, ...options } = {}) {
  const { url } = await startOrigin(routes);
  const write = (name, content) => Object.assign(files, { [name]: JSON.parse(content) });
  const { tools = [], ...found } = await surveyServer(
    { base, write, fetch: (path, init) => fetch(url + path, { ...init, redirect: "manual" }) },
    options,
  );
  expect(tools).toEqual(files["tools.json"] ?? []);
  return found;
}
const answering = (status, headers, body) => (_, res) => res.writeHead(status, headers).end(body);
const HTML = { "content-type": "text/html" };

test.each(Object.keys(SET_UPS))("finds a %s server and its generation, and leaves no session", async (setUp) => {
  const { handler, sessions } = SET_UPS[setUp]();
  const files = {};
  expect(await survey({ "/mcp": handler }, { files })).toEqual({
    url: "/mcp",
    handshake: setUp.startsWith("1") || undefined,
  });
  expect(files).toEqual({ "tools.json": ["save", "slow", "whoami"] });
  expect(sessions?.size ?? 0).toBe(0);
});

test.each([
  ["nothing", {}],
  ["a page at every path", answering(200, HTML, "<h1>App</h1>")],
  ["JSON at every path", answering(200, { "content-type": "application/json" }, '{"ok":true}')],
  ["401 at every path", answering(401, { "www-authenticate": "Bearer" })],
  ["400 at every path", answering(400)],
  ["a forbidden folder", { "/mcp": answering(403, HTML) }],
  ["a browser's password box", { "/mcp": answering(401, { "www-authenticate": 'Basic realm="x"' }) }],
  ["a redirect to sign in", { "/mcp": answering(302, { location: "/login" }) }],
  ["a broken connection", (_, res) => res.destroy()],
])("%s is no server", async (_, routes) => {
  expect(await survey(routes)).toEqual({});
});

test("finds a server behind a sign-in, a final slash, a base path or the owner's path", async () => {
  const { handler } = SET_UPS["2.x dual"]();
  expect(await survey({ "/mcp": answering(401) })).toEqual({ url: "/mcp" });
  expect(await survey({ "/mcp": answering(307, { location: "/mcp/" }), "/mcp/": handler })).toEqual({ url: "/mcp/" });
  expect(await survey({ "/app/mcp": handler }, { base: "/app/" })).toEqual({ url: "/app/mcp" });
  expect(await survey({ "/mcp": handler, "/api": handler }, { url: "/api" })).toEqual({ url: "/api" });
});

test("finds a server that refuses in its own words, and ends the sessions that it opened", async () => {
  const server = scripted({
    "server/discover": (_, { res }) => res.writeHead(400).end("No session"),
    initialize: (_, { res }) => res.setHeader("mcp-session-id", "s") && { protocolVersion: "2025-06-18" },
  });
  expect(await survey({ "/mcp": server.handler })).toEqual({ url: "/mcp", handshake: true });
  expect([server.count("initialize"), server.count("DELETE")]).toEqual([2, 2]);
});

test("an answer is read the same however its stream is cut", async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.integer({ min: 1, max: 40 }),
    async (text, newline, size) => {
      const answer = { jsonrpc: "2.0", id: 2, result: { text } };
      const inTwoLines = ["data: {", `data: ${JSON.stringify(answer).slice(1)}`];
      const lines = [": hi", "", 'data: {"jsonrpc":"2.0","id":1,"result":{}}', "", ...inTwoLines];
      const bytes = Buffer.from(`\ufeff${[...lines, "", ""].join(newline)}`);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      const response = new Response(ReadableStream.from(chunks), { headers: { "content-type": "text/event-stream" } });
      expect(await readAnswer(response, 2)).toEqual(answer);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const marked = (name, type = "string") => ({ type, "x-mcp-header": name });

test("any argument survives as a header, and an absent one sends none", () => {
  const params = headerParamsOf({ properties: { to: { properties: { region: marked("Region") } }, n: marked("N") } });
  const texts = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("=?base64?YQ==?=", " a", "a\r\nb: c"));
  const property = fc.property(texts, (region) => {
    const headers = new Headers(callHeaders("tool", params, { to: { region }, n: null }));
    const sent = headers.get("mcp-param-region");
    const encoded = /^=\?base64\?(.*)\?=$/.exec(sent);
    expect(encoded ? Buffer.from(encoded[1], "base64").toString() : sent).toBe(region);
    expect(headers.has("mcp-param-n")).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  { a: marked("A", "object") },
  { a: marked("no spaces") },
  { a: marked("A"), b: marked("a") },
  { a: { type: "array", items: marked("A") } },
  { a: { anyOf: [{ properties: { b: marked("B") } }] } },
])("a tool that marks %j is refused", (properties) => {
  expect(() => headerParamsOf({ properties })).toThrow("x-mcp-header");
});
