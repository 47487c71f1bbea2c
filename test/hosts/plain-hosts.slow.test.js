import express from "express";
import { expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { build } from "./build.js";
import { SITE } from "./site.js";

test("a build works on a host that hides dot folders", async () => {
  const folder = tempFolder(SITE);
  await build(folder);
  const { url } = await startOrigin(express().use(express.static(folder)));
  const tab = await openTab(url);
  expect((await tab.call("search_site", { query: "vinegar" })).results[0].url).toContain("/guide/descaling/");
  expect(await tab.page.getAttribute("script[data-toolfront]", "src")).toBe("/webmcp/bridge.js");
});

test("a tag that was pasted for the dot folder still gives tools", async () => {
  const folder = tempFolder({
    ...SITE,
    "old.html": htmlPage("Old", "<p>Pasted.</p>", '<script type="module" src="/.webmcp/bridge.js"></script>'),
  });
  await build(folder);
  const { url } = await startOrigin(express().use(express.static(folder, { dotfiles: "allow" })));
  expect((await (await openTab(`${url}/old.html`)).call("search_site", { query: "vinegar" })).results).not.toEqual([]);
  expect((await raw(`${url}/.webmcp/search.js`)).status).toBe(200);
});

const HASH = `sha256-${"A".repeat(43)}=`;
const registering = (script) =>
  htmlPage("Home", `<p>Tea</p><script>navigator.serviceWorker.register("${script}")</script>`);

test.each([
  ["/sw.js", { "index.html": registering("/sw.js"), "sw.js": `precache([{url:"/index.html",integrity:"${HASH}"}])` }],
  ["/ngsw.json", { "index.html": registering("ngsw-worker.js"), "ngsw.json": '{"hashTable":{"/index.html":"0a1b"}}' }],
])("start-up, build and check name a worker whose %s hashes pages", async (path, files) => {
  const conflict = new RegExp(`${path} checks pages against integrity hashes`);
  const site = await serve(files);
  await site.waitFor(conflict);
  expect(await build(tempFolder(files))).toMatch(conflict);
  expect((await toolfront(["check", site.url])).stdout.replace(/\s+/g, " ")).toMatch(conflict);
});

test("a worker that hashes only scripts is no conflict", async () => {
  const worker = `precache([{url:"/app.js",integrity:"${HASH}"},{url:"/index.html",revision:"1"}])`;
  expect(await build(tempFolder({ "index.html": registering("/sw.js"), "sw.js": worker }))).not.toContain("integrity");
});
