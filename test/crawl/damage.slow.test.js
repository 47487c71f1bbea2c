// Each stored file is damaged in turn.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../dist/config/parse.js";
import { createServerlessHandler, folderReader } from "../../dist/edge/serverless.js";
import { serveConsole } from "../console/console.js";
import { SITE } from "../hosts/site.js";
import { endpointClient } from "../mcp/clients.js";
import { startEmbeddings } from "../meaning/stand-in.js";
import { staticShop } from "../shop/shop.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, projectPath, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";

function fileIn(folder, pattern) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => pattern.test(path)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}
const cut = (file) => truncateSync(file, statSync(file).size >> 1);
const garble = (file) => writeFileSync(file, "Not what was here. ".repeat(500));
/** The file keeps its size and its syntax. */
const reword = (from, to) => (file) => writeFileSync(file, readFileSync(file, "latin1").replaceAll(from, to), "latin1");
/** Moves what the log holds into the file itself. In a process, since only its end really closes the file. */
const settle = (file) => execFileSync(process.execPath, ["-e", CHECKPOINT, file], { cwd: projectPath() });
const CHECKPOINT = 'new (require("libsql"))(process.argv[1]).exec("PRAGMA wal_checkpoint(TRUNCATE)")';
const isWell = (site) => expect.poll(site.health).toMatchObject({ ok: true, indexed: true, crawl: "ok" });
const names = (site, file) => expect.poll(site.output).toMatch(new RegExp(`${file} (is|was) damaged`));

async function answersOf(site) {
  const answers = await Promise.all([
    site.call("search_site", { query: "limescale" }),
    site.call("search_catalog", { query: "mug" }),
    site.call("answer_question", { question: "Do you ship abroad?" }),
    site.call("read_markdown_page", { path: "/plans/" }).then(({ markdown }) => markdown),
    raw(`${site.url}/llms-full.txt`).then(({ text }) => text),
  ]);
  return JSON.stringify(answers)
    .replaceAll(site.url, "")
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "");
}

test.each([
  [/search\/root\.bin$/, cut],
  [/search\/root\.bin$/, rmSync],
  [/content\/pages\/0\.json$/, reword("20 euros", "99 euros")],
  [/llms-full\.txt$/, cut],
  [/\/shop\/[^/]+\.\w+$/, garble],
  [/checksums\.json$/, cut],
  [/snapshot\.json$/, cut],
  [/report\.json$/, garble],
  [/pages\.sqlite$/, garble],
  [/pages\.sqlite$/, reword("20 euros", "99 euros"), "reads it"],
  [/lock\.sqlite$/, garble],
])("after a restart, %s is named and made again (%#)", async (pattern, damage, mustRebuild) => {
  const first = await serve({ ...staticShop(), ...SITE });
  const before = await answersOf(first);
  await isWell(first);
  await first.stop();
  settle(fileIn(first.cwd, /pages\.sqlite$/));
  const file = fileIn(first.cwd, pattern);
  damage(file);
  if (mustRebuild) rmSync(join(first.cwd, ".toolfront/snapshots"), { recursive: true });

  const second = await serve(first.target, { cwd: first.cwd });
  await names(second, file.slice(first.cwd.length + 1));
  await isWell(second);
  expect(await answersOf(second)).toBe(before);
});

describe("while the site is down", () => {
  async function indexed() {
    const state = { isDown: false };
    const page = htmlPage("Home", "<p>Samovars cost 20 euros.</p>");
    const origin = await startOrigin({
      "/": (_, res) => res.writeHead(state.isDown ? 503 : 200, { "content-type": "text/html" }).end(page),
    });
    const site = await serve(origin.url);
    await isWell(site);
    return { site, state, origin };
  }

  test("a file that breaks under a running server is rebuilt from the stored pages", async () => {
    const { site, state } = await indexed();
    state.isDown = true;
    cut(fileIn(site.cwd, /root\.bin$/));
    const search = () => site.call("search_site", { query: "samovars" });
    expect(await search()).toMatchObject({ error: { code: "unavailable" } });
    await names(site, "search/root.bin");
    await expect.poll(search).toMatchObject({ count: 1 });
    await isWell(site);
  });

  test("what cannot be rebuilt is withheld, and health says so until the site is back", async () => {
    const { site: first, state, origin } = await indexed();
    await first.stop();
    state.isDown = true;
    reword("20 euros", "99 euros")(fileIn(first.cwd, /pages\/0\.json$/));
    rmSync(join(first.cwd, ".toolfront/.private/pages"), { recursive: true });
    const site = await serve(origin.url, { cwd: first.cwd, indexed: false });
    await expect.poll(site.health).toMatchObject({ ok: false, damaged: [expect.stringMatching(/pages\/0\.json$/)] });
    const read = () => site.call("read_markdown_page", { path: "/" });
    expect(await read()).toMatchObject({ error: { code: "unavailable" } });
    expect((await site.health()).crawl).not.toBe("ok");
    state.isDown = false;
    await isWell(site);
    expect((await read()).markdown).toContain("20 euros");
  });
});

describe("a ready-made snapshot", () => {
  async function exported() {
    const [source, out] = [tempFolder(SITE), join(tempFolder(), "out")];
    const index = () => toolfront(["index", source, "--out", out]);
    await index();
    return { source, out, index };
  }

  test("is served by a replica as far as it is whole, and `index` mends it", async () => {
    const { source, out, index } = await exported();
    cut(fileIn(out, /llms-full\.txt$/));
    const replica = await serve(source, { args: ["--snapshot", out], indexed: false });
    await names(replica, "llms-full.txt");
    expect(await replica.health()).toMatchObject({ ok: false });
    expect((await raw(`${replica.url}/llms-full.txt`)).status).not.toBe(200);
    expect((await replica.call("search_site", { query: "limescale" })).count).toBeGreaterThan(0);
    cut(join(out, "snapshot.json"));
    expect(await index()).toMatchObject({ code: 0, stderr: expect.stringContaining("snapshot.json is damaged") });
    await expect.poll(replica.health).toMatchObject({ ok: true });
    expect((await raw(`${replica.url}/llms-full.txt`)).text).toContain("Limescale");
  });

  test("that is half copied does not take the place of a whole one", async () => {
    const { source, out, index } = await exported();
    const copy = join(tempFolder(), "copy");
    cpSync(out, copy, { recursive: true });
    const replica = await serve(source, { args: ["--snapshot", copy], indexed: false });
    const { snapshot } = await replica.health();
    writeFileSync(join(source, "lids.html"), htmlPage("Lids", "<p>Porcelain lids.</p>"));
    await index();
    const { id } = JSON.parse(readFileSync(join(out, "snapshot.json"), "utf8"));
    cpSync(join(out, id), join(copy, id), { recursive: true });
    cut(join(copy, id, "search/root.bin"));
    cpSync(join(out, "snapshot.json"), join(copy, "snapshot.json"));
    await names(replica, "search/root.bin");
    expect(await replica.health()).toMatchObject({ ok: true, snapshot });
    cpSync(join(out, id), join(copy, id), { recursive: true });
    await expect.poll(replica.health).toMatchObject({ ok: true, snapshot: id });
  });

  test("is checked by a function too", async () => {
    const { out } = await exported();
    reword("20 euros", "99 euros")(fileIn(out, /pages\/0\.json$/));
    const handle = createServerlessHandler(parseConfig({}), { read: folderReader(out), command: "toolfront index" });
    const get = async (path) => (await handle(new Request(`https://example.com/.webmcp/${path}`), () => {})).json();
    expect(await get('call/read_markdown_page?input={"path":"/plans/"}')).toMatchObject({
      error: { code: "unavailable" },
    });
    expect(await get("health")).toMatchObject({ ok: false, damaged: [expect.stringMatching(/pages\/0\.json$/)] });
  });
});

test.each([
  [/meaning\/[^/]+\.bin$/, (file) => writeFileSync(file, readFileSync(file).reverse()), false],
  [/meaning\/[^/]+\.json$/, cut, false],
  [/vectors\/\w+\.sqlite$/, garble, true],
])("vectors in %s are named and made again", async (pattern, damage, asksModel) => {
  const model = await startEmbeddings();
  const first = await serve(SITE, { config: { packs: { search: { meaning: model.meaning } } } });
  await expect.poll(first.health).toMatchObject({ indexed: true, meaning: true });
  await first.stop();
  settle(fileIn(first.cwd, /vectors\/\w+\.sqlite$/));
  const file = fileIn(first.cwd, pattern);
  damage(file);
  model.texts.length = 0;

  const site = await serve(first.target, { cwd: first.cwd });
  await names(site, file.slice(first.cwd.length + 1));
  await site.waitFor(/meaning is ready/);
  await isWell(site);
  expect((await site.call("search_site", { query: "crust" })).results[0].url).toContain("/guide/descaling/");
  expect(model.texts.some((text) => text.includes("\n"))).toBe(asksModel);
});

describe("the owner's own files", () => {
  test.each([
    ["all of it", 0, garble],
    ["its single calls", 1, (file) => writeFileSync(file, readFileSync(file).fill(255, 4096, 3 * 4096))],
  ])("a usage database that has lost %s is set aside, and what can be read is kept", async (_, kept, damage) => {
    const search = async (site) => (await endpointClient("2025", site)).call("search_site", { query: "rye" });
    const first = await serveConsole();
    await search(first);
    await first.stop();
    const file = fileIn(first.cwd, /usage\.sqlite$/);
    settle(file);
    damage(file);

    const site = await serveConsole(first.target, { cwd: first.cwd });
    await search(site);
    await names(site, "usage.sqlite");
    await expect.poll(async () => (await site.api("usage")).total?.calls).toBe(kept + 1);
    expect(readdirSync(dirname(file))).toContain("usage.sqlite.damaged");
  });

  test("a damaged admin token is replaced", async () => {
    const site = await serveConsole(undefined, { cwd: tempFolder({ ".toolfront/.private/admin-token": "\0\0\0" }) });
    await names(site, "admin-token");
    expect(await site.api("state")).toMatchObject({ enabled: true });
  });
});
