import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { idOfSetting } from "../../src/site/meaning/setting.ts";
import { operated, TOKEN } from "../crawl/changing-site.js";
import { ANY_TAG, contentsOf } from "../hosts/site.js";
import { startEmbeddings } from "../meaning/stand-in.js";
import { serve, toolfront } from "../support/cli.js";
import { projectPath, tempFolder } from "../support/files.js";
import { freePort, raw } from "../support/http.js";
import { surfaceOf } from "./surface.js";

const RELEASES = readdirSync(projectPath("test/release")).filter((name) => /^[\da-f]{7}$/.test(name));
/** Names that no documentation ever gave. */
const UNDOCUMENTED = ["health.indexing"];

/** A tool may come to require fewer arguments. */
function keeps(today, released) {
  const [[tool, required], [oldTool, oldRequired]] = [today, released].map((name) => name.split(" requires "));
  return tool === oldTool && (required?.match(/\w+/g) ?? []).every((key) => oldRequired?.split(",").includes(key));
}

/** 0.1.0 had no shop, and its site has no products. */
const hasShop = (release) => release !== "38a8354";

async function expectAnswers(site, release) {
  expect(await site.health()).toMatchObject({ indexed: true, pages: hasShop(release) ? 5 : 3 });
  if (hasShop(release)) {
    const { products } = await site.call("search_catalog", { query: "tray", minPrice: 20 });
    expect(products).toMatchObject([{ title: "Oak tray", price: 30, currency: "EUR", inStock: true }]);
  }
  for (const query of ["vinegar", "緑茶"])
    expect((await site.call("search_site", { query })).results[0].url).toContain("/care.html#vinegar");
  expect((await site.call("read_markdown_page", { path: "/care.html" })).markdown).toContain("Boil one part vinegar");
  expect(JSON.stringify(await site.call("answer_question", { question: "Do you ship abroad?" }))).toContain("Europe");
  expect(JSON.stringify(await site.call("list_repairs"))).toMatch(/Descaling.*20/);
  expect((await raw(`${site.url}/llms-full.txt`)).text).toContain("Limescale");
}

describe.each(RELEASES)("release %s", (release) => {
  function copy() {
    const cwd = tempFolder();
    cpSync(projectPath(`test/release/${release}`), cwd, { recursive: true });
    return cwd;
  }

  test("has no name that this build lacks", async () => {
    const cwd = copy();
    const now = await surfaceOf(projectPath(), cwd, tempFolder());
    for (const [kind, names] of Object.entries(JSON.parse(readFileSync(join(cwd, "surface.json"), "utf8"))))
      expect(
        names.filter((name) => !now[kind].some((today) => keeps(today, name)) && !UNDOCUMENTED.includes(name)),
        kind,
      ).toEqual([]);
  });

  test("left a data folder that answers while the site is down, with its report and usage", async () => {
    const [cwd, origin] = [copy(), `http://127.0.0.1:${await freePort()}/`];
    // The first half of a snapshot folder's name says which site it is of.
    const [name] = readdirSync(join(cwd, "data/snapshots"));
    const key = createHash("sha256").update(JSON.stringify(origin)).digest("hex").slice(0, 12);
    const renamed = name.replace(/^\w+/, key);
    renameSync(join(cwd, "data/snapshots", name), join(cwd, "data/snapshots", renamed));
    // The server's clock is set back, so that the calls never age out.
    const { finishedAt } = JSON.parse(readFileSync(join(cwd, "data/snapshots", renamed, "report.json"), "utf8"));
    const clock = `const{now}=Date;Date.now=()=>now()-${Date.now() - Date.parse(finishedAt) - 60_000}`;
    const env = { NODE_OPTIONS: `--import=data:text/javascript,${clock}` };
    const site = await operated(origin, { cwd, env, args: ["--data", "data"], indexed: false });

    const csv = async (path) =>
      (await raw(`${site.admin}/api/${path}`, { headers: { authorization: `Bearer ${TOKEN}` } })).text;
    expect((await csv("calls.csv")).match(/"mcp"/g)).toHaveLength(3);
    if (hasShop(release)) expect(await csv("calls.csv")).toMatch(/"read_markdown_page".*"\/care.html"/);
    expect(await csv("misses.csv")).toContain('"samovar"');
    await expectAnswers(site, release);
    const [path, reason] = hasShop(release) ? ["/mug.html", "is indexed"] : ["/draft.html", "noindex"];
    expect((await toolfront(["why", path, "--data", "data"], { cwd })).stdout).toContain(reason);
  });

  test("exported a snapshot that replicas serve, under its config", async () => {
    const site = await serve("site", { cwd: copy(), args: ["--snapshot", "exported"], indexed: false });
    await expectAnswers(site, release);
    expect((await raw(`${site.url}/.webmcp/runtime.js`)).text).not.toMatch(/"name":"(play_media|scan_images_c2pa)"/);
  });

  test("built a folder that is built again in place", async () => {
    const cwd = copy();
    await toolfront(["build", "built"], { cwd });
    const files = contentsOf(join(cwd, "built"));
    expect(files["index.html"].match(ANY_TAG)).toEqual([expect.stringContaining("/webmcp/bridge.js")]);
    expect(files[".webmcp/bridge.js"]).toContain("webmcp/bridge.js");
    // The record tells that these were Toolfront's, and their page is gone.
    expect([files["care.html.md"], files["llms.txt"].includes("care.html")]).toEqual([undefined, false]);
  });
});

test("release e2706d4 exported vectors that are searched without being made again", async () => {
  const cwd = tempFolder();
  cpSync(projectPath("test/release/e2706d4"), cwd, { recursive: true });
  const { meaning, texts } = await startEmbeddings();
  // The file's name says which endpoint made them, and the stand-in has another port each time.
  const folder = join(cwd, "exported", JSON.parse(readFileSync(join(cwd, "exported/snapshot.json"))).id, "meaning");
  const named = (setting) => join(folder, `${idOfSetting(setting)}.json`);
  renameSync(named({ ...meaning, url: "http://127.0.0.1:18701/v1" }), named(meaning));
  writeFileSync(join(cwd, "toolfront.config.json"), JSON.stringify({ packs: { search: { meaning } } }));
  const site = await serve("site", { cwd, args: ["--snapshot", "exported"], indexed: false });
  await expect.poll(site.health).toMatchObject({ meaning: true });
  expect((await site.call("search_site", { query: "crust" })).results[0].url).toContain("/care.html");
  expect(texts.join()).not.toContain("Limescale");
});
