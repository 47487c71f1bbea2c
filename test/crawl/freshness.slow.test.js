import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { indexSite } from "../../src/node/indexing/index-site.ts";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { childrenOf } from "../support/process-stats.js";
import { answering, changingSite, linksTo, operated, TOKEN } from "./changing-site.js";

const jobFor = (url) => ({
  address: { connect: url, origin: url, aliases: [] },
  config: parseConfig({}),
  base: "/",
  out: tempFolder(),
  pages: tempFolder(),
});

test("a refresh gets in full only what changed, after a restart too", async () => {
  const origin = await changingSite(60);
  const first = await serve(origin.url);
  await first.stop();
  origin.texts.set("/page/7", "Now about samovars.");
  origin.fullAnswers.length = 0;
  const site = await operated(origin.url, { cwd: first.cwd });
  expect(await site.find("samovars")).toEqual(["/page/7"]);
  expect(origin.fullAnswers.filter((path) => path !== "/")).toEqual(["/page/7"]);
});

test("after a whole refresh the snapshot is that of a fresh crawl, whatever came before", async () => {
  const path = fc.nat(11).map((i) => `/page/${i}`);
  const words = fc.array(fc.constantFrom("tea", "kettle", "copper", "緑茶", "perché"), { minLength: 1, maxLength: 3 });
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.record({ path, text: words.map((list) => list.join(" ")) }) },
    fc.record({ path, text: fc.constant(undefined) }),
    fc.record({ path, text: fc.constant('Hidden <meta name="robots" content="noindex">') }),
    fc.record({ status: fc.constantFrom(401, 403, 404, 410, 500), every: fc.constantFrom(1, 2, 5) }),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 5 }), async (steps) => {
    const origin = await changingSite(9);
    const job = jobFor(origin.url);
    await indexSite(job);
    for (const { path, text, status, every } of steps) {
      origin.fault =
        status &&
        ((asked) => asked !== "/robots.txt" && (Number(asked.slice(6)) || 0) % every === 0 && answering(status));
      if (path && text) origin.texts.set(path, text);
      else origin.texts.delete(path);
      // A crawl that meets an outage fails.
      await indexSite(job).catch((error) => expect(status, error.message).toBeDefined());
    }
    origin.fault = undefined;
    expect((await indexSite(job)).meta).toEqual((await indexSite(jobFor(origin.url))).meta);
    await origin.close();
  });
  await fc.assert(property, { seed: 18, numRuns: 12 });
});

test("`refresh` adds, changes and removes pages now, behind the token", async () => {
  const origin = await changingSite(10);
  const site = await operated(origin.url);
  origin.texts.set("/new", "About samovars.").set("/page/1", "About ladles.").delete("/page/2");
  const refresh = (token, ...paths) =>
    toolfront(["refresh", ...paths, "--admin", site.admin], { env: { TOOLFRONT_ADMIN_TOKEN: token } });
  expect((await refresh("a-wrong-token-for-this-test", "/new")).code).toBe(1);
  expect(await site.find("samovars")).toEqual([]);
  expect((await refresh(TOKEN, "/new", `${site.url}/page/1`, "/page/2", "/page/3")).stdout).toMatch(
    /new is indexed.*1 is indexed.*2 has left the index.*3 has not changed/s,
  );
  expect(await Promise.all(["samovars", "ladles"].map(site.find))).toEqual([["/new"], ["/page/1"]]);
  expect((await site.call("read_markdown_page", { path: "/page/2" })).error.code).toBe("not_found");
  expect((await site.post("/refresh", { paths: ["https://elsewhere.test/a"] })).status).toBe(400);
});

test("visitors' answers make the crawler look for itself, and nothing more", async () => {
  const origin = await changingSite(10);
  const site = await operated(origin.url);
  origin.texts.set("/page/1", "About samovars.");
  const forVisitors = (handler) => (req, res) =>
    (req.headers["x-visitor"]
      ? handler
      : answering(200, htmlPage(`Title of ${req.url}`, `<p>${origin.texts.get(req.url)}</p>`)))(req, res);
  const faults = {
    "/page/2": answering(410),
    "/page/3": answering(401),
    "/page/4": forVisitors(answering(410)),
    "/page/5": forVisitors(answering(200, htmlPage("Planted", "<p>CANARY</p>"), { etag: '"x"' })),
  };
  origin.fault = (path) => faults[path];
  for (const number of [4, 5, 1, 2, 3]) await raw(`${site.url}/page/${number}`, { headers: { "x-visitor": "1" } });
  await expect.poll(async () => (await site.health()).pages).toBe(9);
  expect(await Promise.all(["samovars", "topic4", "canary"].map(site.find))).toEqual([["/page/1"], ["/page/4"], []]);
});

test("a new `exclude` takes only its page away, with no crawl", async () => {
  const origin = await changingSite(10);
  const site = await operated(origin.url);
  origin.fault = (path) => !path.includes("llms") && (() => {});
  writeFileSync(site.configFile, JSON.stringify({ exclude: ["/page/3"] }));
  await expect.poll(async () => (await site.health()).pages).toBe(10);
  expect(await site.find("topic4")).toEqual(["/page/4"]);
  expect((await raw(`${site.url}/llms-full.txt`)).text).toMatch(/^(?!.*topic3).*topic4/s);
});

test("a first crawl is searchable early, says so, and resumes after a kill", async () => {
  const origin = await changingSite(100);
  const slowly = (path) => async (req, res) => {
    await sleep(400);
    answering(200, htmlPage(`Title of ${path}`, `<p>${origin.texts.get(path)}</p>`))(req, res);
  };
  origin.fault = (path) => path.startsWith("/page/") && slowly(path);
  const first = await operated(origin.url, { indexed: false });
  await expect.poll(first.health).toMatchObject({ indexed: false, partial: true, crawl: "running" });
  expect(await first.call("search_site", { query: "topic0" })).toMatchObject({
    partial: true,
    note: /so far/,
    results: [{}],
  });
  const { pages } = await first.health();
  await first.stop("SIGKILL");

  origin.fault = undefined;
  const second = await serve(origin.url, { cwd: first.cwd });
  expect(await second.health()).toMatchObject({
    indexed: true,
    partial: false,
    pages: 101,
    indexedAt: expect.any(String),
  });
  expect(origin.fullAnswers.filter((path) => path !== "/").length).toBeLessThanOrEqual(101 - pages);
});

test.runIf(process.platform === "linux")("a kill at any point of a refresh loses nothing", async () => {
  const origin = await changingSite(150);
  let site = await operated(origin.url);
  for (const afterMs of [150, 400, 650, 900, 1200]) {
    for (const [i, path] of origin.paths.entries()) origin.texts.set(path, `All about topic${i}, as of ${afterMs}.`);
    await site.post("/api/index", {});
    await sleep(afterMs);
    for (const pid of childrenOf(site.pid)) process.kill(pid, "SIGKILL");
    await site.stop("SIGKILL");
    site = await operated(origin.url, { cwd: site.cwd, indexed: false });
    expect(await site.health()).toMatchObject({ indexed: true, pages: 151 });
    expect(await site.find("topic77")).toEqual(["/page/77"]);
    await site.waitFor(/Indexed 151 pages/);
  }
});

test("links that only filter are left, while pages that differ by a parameter are all read", async () => {
  const filters = ["colour", "size", "brand", "sort"];
  const origin = await startOrigin((req, res) => {
    const url = new URL(req.url, "http://site");
    const id = url.searchParams.get("id");
    if (url.pathname === "/wiki")
      return answering(
        200,
        htmlPage(`Entry ${id}`, `<p>All about entry${id}.</p>${linksTo([`/wiki?id=${(Number(id) + 1) % 15}`])}`),
      )(req, res);
    if (!["/", "/shoes", "/hats"].includes(url.pathname)) return answering(404)(req, res);
    const refined = filters.flatMap((name) =>
      [1, 2, 3, 4, 5].map(
        (value) => `${url.pathname}?${new URLSearchParams({ ...Object.fromEntries(url.searchParams), [name]: value })}`,
      ),
    );
    const links = url.pathname === "/" ? ["/shoes", "/hats", "/wiki?id=0"] : refined;
    answering(200, htmlPage(url.pathname, `<p>Our ${url.pathname}.</p><nav>${linksTo(links)}</nav>`))(req, res);
  });
  const { report } = await indexSite(jobFor(origin.url));
  expect(report.indexed).toHaveLength(18);
  expect(origin.requests.length).toBeLessThan(100);
});
