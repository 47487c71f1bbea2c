import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inFolder } from "../hosts/frameworks.js";
import { callOverHttp, contentsOf, healthOf, SITE } from "../hosts/site.js";
import { startWorker, workerProject } from "../hosts/workerd.js";
import { staticShop } from "../shop/shop.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { startEmbeddings } from "./stand-in.js";

const KEY = "sk-CANARY-key";
const env = { EMBED_KEY: KEY };
const configOf = ({ meaning }, packs) => ({ packs: { search: { meaning }, ...packs } });
const isReady = (server) => expect.poll(() => healthOf(server.url)).toMatchObject({ meaning: true, indexed: true });
const found = async ({ url }, query, filters) =>
  (await callOverHttp(url, "search_site", { query, ...filters })).results.map((hit) => hit.url.slice(url.length));
/** Enough texts for the level of chance to be learnt well. */
const FILLER = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [
    `news/${n}.html`,
    htmlPage(`News ${n}`, `<p>Bulletin number ${n} of the workshop.</p>`),
  ]),
);

it("finds pages, answers and products by meaning, declines the rest, and obeys filters and exclusions", async () => {
  const model = await startEmbeddings(KEY);
  model.faults.push(429, 503);
  const server = await serve({ ...staticShop(), ...SITE, ...FILLER }, { config: configOf(model), env });
  await isReady(server);
  expect(Math.max(...model.batches)).toBeLessThanOrEqual(40);
  expect(model.texts.join()).not.toContain("CANARY");

  expect((await found(server, "crust"))[0]).toBe("/guide/descaling/");
  expect(await found(server, "crust", { prefix: "/plans/" })).toEqual([]);
  expect(await found(server, "zebra")).toEqual([]);
  const { answers } = await server.call("answer_question", { question: "overseas" });
  expect(answers).toMatchObject([{ question: "Do you ship kettles abroad?" }]);
  expect(await server.call("answer_question", { question: "zebra" })).toMatchObject({ count: 0 });
  expect(await server.call("search_catalog", { query: "beaker" })).toMatchObject({
    products: [{ title: "Blue mug <b>" }],
    note: expect.stringContaining("nearest in meaning"),
  });
  expect(await server.call("search_catalog", { query: "beaker", maxPrice: 10 })).toMatchObject({ count: 0 });

  const facts = { questions: [{ question: "Is there parking?", answer: "Behind the shop." }] };
  writeFileSync(server.configFile, JSON.stringify({ ...configOf(model, { facts }), exclude: ["/guide"] }));
  await expect
    .poll(() => server.call("answer_question", { question: "garage" }))
    .toMatchObject({ answers: [facts.questions[0]] });
  expect(await found(server, "crust")).toEqual([]);
  expect(JSON.stringify(contentsOf(server.cwd)) + server.output()).not.toContain(KEY);
});

it("embeds only what changed, also after a restart, and all again for another model under the same name", async () => {
  const model = await startEmbeddings();
  const first = await serve(SITE, { config: configOf(model) });
  await isReady(first);
  const ofSite = () => model.texts.splice(0).filter((text) => text.includes("\n"));
  const all = ofSite();
  const page = join(first.target, "plans/index.html");
  writeFileSync(page, readFileSync(page, "utf8").replace("One kettle repair", "A garage visit"));
  await expect.poll(() => found(first, "parking")).toContain("/plans/#basic");
  expect(ofSite().filter((text) => !text.includes("garage"))).toEqual([]);
  await first.stop();

  const second = await serve(first.target, { cwd: first.cwd });
  await second.waitFor(/meaning is ready/);
  expect(ofSite()).toEqual([]);
  model.seed = "another";
  expect(await found(second, "crust")).toEqual([]);
  await second.waitFor(/another model answers/);
  await second.stop();

  const third = await serve(first.target, { cwd: first.cwd });
  await third.waitFor(/meaning is ready/);
  expect(ofSite()).toHaveLength(all.length);
  expect(await found(third, "crust")).toContain("/guide/descaling/");
});

it("answers by words while the model fails, says why without the key, and recovers", async () => {
  const model = await startEmbeddings(KEY);
  model.faults.push(400);
  const server = await serve(SITE, { config: configOf(model), env });
  await server.waitFor(/by words alone: .* answered 400: no, Bearer …/);
  await isReady(server);
  model.isDown = true;
  expect(await found(server, "limescale")).toContain("/guide/descaling/");
  await server.waitFor(/A search went by words alone: .* answered 503/);
  model.isDown = false;
  await expect.poll(() => found(server, "crust")).toContain("/guide/descaling/");
  expect(server.output()).not.toContain(KEY);
});

it.each([
  [{}, /apiKeyEnv names is not set/],
  [{ EMBED_KEY: "wrong" }, /answered 401: check the key/],
])("names the cause with the environment %j", async (given, cause) => {
  const server = await serve(SITE, { config: configOf(await startEmbeddings(KEY)), env: given });
  await server.waitFor(cause);
  expect(await server.health()).toMatchObject({ indexed: true, meaning: false });
});

it("works on a Worker and on a replica, from the vectors that `index` writes", async () => {
  const model = await startEmbeddings(KEY);
  const cwd = workerProject(inFolder("public", SITE), configOf(model));
  await toolfront(["index", "public", "--out", "public/_toolfront"], { cwd, env });
  expect(JSON.stringify(contentsOf(join(cwd, "public")))).not.toContain(KEY);
  const worker = await startWorker(cwd, { vars: { ORIGIN: "assets", ...env } });
  const replica = await serve(join(cwd, "public"), {
    cwd,
    env,
    args: ["--snapshot", "public/_toolfront"],
    indexed: false,
  });
  for (const host of [worker, replica]) {
    await isReady(host);
    expect((await found(host, "crust"))[0]).toBe("/guide/descaling/");
  }
});

it("leaves no trace of the endpoint in a static build, and asks it nothing", async () => {
  const model = await startEmbeddings(KEY);
  const folder = tempFolder(SITE);
  const cwd = tempFolder({ "toolfront.config.json": JSON.stringify(configOf(model)) });
  expect((await toolfront(["build", folder], { cwd, env })).code).toBe(0);
  expect(JSON.stringify(contentsOf(folder))).not.toMatch(/CANARY-key|EMBED_KEY|stand-in/);
  expect(model.texts).toEqual([]);
});

it("opens a snapshot and vectors that were written without checksums", async () => {
  const model = await startEmbeddings();
  const cwd = tempFolder({ ...inFolder("public", SITE), "toolfront.config.json": JSON.stringify(configOf(model)) });
  await toolfront(["index", "public", "--out", "out"], { cwd });
  for (const name of readdirSync(join(cwd, "out"), { recursive: true })) {
    const file = join(cwd, "out", name);
    if (name.endsWith("checksums.json")) rmSync(file);
    else if (/snapshot\.json$|meaning.*\.json$/.test(name)) {
      const without = (key, value) => (/checksums/i.test(key) ? undefined : value);
      writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, "utf8"), without)));
    }
  }
  const replica = await serve(join(cwd, "public"), { cwd, args: ["--snapshot", "out"], indexed: false });
  await isReady(replica);
  expect((await found(replica, "crust"))[0]).toBe("/guide/descaling/");
  expect(await replica.health()).toMatchObject({ ok: true });
});
