import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { SET_UPS, scripted, text } from "./servers.js";

const OTHER_PACKS = { search: false, content: false, facts: false, page: false, forms: false, c2pa: false };
const SIGNED_IN = { "set-cookie": "user=one; HttpOnly; SameSite=Strict", "content-type": "text/html" };
const WAIT = { timeout: 20_000 };
const reader = (name, more) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});
const listing = (...tools) => ({ "tools/list": () => ({ tools }) });
const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n\r\n`;
const stream = (res) => res.writeHead(200, { "content-type": "text/event-stream" });

/** The server behind /mcp, which each test replaces. */
let server;
let origin;
let site;
const start = (options) => serve(origin.url, { config: { packs: { ...OTHER_PACKS, "mcp-server-client": options } } });

beforeAll(async () => {
  const pasted = (url) =>
    htmlPage("Pasted", `<script type="module" src="/.webmcp/bridge.js" data-mcp-url="${url}"></script>`);
  const head = '<meta name="csrf" content="token-1"><meta name="referrer" content="no-referrer">';
  origin = await startOrigin({
    "/": (_, res) => res.writeHead(200, SIGNED_IN).end(htmlPage("Home", "<p>Welcome to the site.</p>", head)),
    "/mcp": (req, res) => server.handler(req, res),
    "/rpc": scripted(listing(reader("pasted"))).handler,
    "/pasted": pasted("/rpc"),
    "/foreign": pasted("//localhost:1/mcp"),
    "/taken": htmlPage(
      "Taken",
      '<script>document.modelContext.registerTool({ name: "d", description: "Own", execute() {} })</script>',
    ),
    "/login": htmlPage("Sign in"),
  });
  server = SET_UPS["1.x stateful"]();
  site = await start(true);
});

async function open(replacement, url = site.url) {
  server = replacement;
  const tab = await openTab();
  const warnings = [];
  tab.page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  await tab.page.goto(url);
  async function confirmed(name, input, button = "Allow") {
    const result = tab.call(name, input);
    await tab.page.getByRole("button", { name: button }).click();
    return result;
  }
  return { ...tab, warnings, confirmed };
}

describe.each(Object.keys(SET_UPS))("%s", (setUp) => {
  test("lists and calls as the visitor, and writes only once allowed", async () => {
    const tab = await open(SET_UPS[setUp]());
    expect(await tab.call("whoami")).toMatchObject({ ...text("user=one"), _meta: { "example/kept": true } });
    expect(await tab.names()).toEqual(["save", "slow", "whoami"]);
    expect(await tab.tool("save")).toMatchObject({
      description: "Save a note.",
      inputSchema: { required: ["note"] },
      annotations: { readOnly: false, consequential: true, untrustedContent: true },
    });
    expect((await tab.confirmed("save", { note: "no" }, "Deny")).error.code).toBe("denied");
    expect((await tab.confirmed("save", { note: " 語 " })).structuredContent).toEqual({ note: " 語 " });
    expect(server.log).toEqual([" 語 "]);
    // The 2026-only server is not the one that the crawl saw, so it refuses the first greeting.
    expect(tab.errors).toHaveLength(setUp.includes("2026") ? 1 : 0);
  });
});

test.each(["1.x stateful", "2.x 2026-only"])("a cancelled call stops on the %s server", async (setUp) => {
  const tab = await open(SET_UPS[setUp]());
  const stop = new AbortController();
  const call = tab.call("slow", {}, stop.signal);
  await expect.poll(() => server.log, WAIT).toEqual(["started"]);
  stop.abort();
  await call;
  await expect.poll(() => server.log, WAIT).toEqual(["started", "cancelled"]);
});

test("an expired session is renewed, a write is sent once, and leaving ends the session", async () => {
  const tab = await open(SET_UPS["1.x stateful"]());
  await tab.tool("whoami");
  server.sessions.clear();
  expect(await tab.call("whoami")).toMatchObject(text("user=one"));
  server.sessions.clear();
  expect(await tab.confirmed("save", { note: "once" })).toMatchObject(text("Saved"));
  expect([server.log, server.sessions.size]).toEqual([["once"], 1]);
  await tab.page.goto(`${origin.url}/login`);
  await expect.poll(() => server.sessions.size, WAIT).toBe(0);
});

test("a write that may have arrived is not sent again", async () => {
  const failures = {
    cut: (res) => stream(res).write(": working\n\n", () => res.destroy()),
    reset: (res) => res.destroy(),
    gone: (res) => res.writeHead(404).end(),
    broken: (res) => res.writeHead(500).end(),
  };
  const tab = await open(
    scripted({
      initialize: (_, { res }) => res.setHeader("mcp-session-id", "s") && { protocolVersion: "2025-06-18" },
      ...listing({ name: "pay" }),
      "tools/call": ({ arguments: { how } }, { res }) => failures[how](res),
    }),
  );
  for (const how of Object.keys(failures)) {
    expect((await tab.confirmed("pay", { how })).error.message).toContain("may have been carried out");
  }
  expect(server.count("tools/call")).toBe(4);
});

test("pages are joined, a repeated cursor ends the list, and bad tools or a taken name spoil nothing", async () => {
  const pages = {
    first: { tools: [reader("a"), reader("b", { annotations: { destructiveHint: false } })], nextCursor: "" },
    "": { tools: [null, reader("no spaces"), reader("a"), reader("x", { inputSchema: "text" })], nextCursor: "last" },
    last: { tools: [reader("d"), reader("c", { title: "Sea" })], nextCursor: "last" },
  };
  const tab = await open(scripted({ "tools/list": ({ cursor = "first" }) => pages[cursor] }), `${site.url}/taken`);
  await expect.poll(tab.names, WAIT).toEqual(["a", "b", "c", "d"]);
  expect((await tab.list()).map(({ description, annotations }) => [description, !!annotations?.consequential])).toEqual(
    [
      ["a", false],
      ["b", false],
      ["Sea", false],
      ["Own", false],
    ],
  );
  expect(tab.warnings).toEqual([expect.stringContaining('"no spaces"'), expect.stringContaining('"x"')]);
  await tab.page.evaluate(() => {
    document.body.append("A change");
    history.pushState(null, "", "?sort=new#top");
    return new Promise((resolve) => setTimeout(resolve, 500));
  });
  expect(server.count("tools/list")).toBe(3);
});

test("300 tools are cut to the cap, and the cut is reported", async () => {
  const tab = await open(scripted(listing(...Array.from({ length: 300 }, (_, i) => reader(`tool_${i}`)))));
  await expect.poll(tab.names, WAIT).toHaveLength(30);
  await expect.poll(() => tab.warnings.join(), WAIT).toContain("Left out (270)");
});

test.each([
  [1, 200],
  [501, 1002],
])("an endless list with %d tools a page is read up to %d", async (length, read) => {
  let page = 0;
  const tools = () => Array.from({ length }, (_, i) => reader(`tool_${page}_${i}`));
  const tab = await open(scripted({ "tools/list": () => ({ tools: tools(), nextCursor: `${++page}` }) }));
  await expect.poll(() => tab.warnings.join(), WAIT).toContain(`list after ${read} tools`);
  await expect.poll(tab.names, WAIT).toHaveLength(30);
});

test("answers come back unchanged, or as an error that says what to do", async () => {
  const large = { content: [{ type: "image", mimeType: "image/png", data: "A".repeat(200_000) }], isError: true };
  const elsewhere = await startOrigin({});
  const answers = {
    large: () => large,
    huge: ({ res }) => stream(res).end(`data: ${"x".repeat(9 * 2 ** 20)}`),
    asks: () => ({ resultType: "input_required", inputRequests: {} }),
    redirect: ({ res }) => res.writeHead(302, { location: "/login" }).end(),
    away: ({ res }) => res.writeHead(307, { location: elsewhere.url }).end(),
    status: ({ res }, { status }) => res.writeHead(status).end(),
  };
  const call = ({ arguments: input }, context) => answers[input.how](context, input);
  const tab = await open(scripted({ ...listing(reader("get")), "tools/call": call }));
  expect(await tab.call("get", { how: "large" })).toEqual(large);
  for (const [input, code] of [
    [{ how: "huge" }, "too_large"],
    [{ how: "asks" }, "unavailable"],
    [{ how: "redirect" }, "sign_in_required"],
    [{ how: "away" }, "unavailable"],
    [{ how: "status", status: 401 }, "sign_in_required"],
    [{ how: "status", status: 403 }, "not_allowed"],
    [{ how: "status", status: 429 }, "rate_limited"],
  ]) {
    expect((await tab.call("get", input)).error.code).toBe(code);
  }
  expect(elsewhere.requests).toEqual([]);
});

test("a stream may ask, announce new tools, break off and be resumed", async () => {
  const tools = [reader("first")];
  let callId;
  const tab = await open(
    scripted({
      "tools/list": () => ({ tools }),
      "tools/call"(_, { res, id }) {
        callId = id;
        tools.push(reader("second"));
        const asides = [{ id, method: "sampling/createMessage" }, { method: "notifications/tools/list_changed" }];
        stream(res).end(`: hello\n\nid: 7\nretry: 1\ndata:\n\n${asides.map(event).join("")}`);
      },
      GET: (_, { req, res }) => stream(res).write(event({ id: callId, result: text(req.headers["last-event-id"]) })),
    }),
  );
  expect(await tab.call("first")).toEqual(text("7"));
  await expect.poll(tab.names, WAIT).toEqual(["first", "second"]);
  await expect.poll(() => server.messages.find(({ error }) => error), WAIT).toMatchObject({ id: callId });
});

test("tools appear after a sign-in that does not reload the page", async () => {
  let refusals = 0;
  const tab = await open({ handler: (_, res) => res.writeHead(401).end(`${++refusals}`) });
  await expect.poll(() => tab.errors, WAIT).toEqual([expect.stringContaining("401")]);
  server = SET_UPS["2.x dual"]();
  await tab.page.evaluate(() => history.pushState(null, "", "/account"));
  await tab.tool("whoami");
  expect(refusals).toBe(1);
});

test("a pasted tag's address is obeyed, on this origin only", async () => {
  const tab = await open(scripted({}), `${site.url}/pasted`);
  await expect.poll(tab.names, WAIT).toEqual(["pasted"]);
  await tab.page.goto(`${site.url}/foreign`);
  await expect.poll(() => tab.warnings.join(), WAIT).toContain("must be on this origin");
  expect(tab.requests.filter((url) => url.endsWith("/mcp"))).toEqual([]);
});

test("the owner's options choose tools, frames, the CSRF header and the time-out", async () => {
  server = SET_UPS["2.x 2026-only"]();
  const exposedTo = ["https://partner.example"];
  const csrf = { header: "X-CSRF-Token", selector: "meta[name=csrf]" };
  const configured = await start({ allow: ["who*", "s*"], deny: ["*ave"], exposedTo, csrf, timeoutSeconds: 3 });
  const tab = await openTab(configured.url, {
    initScript: () => {
      const { registerTool } = document.modelContext;
      document.modelContext.registerTool = function (tool, options) {
        window.exposedTo = options.exposedTo;
        return registerTool.call(this, tool, options);
      };
    },
  });
  await expect.poll(tab.names, WAIT).toEqual(["slow", "whoami"]);
  expect(tab.errors).toEqual([]);
  expect(await tab.page.evaluate("exposedTo")).toEqual(exposedTo);
  await tab.page.evaluate(() => document.querySelector("meta[name=csrf]").setAttribute("content", "token-2"));
  expect((await tab.call("slow")).error.code).toBe("timeout");
  expect(origin.requests.at(-1).headers).toMatchObject({ "x-csrf-token": "token-2", origin: configured.url });
});

test("a site with no server loads no client, and is asked nothing by its pages", async () => {
  server = { handler: (_, res) => res.writeHead(404).end() };
  const bare = await serve(origin.url);
  const tab = await openTab(bare.url);
  await tab.tool("search_site");
  await tab.page.waitForLoadState("networkidle");
  expect(tab.requests.filter((url) => /\/mcp/.test(url))).toEqual([]);
  expect(tab.errors).toEqual([]);
});
