// What programs can rely on in a built copy of the project, as lists of names.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const TOKEN = "a-token-for-this-test";
const PUBLIC_ROUTES = [
  ...["bridge.js", "runtime.js", "search.js", "tool-data.js", "health", "data/snapshot.json"].map(
    (name) => `/.webmcp/${name}`,
  ),
  ...["/llms.txt", "/llms-full.txt", "/index.md", "/.webmcp/mcp/server-card"],
  ...["mcp/server-card.json", "ard.json", "ai-catalog.json", "api-catalog", "agent-skills/index.json"].map(
    (name) => `/.well-known/${name}`,
  ),
];
const ADMIN_ROUTES = ["/", "/metrics", "/api/state", "/api/usage", "/api/calls.csv", "/api/misses.csv", "/api/index"];
const CALLS = {
  search_site: { query: "kettle" },
  read_markdown_page: { path: "/" },
  read_llms_txt: {},
  list_site_pages: {},
  answer_question: { question: "Do you ship kettles abroad?" },
  search_catalog: { query: "mug" },
  get_product: { id: "/mug.html" },
};

/** Every key of a value, as a path. */
function keysOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (typeof value !== "object" || !value) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...keysOf(inner, `${path}.${key}`)]);
}

/** Every property that a JSON Schema names, as a path. */
function propertiesOf(schema, path) {
  if (typeof schema !== "object" || !schema) return [];
  const { properties = {}, items, additionalProperties, anyOf = [], oneOf = [], enum: values = [] } = schema;
  return [
    ...values.map((value) => `${path}=${value}`),
    ...Object.entries(properties).flatMap(([key, inner]) => [
      `${path}.${key}`,
      ...propertiesOf(inner, `${path}.${key}`),
    ]),
    ...[items, additionalProperties].flatMap((inner) => propertiesOf(inner, `${path}[]`)),
    ...[...anyOf, ...oneOf].flatMap((inner) => propertiesOf(inner, path)),
  ];
}

function flagsOf(cli) {
  const help = (...args) => execFileSync(process.execPath, [cli, ...args, "--help"], { encoding: "utf8" });
  const commands = [
    ...help()
      .split("Commands:")[1]
      .matchAll(/^ {2}(?!help)([a-z]+)/gm),
  ].map(([, name]) => name);
  return commands.flatMap((name) => [
    name,
    ...[...help(name).matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => `${name} ${flag}`),
  ]);
}

async function toolsOf(load, summaries) {
  const [{ plan }, { parseConfig }] = await Promise.all([load("dist/edge/plan.js"), load("dist/config/parse.js")]);
  const facts = Object.fromEntries(
    ["question", "organization", "service"].map((kind) => [kind, { count: 1, ids: [kind] }]),
  );
  return plan(parseConfig({}), { packs: { ...summaries, facts } }, { server: true }).tools.flatMap(
    ({ name, inputSchema, outputSchema }) => [
      name,
      ...propertiesOf(inputSchema, `${name} input`),
      ...propertiesOf(outputSchema, `${name} output`),
      `${name} requires ${inputSchema.required ?? []}`,
    ],
  );
}

async function routesOf(cli, site, cwd) {
  const env = { ...process.env, TOOLFRONT_ADMIN_TOKEN: TOKEN };
  const server = spawn(process.execPath, [cli, "serve", site, "--port", "0", "--admin-port", "0"], { cwd, env });
  try {
    const urls = [];
    for await (const line of createInterface(server.stdout))
      if (urls.push(...(/http:\/\/[^/]+/.exec(line) ?? [])) === 2) break;
    const [home, admin] = urls;
    const json = async (path) => (await fetch(home + path)).json();
    while (!(await json("/.webmcp/health")).indexed) await sleep(100);
    const names = keysOf(await json("/.webmcp/health"), "health").filter((key) => !key.startsWith("health.progress"));
    const headers = { authorization: `Bearer ${TOKEN}` };
    for (const path of PUBLIC_ROUTES) if ((await fetch(home + path)).ok) names.push(`GET ${path}`);
    for (const path of ADMIN_ROUTES) if ((await fetch(admin + path, { headers })).ok) names.push(`admin GET ${path}`);
    names.push(...(await (await fetch(`${admin}/metrics`, { headers })).text()).match(/(?<=# TYPE )toolfront_\w+/g));
    for (const [name, input] of Object.entries(CALLS))
      names.push(...keysOf(await json(`/.webmcp/call/${name}?input=${JSON.stringify(input)}`), `${name} result`));
    return names;
  } finally {
    server.kill("SIGKILL");
    await once(server, "exit");
  }
}

/** `project` is a built copy, `release` a folder with `site` and `exported`, and `cwd` a folder to run in. */
export async function surfaceOf(project, release, cwd) {
  const read = (file) => JSON.parse(readFileSync(join(project, file), "utf8"));
  const load = (file) => import(pathToFileURL(join(project, file)));
  const cli = join(project, read("package.json").bin.toolfront);
  const exports = [];
  for (const [entry, file] of Object.entries(read("package.json").exports))
    exports.push(
      entry,
      ...(file.endsWith(".js") ? Object.keys(await load(file)).map((name) => `${entry} ${name}`) : []),
    );
  const lists = {
    exports,
    flags: flagsOf(cli),
    config: propertiesOf(read("config.schema.json"), "config"),
    tools: await toolsOf(load, JSON.parse(readFileSync(join(release, "exported/snapshot.json"), "utf8")).packs),
    findings: Object.keys((await load("dist/node/check/catalog.js")).CATALOG),
    routes: await routesOf(cli, join(release, "site"), cwd),
  };
  return Object.fromEntries(Object.entries(lists).map(([kind, names]) => [kind, [...new Set(names)].sort()]));
}
