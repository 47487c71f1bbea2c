// On a large site, pushed pages are served ahead of the snapshot that holds them.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { indexOf, readerOf } from "../../bench/search-engine.js";
import { amendedIndex } from "../../src/text/search/amended.ts";
import { Lexicon } from "../../src/text/search/lexicon.ts";
import { searchIndex } from "../../src/text/search/query.ts";
import { tempFolder } from "../support/files.js";
import { childrenOf } from "../support/process-stats.js";
import { changingSite, operated } from "./changing-site.js";

/** Its survey lasts while `file` exists, as a large site's does. */
const slowPack = (file) => `
import { existsSync, writeFileSync } from "node:fs";
const file = ${JSON.stringify(file)};
import { setTimeout as sleep } from "node:timers/promises";
export default {
  id: "slow",
  summary: "Takes its time.",
  plan: () => ({ tools: [] }),
  survey: { async finish() {
    if (existsSync(file)) writeFileSync(file, "held");
    while (existsSync(file)) await sleep(20);
    return {};
  } },
};`;

function withSlowPack() {
  const cwd = tempFolder({ "toolfront.config.json": '{"plugins": ["./slow.js"]}' });
  const hold = join(cwd, "hold");
  writeFileSync(join(cwd, "slow.js"), slowPack(hold));
  return { cwd, hold };
}

test("pushed pages are found and read, and removed ones are gone, while the snapshot is still being built", async () => {
  const [origin, { cwd, hold }] = [await changingSite(520), withSlowPack()];
  const site = await operated(origin.url, { cwd });
  const { snapshot } = await site.health();

  writeFileSync(hold, "");
  origin.texts.set("/page/1", "About samovars.").delete("/page/2");
  const first = site.post("/refresh", { paths: ["/page/1", "/page/2"] });
  await expect.poll(() => site.find("samovars")).toEqual(["/page/1"]);
  origin.texts.set("/new", "About ladles and topic7.");
  const second = site.post("/refresh", { paths: ["/new"] });
  await expect.poll(() => site.find("ladles")).toEqual(["/new"]);

  async function expectFresh() {
    expect(await site.find("samovars")).toEqual(["/page/1"]);
    expect((await site.find("topic7")).slice(0, 2).sort()).toEqual(["/new", "/page/7"]);
    expect(await site.find("topic1")).not.toContain("/page/1");
    expect(await site.find("topic2")).not.toContain("/page/2");
    expect(JSON.stringify(await site.call("read_markdown_page", { path: "/page/1" }))).toContain("samovars");
    expect(JSON.stringify(await site.call("read_markdown_page", { path: "/page/2" }))).not.toContain("topic2");
  }
  await expectFresh();
  expect((await site.health()).snapshot).toBe(snapshot);

  rmSync(hold);
  expect((await (await first).json()).pages.map(({ status }) => status).sort()).toEqual(["indexed", "removed"]);
  expect((await (await second).json()).pages).toEqual([{ path: "/new", status: "indexed" }]);
  expect((await site.health()).snapshot).not.toBe(snapshot);
  await expectFresh();
});

test("a push that dies with its process is published by the next", async () => {
  const [origin, { cwd, hold }] = [await changingSite(3), withSlowPack()];
  const site = await operated(origin.url, { cwd });
  await expect.poll(() => childrenOf(site.pid)).toEqual([]);
  writeFileSync(hold, "");
  origin.texts.set("/page/1", "About samovars.");
  const pushing = site.post("/refresh", { paths: ["/page/1"] });
  await expect.poll(() => readFileSync(hold, "utf8")).toBe("held");
  for (const pid of childrenOf(site.pid)) process.kill(pid, "SIGKILL");
  expect((await pushing).ok).toBe(false);
  rmSync(hold);
  await site.post("/refresh", { paths: ["/page/1"] });
  expect(await site.find("samovars")).toEqual(["/page/1"]);
});

test("tokens that a dead build remembered are not read with an older lexicon", () => {
  const memory = new Map();
  const add = (word) => {
    const lexicon = new Lexicon(memory);
    lexicon.read(word, () => {});
    return lexicon;
  };
  add("kettle").save();
  const dead = add("copper");
  expect(add("zinc").generation).not.toBe(dead.generation);
});

test("an amended index finds the pages that a whole one finds", async () => {
  const WORDS = ["kettle", "copper", "zinc", "anvil", "緑茶", "perché"];
  const text = fc.subarray(WORDS, { minLength: 1 }).map((words) => words.join(" "));
  const texts = (maxKeys) => fc.dictionary(fc.nat(14).map(String), text, { maxKeys });
  const open = async (byName) =>
    readerOf(
      await indexOf(
        Object.entries(byName).map(([name, words]) => {
          // Enough other words to fill several shards.
          const filler = Array.from({ length: 150 }, (_, i) => `${String.fromCharCode(97 + (i % 26))}q${i}x${name}`);
          return { path: `/${name}`, title: name, markdown: `${words} ${filler.join(" ")}`, sections: [], jsonLd: [] };
        }),
      ),
    );
  const found = async (index, query) =>
    [...new Set((await searchIndex(index, { query, limit: 20, isOpen: () => true })).map(({ path }) => path))].sort();

  const property = fc.asyncProperty(texts(15), texts(4), fc.nat(14), async (before, changed, gone) => {
    const { [gone]: _, ...kept } = before;
    const replaced = [gone, ...Object.keys(changed)].map((name) => `/${name}`);
    const amended = amendedIndex(await open(before), await open(changed), replaced);
    const whole = await open({ ...kept, ...changed });
    for (const word of WORDS) expect(await found(amended, word)).toEqual(await found(whole, word));
  });
  await fc.assert(property, { seed: 18, numRuns: 30 });
});
