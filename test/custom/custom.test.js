import { execFile } from "node:child_process";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { fillAddress } from "../../src/core/arguments.ts";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const TRICKY = 'a&b=c #?%2e "語" +{id}';
const STRING = { type: "string" };
const answer = (status, type, body) => (_, res) => res.writeHead(status, { "content-type": type }).end(body);
const script = (source) => answer(200, "text/javascript", source);
const byId = (properties) => ({ properties: { id: STRING, ...properties }, required: ["id"] });

const tools = {
  hours: { data: [{ day: "Mon", open: false }] },
  zero: { data: 0 },
  get: { inputSchema: byId({ q: STRING, tag: { type: "array" } }), http: { path: "/api/{id}?v=1&search={q}" } },
  put: {
    inputSchema: byId({ note: STRING }),
    http: {
      method: "PUT",
      path: "/api/{id}",
      headers: { "X-Meta": { selector: "[name=csrf]" }, "X-Cookie": { cookie: "xsrf" } },
    },
  },
  post: { inputSchema: byId({ note: STRING }), http: { method: "POST", path: "/api/{id}", encoding: "form" } },
  ajax: { http: { path: "/wp-admin/admin-ajax.php?action=stock" } },
  like: { click: ".like" },
  absent: { click: "#absent" },
  open_map: {
    event: "map:open",
    target: "main",
    effect: "page",
    inputSchema: { properties: { zoom: { default: 3 } } },
  },
  quote: { module: "/quote.js", effect: "read" },
  embed: { module: "/embed.js", effect: "page", inputSchema: {} },
  failing: { module: "/failing.js", effect: "read", inputSchema: {} },
  missing: { module: "/missing.js", effect: "read", inputSchema: {} },
  elsewhere_only: { module: "/other.js", paths: ["/other"] },
};
const configWith = (declared) => ({
  packs: {
    custom: {
      tools: Object.fromEntries(Object.entries(declared).map(([name, tool]) => [name, { description: name, ...tool }])),
    },
  },
});

describe("the owner's tools in native WebMCP", () => {
  let origin;
  let elsewhere;
  let site;
  beforeAll(async () => {
    elsewhere = await startOrigin({});
    const routes = {
      "/": answer(
        200,
        "text/html",
        htmlPage(
          "Shop",
          `<button class="like" hidden>Like</button><button class="like" onclick="this.disabled = true">Like</button>
        <script>addEventListener("map:open", ({ detail }) => document.title = JSON.stringify(detail))</script>`,
          '<meta name="csrf" content="from-meta">',
        ),
      ),
      "/quote.js":
        script(`export const inputSchema = { properties: { seats: { type: "integer" } }, required: ["seats"] };
        export default async ({ seats }, { signal }) => ({ total: seats * 12, aborted: signal.aborted });`),
      "/embed.js": script(`export default async () => {
        const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: "/api/page" }));
        await new Promise((resolve) => frame.addEventListener("load", () => setTimeout(resolve, 300)));
        return { shown: true };
      }`),
      "/failing.js": script('export default () => { throw new Error("Out of stock") }'),
      "/api/away": (_, res) => res.writeHead(307, { location: elsewhere.url }).end(),
      "/api/bye": (_, res) => res.writeHead(302, { location: "/logout" }).end(),
      "/api/gone": answer(404, "application/json", '{"reason":"No such order"}'),
      "/api/long": answer(200, "application/json", JSON.stringify(Array(5000).fill("item"))),
      "/api/page": answer(200, "text/html", htmlPage("Order", "<p>On its <b>way</b>.</p>")),
    };
    const echo = async (req, res) => {
      const { url, method, headers } = req;
      answer(200, "application/json", JSON.stringify({ url, method, headers, sent: await text(req) }))(req, res);
    };
    origin = await startOrigin((req, res) => (routes[req.url.split("?")[0]] ?? echo)(req, res));
    site = await serve(origin.url, { config: configWith(tools) });
  });

  async function visit() {
    const tab = await openTab(site.url);
    await tab.context.addCookies([{ name: "xsrf", value: "a%3Db", url: site.url }]);
    async function allowed(name, input) {
      const result = tab.call(name, input);
      await tab.page.getByRole("button", { name: "Allow" }).click();
      return result;
    }
    return { ...tab, allowed };
  }

  it("returns fixed data, and runs modules with the schema they export", async () => {
    const { call, names, requests } = await visit();
    expect(await call("hours")).toEqual([{ day: "Mon", open: false }]);
    expect(await call("zero")).toBe(0);
    expect(await call("quote", { seats: 2 })).toEqual({ total: 24, aborted: false });
    expect((await call("quote", { seats: "two" })).error.code).toBe("invalid_input");
    expect(requests.filter((url) => /\/(failing|other)\.js/.test(url))).toEqual([]);
    // Chromium takes a frame that loads during a call for the call's own navigation.
    expect(await call("embed")).toEqual({ shown: true });
    expect((await call("failing")).error.message).toContain("Out of stock");
    expect((await call("missing")).error).toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("/missing.js"),
    });
    expect((await names()).filter((name) => /absent|elsewhere/.test(name))).toEqual([]);
  });

  it("keeps arguments as text in path, query and body, and asks before any but GET", async () => {
    const { call, allowed, tool } = await visit();
    const { body } = await call("get", { id: TRICKY, q: TRICKY, tag: ["x", "y&z"] });
    const url = new URL(body.url, site.url);
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "api", TRICKY]);
    expect([...url.searchParams].join("|")).toBe(`v,1|search,${TRICKY}|tag,x|tag,y&z`);
    expect((await call("get", { id: "7" })).body).toMatchObject({
      url: "/api/7?v=1",
      headers: { cookie: "xsrf=a%3Db" },
    });
    expect((await call("ajax")).status).toBe(200);

    expect((await allowed("put", { id: "7", note: TRICKY })).body).toMatchObject({
      method: "PUT",
      url: "/api/7",
      sent: JSON.stringify({ note: TRICKY }),
      headers: { "content-type": "application/json", "x-meta": "from-meta", "x-cookie": "a=b" },
    });
    expect([...new URLSearchParams((await allowed("post", { id: "7", note: TRICKY })).body.sent)]).toEqual([
      ["note", TRICKY],
    ]);
    expect((await tool("get")).annotations.readOnly).toBe(true);
    expect((await tool("put")).annotations.consequential).toBe(true);
  });

  it("reaches no other path or origin, and reports what the site answered", async () => {
    const { call, allowed } = await visit();
    const get = (id, more) => call("get", { id, ...more });
    origin.requests.length = 0;
    for (const id of ["..", ".", "", "../admin", "7/delete", "..\\x", "..;x", "x".repeat(5000)]) {
      expect((await get(id)).error?.code, id).toBe("invalid_input");
    }
    expect((await get("7", { admin: true })).error.code).toBe("invalid_input");
    expect((await get("logout")).error.code).toBe("not_allowed");
    expect(origin.requests.filter(({ url }) => url.startsWith("/api"))).toEqual([]);

    expect((await get("bye")).error.code).toBe("not_allowed");
    expect((await get("away")).error.code).toBe("unavailable");
    expect((await allowed("post", { id: "away" })).error.message).toContain("may have been carried out");
    expect(elsewhere.requests).toEqual([]);

    expect((await get("gone")).error).toEqual({
      code: "not_found",
      message: 'The site answered HTTP 404. {"reason":"No such order"}',
    });
    expect(await get("long")).toMatchObject({ status: 200, count: 5000, nextCursor: expect.any(String) });
    expect((await get("page")).body).toContain("On its **way**.");
  });

  it("clicks only when allowed, and dispatches a `page` event unasked", async () => {
    const { call, allowed, page } = await visit();
    const denied = call("like");
    await page.getByRole("button", { name: "Deny" }).click();
    expect((await denied).error.code).toBe("denied");
    expect(await page.locator(".like:disabled").count()).toBe(0);
    expect(await allowed("like")).toEqual({ clicked: true });
    expect(await page.locator(".like:disabled").count()).toBe(1);
    expect((await allowed("like")).error.code).toBe("unavailable");
    expect(await call("open_map")).toEqual({ dispatched: "map:open" });
    expect(await page.title()).toBe('{"zoom":3}');
  });
});

describe("declaring a tool", () => {
  it.each([
    [{}, "exactly one of"],
    [{ data: 1, click: "a" }, "exactly one of"],
    [{ data: "x".repeat(100_000) }, "within 100000"],
    [{ http: { path: "//example.com/x" } }, "path on this site"],
    [{ module: "https://example.com/x.js" }, "path on this site"],
    [{ http: { method: "POST", path: "/x" }, effect: "read" }, 'always a "write"'],
    [{ http: { path: "/x/{id}" } }, 'Add "id"'],
    [{ http: { path: "/x/{id}" }, inputSchema: { properties: { id: {} } } }, "inputSchema.required"],
    [{ click: "a", inputSchema: {} }, "takes no arguments"],
  ])("names the mistake (%#)", (tool, message) => {
    expect(() => parseConfig(configWith({ mine: tool }))).toThrow(new RegExp(`packs.custom.tools.mine.*${message}`));
  });

  it("gives any text back from its place in the address, or refuses it", () => {
    const unit = fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom(..."./\\%?#&;2e{}$"));
    const property = fc.property(fc.string({ unit, maxLength: 6 }), (id) => {
      const fill = () => new URL(fillAddress("/a/{id}/b?q={id}", { id }).address, "https://example.com");
      if (/[/\\]|^\.{0,2}(;|$)/.test(id)) return void expect(fill).toThrow("would change the path");
      expect(fill().pathname.split("/").map(decodeURIComponent)).toEqual(["", "a", id, "b"]);
      expect([...fill().searchParams]).toEqual([["q", id]]);
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  it("infers a handler's input from its schema, in TypeScript and in JSDoc", async () => {
    const files = ["test/custom/inference.ts", "examples/company/site/assets/walking-time.js"];
    const flags = "--ignoreConfig --noEmit --strict --checkJs --skipLibCheck --module nodenext".split(" ");
    const args = [projectPath("node_modules/typescript/bin/tsc"), ...flags, ...files];
    const outcome = await new Promise((resolve) =>
      execFile(process.execPath, args, { cwd: projectPath() }, (error, stdout) => resolve({ stdout, error })),
    );
    expect(outcome).toEqual({ stdout: "", error: null });
  });
});
