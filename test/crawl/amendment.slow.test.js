// On a large site, pushed pages are served ahead of the snapshot that holds them.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { indexOf, readerOf } from "../../bench/search-engine.js";
import { amendedIndex } from "../../src/text/search/amended.ts";
import { searchIndex } from "../../src/text/search/query.ts";
import { tempFolder } from "../support/files.js";
import { changingSite, operated } from "./changing-site.js";

/** Its survey lasts while `file` exists, as a large site's does. */
const slowPack = (file) => `
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
export default {
  id: "slow",
  summary: "Takes its time.",
  plan: () => ({ tools: [] }),
  survey: { async finish() { while (existsSync(${JSON.stringify(file)})) await sleep(20); return {}; } },
};`;

test("pushed pages are found and read, and removed ones are gone, while the snapshot is still being built", async () => {
  const [origin, cwd] = [await changingSite(520), tempFolder()];
  const hold = join(cwd, "hold");
  writeFileSync(join(cwd, "slow.js"), slowPack(hold));
  writeFileSync(join(cwd, "toolfront.config.json"), '{"plugins": ["./slow.js"]}');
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
