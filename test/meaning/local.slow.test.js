// With the real default model, which is fetched once.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_MODEL } from "../../src/site/meaning/setting.ts";
import { SMALL_FAQS } from "../facts/small-faqs.js";
import { SITE } from "../hosts/site.js";
import { staticShop } from "../shop/shop.js";
import { serve, startProcess } from "../support/cli.js";
import { modulesWith, projectPath, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const hub = process.env.HF_ENDPOINT ?? "https://huggingface.co";
const hasModel = await fetch(`${hub}/${DEFAULT_MODEL}/resolve/main/config.json`, {
  signal: AbortSignal.timeout(20_000),
}).then(
  ({ ok }) => ok,
  () => false,
);

/** An owner's project that has the model's runtime installed. */
function withRuntime(config) {
  const folder = tempFolder({ "toolfront.config.json": JSON.stringify(config) });
  symlinkSync(modulesWith("onnxruntime-node"), join(folder, "node_modules"), "junction");
  return folder;
}

describe.skipIf(!hasModel)("the default model", () => {
  it("finds pages, answers and products in a visitor's words and language, and declines the rest", {
    timeout: 600_000,
  }, async () => {
    const { entries, unrelated } = SMALL_FAQS.English;
    const questions = entries.map(([question, answer]) => ({ question, answer }));
    const config = { packs: { search: { meaning: true }, facts: { questions } } };
    const server = await serve({ ...staticShop(), ...SITE }, { cwd: withRuntime(config), env: process.env });
    await server.waitFor(/meaning is ready|by words alone/);
    expect(await server.health(), server.output()).toMatchObject({ meaning: true });

    for (const query of ["Wie entkalke ich einen Wasserkocher?", "水壶里的水垢怎么去除"])
      expect((await server.call("search_site", { query })).results[0].url).toContain("/guide/descaling/");
    expect(await server.call("search_site", { query: "Weltmeisterschaft Fußball" })).toMatchObject({ count: 0 });
    const ask = async (question) => (await server.call("answer_question", { question })).answers[0]?.question;
    expect(await ask("¿Hacen envíos de hervidores al extranjero?")).toBe("Do you ship kettles abroad?");
    for (const [question, , ...others] of entries)
      for (const asked of others) expect(await ask(asked), asked).toBe(question);
    for (const question of unrelated) expect(await ask(question), question).toBeUndefined();
    expect((await server.call("search_catalog", { query: "Gürtel aus Leder" })).products[0]).toMatchObject({
      title: "Leather belt",
    });
  });
});

it("says what to install where the runtime is missing, and searches by words", async () => {
  const copy = tempFolder({
    "site/index.html": SITE["index.html"],
    "toolfront.config.json": '{"packs":{"search":{"meaning":true}}}',
  });
  for (const name of ["dist", "package.json"]) cpSync(projectPath(name), join(copy, name), { recursive: true });
  mkdirSync(join(copy, "node_modules"));
  for (const name of readdirSync(projectPath("node_modules")).filter((other) => other !== "onnxruntime-node"))
    symlinkSync(projectPath(`node_modules/${name}`), join(copy, "node_modules", name));
  const server = startProcess(process.execPath, ["dist/cli/main.js", "serve", "site", "--port", "0"], { cwd: copy });
  await server.waitFor(/Indexed 1 page/);
  await server.waitFor(/by words alone/);
  expect(server.output().match(/.*npm install.*/g)).toEqual([
    expect.stringContaining("onnxruntime-node @huggingface/tokenizers"),
  ]);
});

it.each([
  ["nobody/nothing", /nobody\/nothing cannot be loaded: .* answered 404. Check the name/],
  ["./", /cannot be loaded: it has no config.json/],
])("names the cause for the model %s", async (model, cause) => {
  const env = { HF_ENDPOINT: (await startOrigin({})).url, XDG_CACHE_HOME: tempFolder() };
  const server = await serve(SITE, { cwd: withRuntime({ packs: { search: { meaning: { model } } } }), env });
  await server.waitFor(cause);
  expect((await server.call("search_site", { query: "limescale" })).count).toBeGreaterThan(0);
});
