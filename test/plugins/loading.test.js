import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packsOf } from "../../src/config/packs.ts";
import { parseConfigWithoutPlugins } from "../../src/config/parse.ts";
import { plan } from "../../src/edge/plan.ts";
import { loadConfig } from "../../src/node/live/config-file.ts";
import { projectPath, tempFolder } from "../support/files.js";
import { ownerProject } from "./project.js";

const TOOL = `{ name: "t", description: "T.", inputSchema: { type: "object" }, effect: "read", runs: "anywhere" }`;
const packWith = (more = "") =>
  `export default { id: "mine", summary: "Mine.", handlers: { t: () => 1 }, plan: () => ({ tools: [${TOOL}] }), ${more} };`;
const load = (config, files) => loadConfig(join(ownerProject(config, files), "toolfront.config.json"));
const loadMine = (source, files) => load({ plugins: ["./mine"] }, { "mine/pack.mjs": source, ...files });

test.each([
  ["a folder", "./mine", { "mine/pack.js": packWith() }],
  ["a file", "./own.mjs", { "own.mjs": packWith() }],
  ["CommonJS", "./own.cjs", { "own.cjs": packWith().replace("export default", "module.exports =") }],
  [
    "a package for import alone",
    "@some/pack",
    {
      "node_modules/@some/pack/package.json": '{"type": "module", "exports": {"import": "./lib/index.js"}}',
      "node_modules/@some/pack/lib/index.js": packWith(),
    },
  ],
  ["a package with no main", "p", { "node_modules/p/package.json": "{}", "node_modules/p/pack.js": packWith() }],
])("a plugin may be %s, found from the config file's folder", (_, name, files) => {
  const { tools } = plan(load({ plugins: [name] }, files), undefined, { server: true });
  expect(tools.filter(({ pack }) => pack === "mine").map((tool) => tool.name)).toEqual(["t"]);
});

test.each([
  ["export default {", /Unexpected end of input/],
  ['throw new Error("no tide table")', /no tide table/],
  ['import "left-out"; export default 1', /Cannot find package 'left-out'/],
  [`await 0; ${packWith()}`, /may not use `await` at the top level/],
  ["export const pack = {}", /Export the pack as the default/],
  [packWith('id: "../up"'), /id: Use lower-case letters/],
  [packWith('id: "search"'), /another pack has the id "search"/],
  [packWith("options: {}"), /options: Give a Zod 4 object schema/],
  [packWith("plan() { throw new Error('low water') }"), /low water/],
  [packWith("plan: async () => ({ tools: [] })"), /plan\.tools: /],
  [packWith(`plan: () => ({ tools: [{ ...${TOOL}, effect: "x" }] })`), /plan\.tools\[0\]\.effect: /],
  [packWith(`plan: () => ({ tools: [{ ...${TOOL}, runs: "page" }] })`), /t runs in the page, but there is no page\.js/],
  [packWith("handlers: {}"), /handlers has no "t"/],
])("a broken plugin is named: %s", (source, cause) => {
  expect(() => loadMine(source)).toThrow(new RegExp(`toolfront.config.json: plugins: "./mine": .*${cause.source}`));
});

test("a plugin imports toolfront/pack where Toolfront is not installed", () => {
  const folder = tempFolder({
    "toolfront.config.json": JSON.stringify({ plugins: [projectPath("examples/tides"), "./mine"] }),
    "node_modules/beside/index.js": 'exports.word = "Mine"',
    "mine/pack.mjs": `import { z } from "toolfront/pack"; import { word } from "beside";
      ${packWith("options: z.strictObject({}), summary: word + import.meta.url")}`,
  });
  const config = loadConfig(join(folder, "toolfront.config.json"));
  expect(plan(config, undefined, { server: true }).tools.map(({ name }) => name)).toContain("get_tides");
  expect(packsOf(config).find(({ id }) => id === "mine").summary).toMatch(/^Minefile:.*mine\/pack\.mjs$/);
});

test("a missing plugin is named, and so is page code that cannot be bundled", () => {
  expect(() => load({ plugins: ["./gone"] })).toThrow(/"\.\/gone": there is no .*gone.pack\.js/);
  expect(() => load({ plugins: ["gone"] })).toThrow(/"gone": no such package is installed/);
  expect(() => loadMine(packWith(), { "mine/page.js": 'import "node:fs";' })).toThrow(
    /"\.\/mine": .*page\.js cannot be bundled for browsers: Could not resolve "node:fs" \(page\.js, line 1\)/,
  );
  const probe = `export const probe = { discovers: () => name === "${"x".repeat(2 ** 16)}" };`;
  expect(() => loadMine(packWith(), { "mine/page.js": "", "mine/probe.js": probe })).toThrow(
    /probe\.js is over the limit of 65536 bytes/,
  );
});

test("a plugin's options are checked like any others, and its tools may not take a name", () => {
  const options = (tides) => () => load({ plugins: ["./tides"], packs: { tides } });
  expect(options({ highWatr: {} })).toThrow('packs.tides.highWatr: unknown key. Did you mean "highWater"?');
  expect(packsOf(options({ enabled: false })()).map(({ id }) => id)).toContain("tides");
  expect(() => load({ packs: { tides: true } })).toThrow("packs.tides: unknown key");
  expect(() => load({ plugins: ["./tides"], tools: { get_tides: { name: "search_site" } } })).toThrow(
    'two tools are named "search_site"',
  );
});

test("a plan that fails on one snapshot costs only that plugin its tools", () => {
  const warned = vi.spyOn(console, "error").mockImplementation(() => {});
  const config = loadMine(packWith("plan: (_, { snapshot }) => ({ tools: snapshot ? snapshot.no.such : [] })"));
  expect(plan(config, { packs: {} }, { server: true }).tools.map(({ id }) => id)).toContain("search_site");
  expect(warned.mock.calls.join()).toMatch(/"\.\/mine": .* It offers no tools/);
  warned.mockRestore();
});

test("a host that cannot run a plugin says so at start-up", () => {
  expect(() => plan(loadMine(packWith()), undefined, { server: false })).toThrow(
    /"\.\/mine": a static host .* needs a handlers\.js/,
  );
  const warnings = [];
  const given = { plugins: ["./tides"], packs: { tides: {}, c2pa: false } };
  const config = parseConfigWithoutPlugins(given, "A Worker", (message) => warnings.push(message));
  expect(warnings).toEqual(["A Worker cannot load plugins, so these offer no tools here: ./tides."]);
  expect(config).toMatchObject({ plugins: [], packs: { c2pa: false } });
});
