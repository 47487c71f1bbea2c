// A step of going live is done only once a probe has seen it work.
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { beforeAll, describe, expect, test } from "vitest";
import { launchSteps } from "../../src/node/admin/launch.ts";
import { htmlPage } from "../support/files.js";
import { freePort, raw, startOrigin } from "../support/http.js";
import { trialToken } from "../support/trial-token.js";
import { serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

const TAG = '<script type="module" src="/.webmcp/bridge.js"></script>';
const BODIES = { "/": '<p>Bread.</p><a href="/rye">Rye</a>', "/rye": "<p>Rye is baked daily.</p>" };

describe("with a server in front", () => {
  let site;
  let origin;
  let front;
  /** How the origin and the server in front answer. */
  let [atOrigin, atFront] = [];
  const page =
    ({ head = "", headers, status = 200 } = {}) =>
    (req, res) =>
      BODIES[req.url]
        ? res
            .writeHead(status, { "content-type": "text/html", ...headers })
            .end(htmlPage(req.url, BODIES[req.url], head))
        : res.writeHead(404, { "content-type": "text/html" }).end("Not found");
  const passOn =
    (change = (headers) => headers) =>
    (req, res) =>
      request(site.url + req.url, { headers: req.headers }, (answer) =>
        answer.pipe(res.writeHead(answer.statusCode, change(answer.headers))),
      ).end();
  /** It serves the pages itself, and passes on only Toolfront's routes. */
  const beside = (options) => (req, res) => (req.url.startsWith("/.webmcp/") ? passOn() : page(options))(req, res);

  let edits = 0;
  /** A new config is probed at once. */
  async function stateWith(config) {
    const { revision } = (await site.api("state")).config;
    const text = JSON.stringify({
      site: front.url,
      polyfill: true,
      crawl: { via: "origin" },
      requestsPerMinute: 1000 + ++edits,
      ...config,
    });
    writeFileSync(site.configFile, text);
    await site.api("config", { revision, change: { set: "usage", on: true } });
    await expect.poll(async () => (await site.api("state")).index.snapshot).toBeDefined();
  }
  /** Without the two steps that a loopback address over HTTP never passes. */
  async function expectOpen(expected) {
    const open = async () => {
      const { steps } = await site.api("state");
      const isLocal = ({ title, text }) => title === "HTTPS" || text.includes("only this machine");
      return Object.fromEntries(
        steps.filter((step) => !step.isDone && !isLocal(step)).map(({ title, text }) => [title, text]),
      );
    };
    const patterns = Object.entries(expected).map(([title, pattern]) => [title, expect.stringMatching(pattern)]);
    await expect.poll(open).toEqual(Object.fromEntries(patterns));
  }

  beforeAll(async () => {
    atOrigin = page();
    origin = await startOrigin((req, res) => atOrigin(req, res));
    front = await startOrigin((req, res) => atFront(req, res));
    site = await serveConsole(origin.url, { config: { site: front.url, crawl: { via: "origin" } } });
    atFront = passOn();
  });

  const BLOCKING = { "content-security-policy": "script-src 'none'" };
  const NONCED = { "content-security-policy": "script-src 'nonce-abc'" };
  const UNTAGGED = { "Visitors' browsers": /once pages get the tag/ };
  const BYPASSED = { ...UNTAGGED, "An index": /once the public/, "Pages get the tag": /has no tag/ };

  test.each([
    ["passes everything on", () => passOn(), {}],
    ["serves the pages itself, with the tag", () => beside({ head: TAG }), {}],
    [
      "gives the tag its policy's nonce",
      () => beside({ head: TAG.replace(">", ' nonce="abc">'), headers: NONCED }),
      {},
    ],
    [
      "bypasses Toolfront",
      () => page(),
      { ...BYPASSED, "It leads to Toolfront": /bypasses.*health answers with status 404/ },
    ],
    [
      "answers every address with a page",
      () => (_, res) => res.setHeader("content-type", "text/html").end("<p>Parked.</p>"),
      { ...BYPASSED, "It leads to Toolfront": /answered by something else/ },
    ],
    ["forgets the tag", () => beside(), { ...UNTAGGED, "Pages get the tag": /^\/ has no tag/ }],
    [
      "adds the tag without the nonce",
      () => beside({ head: TAG, headers: NONCED }),
      { ...UNTAGGED, "Pages get the tag": /Policy blocks it/ },
    ],
    [
      "adds a policy of its own",
      () => passOn((headers) => ({ ...headers, ...BLOCKING })),
      { ...UNTAGGED, "Pages get the tag": /Policy blocks it/ },
    ],
    [
      "adds a tag that leads nowhere",
      () => beside({ head: TAG.replace(".webmcp", "webmcp") }),
      { ...UNTAGGED, "Pages get the tag": /\/webmcp\/bridge.js is not served/ },
    ],
  ])("that %s", async (_, answerOf, open) => {
    atFront = answerOf();
    await stateWith();
    await expectOpen(open);
  });

  test("a missing address is no page without a tag, and no admin area of the site's", async () => {
    atFront = passOn();
    for (const path of ["/.env", "/wp-admin/"]) await raw(front.url + path);
    await stateWith();
    await expectOpen({});
    expect((await site.api("state")).areas.filter(({ seenAt }) => seenAt)).toEqual([]);
  });

  test("a token counts only where it arrives", async () => {
    const config = { polyfill: false, originTrialTokens: [trialToken({ origin: front.url })] };
    atFront = passOn();
    await stateWith(config);
    await expectOpen({});
    const withOwnBridge = (req, res) =>
      req.url.endsWith("bridge.js") ? res.end("const RUNTIME_FILE=0") : beside({ head: TAG })(req, res);
    atFront = withOwnBridge;
    await stateWith(config);
    await expectOpen({ "Visitors' browsers": /arrive without the token/ });
  });

  test("a policy that keeps the tag off every page is found before any visitor comes", async () => {
    [atOrigin, atFront] = [page({ headers: BLOCKING }), passOn()];
    await stateWith();
    await expectOpen({ ...UNTAGGED, "2 pages got no tag": /Content-Security-Policy/ });
    atOrigin = page();
    await stateWith();
    await expectOpen({});
  });

  test("where nothing listens, no step is done and no dot is green", async () => {
    await stateWith({ site: `https://127.0.0.1:${await freePort()}` });
    const owner = await openDashboard(site.link);
    await owner.sees(
      /Agents cannot reach the tools[\s\S]*6 steps to go live[\s\S]*Nothing answers at https:.*connection refused/,
    );
    expect(await owner.page.locator("main").innerText()).not.toMatch(/Done|Ready for real agents/);
    expect(await owner.page.locator(".dot.on").count()).toBe(0);
  });

  test("a site that is down is called so, with the pages whose old text is kept", async () => {
    for (const status of [503, 404]) {
      atOrigin = page();
      await stateWith();
      await expectOpen({});
      atOrigin = page({ status });
      await stateWith();
      await expect.poll(async () => (await site.api("state")).probe.down).toBe(`it answers / with status ${status}`);
    }
    await origin.close();
    await stateWith();
    const owner = await openDashboard(site.link);
    const notice =
      /Your site is down[\s\S]*connection refused[\s\S]*old text of all 2 pages, last read .*: \/, \/rye\./;
    await owner.sees(notice);
    expect(await owner.page.locator(".dot.on").count()).toBe(0);
    await owner.open("Index");
    await owner.sees(notice);
    expect((await site.api("refresh", { path: "/rye" })).error.message).toBe(
      "The site cannot be read (connection refused), so the index keeps its old text.",
    );
  });
});

test("a public address is ready when the probe has seen all of it work, and not before", () => {
  const config = { site: "https://site.test", polyfill: true, originTrialTokens: [] };
  const site = { config, state: () => ({ snapshot: { meta: { pageCount: 2 } } }), untagged: { list: () => [] } };
  const doneWith = (probe) => launchSteps({ site, front: {} }, probe).map(({ isDone }) => isDone);
  expect(doneWith({ isThisServer: true, indexedPages: 2, pages: [{ path: "/", carried: "" }] })).toEqual(
    Array(6).fill(true),
  );
  expect(doneWith(undefined)).toEqual(Array(6).fill(false));
});
