// One suite of tool calls, made by Chromium's own WebMCP on every kind of host.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { endpointClient, GENERATIONS } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { astroProject, buildWith, inFolder, project, startApp, startDevServer, viteProject } from "./frameworks.js";
import { ANY_TAG, callOverHttp, healthOf, SITE } from "./site.js";
import { startWorker, workerProject } from "./workerd.js";

async function serveFiles(folder, base = "/") {
  const { origin, close } = await serveFolder(folder, () => ({ base }));
  stopLater(close);
  return origin;
}

/** The folder server hides dot folders, as some static hosts do. */
const NO_DOT = { "toolfront.config.json": '{"assetFolder":"webmcp"}' };

const HOSTS = {
  proxy: async () => serve(await serveFiles(tempFolder(SITE))),
  folder: () => serve(SITE),
  async "static build"() {
    const folder = tempFolder(SITE);
    await toolfront(["build", folder], { cwd: tempFolder(NO_DOT) });
    return { url: await serveFiles(folder), isStatic: true };
  },
  async workerd() {
    const cwd = workerProject(inFolder("public", SITE));
    await toolfront(["index", "public", "--out", join("public", "_toolfront")], { cwd });
    return startWorker(cwd);
  },
  Hono: () => startApp("hono", project(inFolder("public", SITE))),
  Express: () => startApp("express", project(inFolder("public", SITE))),
  "Vite's dev server": async () => ({ ...(await startDevServer("vite", viteProject(SITE, "/shop/"))), base: "/shop" }),
  async "Vite's build"() {
    const folder = await buildWith("vite", viteProject({ ...SITE, ...NO_DOT }, "/shop/"));
    return { url: await serveFiles(folder, "/shop/"), base: "/shop", isStatic: true };
  },
  "Astro's dev server": async () => ({
    ...(await startDevServer("astro", astroProject(SITE, "/shop"))),
    base: "/shop",
  }),
  async "Astro's build"() {
    const folder = await buildWith("astro", astroProject(SITE, "/shop", NO_DOT));
    return { url: await serveFiles(folder, "/shop/"), base: "/shop", isStatic: true };
  },
};

const QUERIES = ["kettle", "how do I remove limescale with vinegar", "repair costs", "perche", "緑茶", "CANARY"];

/** The results, with the host's own address taken out. */
async function makeCalls(url, base = "") {
  const tab = await openTab(`${url}${base}/`);
  const results = { searches: [] };
  for (const query of QUERIES) results.searches.push(await tab.call("search_site", { query }));
  results.section = await tab.call("read_markdown_page", { path: results.searches[1].results[0].url });
  results.answer = await tab.call("answer_question", { question: "can you ship abroad?" });
  results.guides = (await tab.call("list_site_pages", { prefix: `${base}/guide/` })).pages;
  results.missing = (await tab.call("read_markdown_page", { path: `${base}/nope/` })).error?.code;
  results.closed = (await tab.call("read_markdown_page", { path: `${base}/admin/` })).error?.code;
  results.invalid = (await tab.call("search_site", { limit: "many" })).error?.code;
  results.llms = (await tab.call("read_llms_txt")).text.match(/(?<=^- \[).*?(?=\])/gm).sort();
  results.tools = await tab.names();
  return JSON.parse(JSON.stringify(results).replaceAll(url + base, ""));
}

describe("the same tools on every host", () => {
  let reference;
  beforeAll(async () => {
    reference = await makeCalls((await serve(SITE)).url);
  });

  it("starts from the right answers", () => {
    expect(reference.searches[0].count).toBeGreaterThan(3);
    expect(reference.searches.slice(1).map(({ results }) => results[0]?.url)).toEqual([
      "/guide/descaling/#vinegar",
      expect.stringMatching(/^\/plans\/#/),
      "/guide/tea/",
      "/guide/tea/",
      undefined,
    ]);
    expect(reference.section.markdown).toContain("Boil one part vinegar");
    expect(reference.answer.answers[0].answer).toContain("most of Europe");
    expect(reference.guides).toHaveLength(2);
    expect(reference).toMatchObject({ missing: "not_found", closed: "not_allowed", invalid: "invalid_input" });
  });

  it.each(Object.keys(HOSTS))("%s", async (name) => {
    const { url, base = "", isStatic, root } = await HOSTS[name]();
    const home = url + base;
    if (!isStatic) await expect.poll(() => healthOf(home)).toMatchObject({ indexed: true, pages: 5 });
    expect(await makeCalls(url, base)).toEqual(reference);

    const get = (path, headers) => raw(home + path, { headers });
    expect((await get("/plans/")).text.match(ANY_TAG)).toHaveLength(1);
    expect((await get("/admin/")).text).not.toContain("bridge.js");
    expect((await get("/plans/index.html.md")).text).toMatch(/## Basic.*\n\nOne kettle repair/);
    expect((await get("/llms.txt")).text).toContain(`${base}/plans/index.html.md)`);
    const { text } = await get("/llms-full.txt");
    expect(text).toContain("Limescale");
    expect(text).not.toContain("CANARY");
    if (isStatic) return;

    expect((await get("/plans/", { accept: "text/markdown" })).text).toContain("# Service plans");
    for (const generation of GENERATIONS) {
      const { structuredContent } = await (await endpointClient(generation, { url: home })).call("search_site", {
        query: "kettle",
      });
      expect(JSON.parse(JSON.stringify(structuredContent).replaceAll(home, ""))).toEqual(reference.searches[0]);
    }

    if (name !== "Vite's dev server") return;
    writeFileSync(join(root, "plans/index.html"), SITE["plans/index.html"].replace("Any repair", "A porcelain lid"));
    await expect.poll(() => callOverHttp(home, "search_site", { query: "porcelain" })).toMatchObject({ count: 1 });
  });
});
