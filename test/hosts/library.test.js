import { AsyncLocalStorage } from "node:async_hooks";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import compression from "compression";
import express from "express";
import session from "express-session";
import { describe, expect, it, vi } from "vitest";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, rawStream, startOrigin, TAG } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { ANY_TAG, callOverHttp, healthOf, SITE } from "./site.js";

const require = createRequire(import.meta.url);
const page = (text) => new Response(htmlPage("Home", `<p>${text}</p>`), { headers: { "content-type": "text/html" } });

function create(entry, options) {
  const handler = require(entry).toolfront({ config: {}, data: tempFolder(), ...options });
  stopLater(handler.close);
  return handler;
}

describe("the Fetch handler", () => {
  const visit = (handle, path, next, headers) => handle(new Request(`http://shop.test${path}`, { headers }), next);
  const fullText = async (handle, next) => (await visit(handle, "/llms-full.txt", next, { cookie: "a=1" })).text();

  it("never crawls with a visitor's cookies, closure or async context", async () => {
    const handle = create("toolfront");
    const user = new AsyncLocalStorage();
    const signedIn = await visit(handle, "/", () => page("CANARY closure"), { cookie: "user=ann" });
    expect(await signedIn.text()).toMatch(TAG);
    const app = (request) => page(`Welcome, ${request.headers.get("cookie") ?? user.getStore() ?? "stranger"}`);
    await user.run("CANARY", async () => {
      for (const _ of [1, 2]) await visit(handle, "/", app, { cookie: "CANARY=1" });
    });
    await expect.poll(() => fullText(handle, app)).toContain("Welcome, stranger");
    expect(await fullText(handle, app)).not.toContain("CANARY");
  });

  it("hands over the very request that asks for a WebSocket", async () => {
    const request = new Request("http://shop.test/chat.md", { headers: { upgrade: "websocket" } });
    const next = vi.fn(() => new Response());
    await create("toolfront")(request, next);
    expect(next.mock.calls[0][0]).toBe(request);
  });

  it("serves pages when it cannot keep an index, and lets the app's errors through", async () => {
    const handle = create("toolfront", { data: join(tempFolder({ file: "" }), "file/data") });
    expect(await (await visit(handle, "/", () => page("Hello"))).text()).toMatch(TAG);
    await expect(visit(handle, "/", () => Promise.reject(new Error("the app's own")))).rejects.toThrow("the app's own");
  });

  it("refuses wrong options at once", () => {
    expect(() => create("toolfront", { config: { exlude: [] } })).toThrow('Did you mean "exclude"?');
    expect(() => create("toolfront", { snapshot: tempFolder() })).toThrow("has no snapshot.json");
  });
});

describe.each(["toolfront", "toolfront/express"])("%s behind a proxy", (entry) => {
  async function start(config) {
    const tools = create(entry, { config });
    const app = () => page("CANARY rota");
    if (entry === "toolfront")
      return async (path, { host = "localhost", ...headers } = {}) =>
        (await tools(new Request(`http://${host}${path}`, { headers }), app, "127.0.0.1")).text();
    const { url } = await startOrigin(express().use(tools, async (_, res) => res.send(await app().text())));
    return async (path, headers) => (await raw(url + path, { headers })).text;
  }

  it("withholds the index until the owner has said where to crawl", async () => {
    const search = `/.webmcp/call/search_site?input=${encodeURIComponent('{"query":"rota"}')}`;
    const [unsettled, byName] = [await start({}), await start({ crawl: { via: "origin" } })];
    for (const get of [unsettled, byName]) await expect.poll(() => get(search)).toContain("CANARY");
    for (const headers of [{ "x-forwarded-for": "203.0.113.7" }, { host: "shop.example" }]) {
      expect(await unsettled(search, headers)).toMatch(/^(?!.*CANARY).*owner must set/s);
      expect(await unsettled("/", headers)).toMatch(TAG);
      expect(await byName(search, headers)).toContain("CANARY");
    }
  });
});

describe("Express", () => {
  const LARGE = htmlPage("Large", "<p>A long line of text.</p>".repeat(80_000));
  const gzip = { "accept-encoding": "gzip" };

  it.each(["before", "after"])("works %s compression and sessions", async (order) => {
    const others = [
      compression({ threshold: 0 }),
      session({ secret: "test", resave: false, saveUninitialized: false }),
    ];
    const tools = create("toolfront/express");
    let finish;
    const app = express()
      .use(order === "before" ? [tools, others] : [others, tools])
      .get("/", (_, res) => res.send(htmlPage("Home", "<p>Hello</p>")))
      .get("/count", (req, res) => {
        req.session.count = (req.session.count ?? 0) + 1;
        res.send(htmlPage(`Visit ${req.session.count}`, "<p>Counted</p>"));
      })
      .get("/stream", (_, res) => {
        res.type("html").write("<!doctype html><title>S</title><p>First</p>");
        res.flush();
        finish = () => res.end();
      })
      .get("/odd", (_, res) => res.status(999).send(htmlPage("Odd")))
      .get("/json", (_, res) => res.json({ ok: true }))
      .use(express.static(tempFolder({ "large.html": LARGE })));
    const { url } = await startOrigin(app);

    const first = await raw(`${url}/count`, { headers: gzip });
    expect(`${gunzipSync(first.body)}`).toMatch(/Visit 1.*bridge\.js/);
    const cookie = first.headers["set-cookie"][0].split(";")[0];
    expect((await raw(`${url}/count`, { headers: { cookie } })).text).toContain("Visit 2");
    expect((await raw(`${url}/count.md`, { headers: { cookie } })).text).toContain("# Visit 3");

    const home = await raw(url);
    expect(Number(home.headers["content-length"])).toBe(home.body.length);
    expect((await raw(url, { headers: { "if-none-match": home.headers.etag } })).status).toBe(304);
    expect((await raw(`${url}/json`)).headers["content-length"]).toBe("11");

    expect((await raw(`${url}/odd`)).status).toBe(999);

    // Far more than any buffer on the way holds, so each must say when it has drained.
    expect(`${gunzipSync((await raw(`${url}/large.html`, { headers: gzip })).body)}`.replace(TAG, "") === LARGE).toBe(
      true,
    );
    expect((await raw(`${url}/large.html`)).text.replace(TAG, "") === LARGE).toBe(true);
    expect((await raw(`${url}/large.html`, { headers: { range: "bytes=0-8" } })).text).toBe("<!doctype");

    const chunks = [];
    (await rawStream(`${url}/stream`, { headers: gzip })).on("data", (chunk) => chunks.push(chunk));
    await expect.poll(() => `${gunzipSync(Buffer.concat(chunks), { finishFlush: 2 })}`).toMatch(/bridge\.js.*First/);
    finish();
    expect(`${gunzipSync((await raw(`${url}/.webmcp/runtime.js`, { headers: gzip })).body)}`).toContain("MANIFEST");
  });

  it("makes the app wait for a client that does not read", async () => {
    let written = 0;
    const app = express().use(create("toolfront/express"));
    app.get("/endless", (_, res) => {
      res.type("html").write("<!doctype html><title>E</title><p>");
      const pump = () => {
        while (res.write("x".repeat(2 ** 16))) written += 2 ** 16;
        written += 2 ** 16;
      };
      res.on("drain", pump);
      pump();
    });
    const response = await rawStream(`${(await startOrigin(app)).url}/endless`);
    const readings = [];
    const hasStopped = () => readings.push(written) > 2 && readings.at(-3) === written;
    await expect.poll(hasStopped, { interval: 100 }).toBe(true);
    expect(written).toBeLessThan(64 * 2 ** 20);
    response.destroy();
  });

  it("lives under a mounted path, and indexes only what a stranger may see", async () => {
    const folder = tempFolder({ ...SITE, "local/index.html": htmlPage("Local", "<p>CANARY</p>") });
    const shop = express().use(
      create("toolfront/express", { config: { crawl: { start: ["/shop/local/"] } } }),
      express.static(folder),
    );
    const app = express()
      .use("/shop/local", (req, res, next) => (req.ip === "127.0.0.1" ? next() : res.sendStatus(403)))
      .use("/shop", shop)
      .get("/", (_, res) => res.send(htmlPage("Outside")));
    const { url } = await startOrigin(app);
    expect((await raw(`${url}/shop/`)).text.match(ANY_TAG)[0]).toContain('src="/shop/.webmcp/bridge.js"');
    expect((await raw(url)).text).not.toMatch(ANY_TAG);
    await expect.poll(() => healthOf(`${url}/shop`)).toMatchObject({ pages: 5 });
    expect((await callOverHttp(`${url}/shop`, "search_site", { query: "CANARY" })).count).toBe(0);

    expect((await raw(`${url}/shop/local/index.html.md`)).text).toContain("CANARY");
  });
});
