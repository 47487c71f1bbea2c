import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { META_FILE } from "../../src/core/snapshot.ts";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage, projectPath, tempFolder } from "../support/files.js";
import { hasShared, siteFolder } from "../support/shared.js";

const undeclared = (title, text) => htmlPage(title, `<p>${text}</p>`).replace(' lang="en"', "");

describe("in native WebMCP", () => {
  test("a hit's url reads as its section, and the site's own script finds the same", async () => {
    const site = await serve({
      "index.html": htmlPage("Tea", '<h2 id="brew">Brewing</h2><p>Steep it.</p><h2>Storing</h2><p>Keep it dry.</p>'),
    });
    const tab = await openTab(site.url);
    const found = await tab.call("search_site", { query: "How should I store tea?", limit: 1 });
    expect(found.results).toEqual([
      { url: `${site.url}/#storing`, title: "Tea", section: "Storing", snippet: "Keep it dry." },
    ]);
    const { markdown } = await tab.call("read_markdown_page", { path: found.results[0].url });
    expect(markdown).toContain("Keep it dry.");
    expect(markdown).not.toContain("Steep");

    const own = await tab.page.evaluate(
      'import("/.webmcp/search.js").then(({ search }) => search("How should I store tea?", { limit: 1 }))',
    );
    expect(own).toEqual(found);
    expect(tab.errors).toEqual([]);
  });
});

describe("an index built in Node and queried in Chromium", () => {
  test("finds Chinese, Japanese and accented words", async () => {
    const { inBrowser, url } = await bothWays({
      "index.html": undeclared("1", "Non so perché."),
      "zh.html": undeclared("2", "請先安裝套件"),
      "ja.html": undeclared("3", "形態素解析の手順"),
    });
    const pathsOf = async (query) => (await inBrowser({ query })).results.map((hit) => hit.url.slice(url.length));
    expect(await pathsOf("安裝")).toEqual(["/zh.html"]);
    expect(await pathsOf("形態素")).toEqual(["/ja.html"]);
    for (const query of ["perche", "PERCHÉ", "perché".normalize("NFD")]) expect(await pathsOf(query)).toEqual(["/"]);
  });

  test.skipIf(!hasShared)("ranks a real manual in four languages alike", async () => {
    const folder = siteFolder("reference");
    const chapters = readdirSync(folder).filter((name) => /^ch0[35]\./.test(name));
    const site = await bothWays(Object.fromEntries(chapters.map((name) => [name, readFileSync(join(folder, name))])));
    for (const input of [
      { query: "How do I set a static IP address?" },
      { query: "Come si cambia il nome host?" },
      { query: "ホスト名を解決するには" },
      { query: "如何查看内核消息？" },
      { query: "sytsemd netwrok", limit: 20 },
      { query: "MTU", lang: "ja" },
      { prefix: "/ch05" },
    ]) {
      const onServer = await site.call("search_site", input);
      expect(onServer.count).toBeGreaterThan(0);
      expect(await site.inBrowser(input)).toEqual(onServer);
    }
  });
});

/** Serves a site, and runs the search handler in a tab too, on the files of the server's own snapshot. */
async function bothWays(files) {
  const data = tempFolder();
  const site = await serve(files, { args: ["--data", data] });
  const tab = await openTab(undefined, { host: "none" });
  const snapshot = readdirSync(data, { recursive: true }).find((path) => basename(path) === META_FILE);
  await tab.page.route("**/files/**", (route) =>
    route.fulfill({ path: join(data, dirname(snapshot), route.request().url().split("/files/")[1]) }),
  );
  await tab.page.goto(`${site.url}/.webmcp/health`);
  const contents = `
    import { openSnapshot } from "./core/snapshot.ts";
    import { handlers } from "./packs/search/handlers.ts";
    const read = async (path) => new Uint8Array(await (await fetch("/files/" + path)).arrayBuffer());
    const context = { origin, base: "/", access: { isExcluded: () => false }, maxChars: 6000, snapshot: () => openSnapshot(read) };
    window.searchHere = (input) => handlers.search_site(input, context);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: projectPath("src") },
    bundle: true,
    write: false,
  });
  await tab.page.evaluate(outputFiles[0].text);
  return { ...site, inBrowser: (input) => tab.page.evaluate((given) => window.searchHere(given), input) };
}
