import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/node/live/config-file.ts";
import { toolfront } from "../support/cli.js";
import { htmlPage, projectPath, tempFolder } from "../support/files.js";
import { freePort, startOrigin } from "../support/http.js";
import { CLEAN_SITE } from "./pages.js";

const HEAD = { $schema: pathToFileURL(projectPath("config.schema.json")).href, version: 1 };

async function init(args, files) {
  const cwd = tempFolder(files);
  const run = await toolfront(["init", ...args], { cwd });
  const file = join(cwd, "toolfront.config.json");
  const text = () => readFileSync(file, "utf8");
  // By way of the real loader, which throws on any mistake.
  return { ...run, text, config: () => loadConfig(file) && JSON.parse(text()), files: () => readdirSync(cwd) };
}

test("a running site's forms and MCP server go into the config", async () => {
  const site = await startOrigin({
    "/": htmlPage("Tea", '<p>Loose tea.</p><a href="/write">Write</a><a href="/logout">Out</a>'),
    "/write": htmlPage(
      "Write",
      `<p>We answer.</p><form id="contact" method="post"><label>Topic <input name="topic"></label></form>
       <form id="entry" method="post"><input name="secret" type="password"></form>`,
    ),
    "/mcp": CLEAN_SITE["/mcp"],
  });
  const { code, stdout, config, files } = await init([site.url]);
  expect(code).toBe(0);
  expect(config()).toEqual({
    ...HEAD,
    packs: {
      forms: { list: [{ selector: "form#contact", name: "prepare_contact" }] },
      "mcp-server-client": { url: "/mcp" },
    },
  });
  expect(stdout).toMatch(/Read 2 pages.*search_site.*toolfront serve http/s);
  expect(files()).toEqual(["toolfront.config.json"]);
  expect(site.requests.map(({ url }) => url)).not.toContain("/logout");
});

test("with no argument it finds the built pages, and sees that script draws them", async () => {
  const shell = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>';
  const $schema = "./node_modules/toolfront/config.schema.json";
  const { stdout, config } = await init(["--site", "https://tea.example"], {
    "dist/index.html": shell,
    [$schema]: "{}",
  });
  expect(config()).toEqual({ ...HEAD, $schema, site: "https://tea.example", crawl: { render: true } });
  expect(stdout).toContain("toolfront serve dist");
});

test("in an empty folder it writes the defaults", async () => {
  const { code, config } = await init([]);
  expect([code, config()]).toEqual([0, HEAD]);
});

test("it overwrites nothing, and writes nothing when it cannot look", async () => {
  const [taken, down, missing] = await Promise.all([
    init([], { "toolfront.config.json": "// mine" }),
    init([`http://127.0.0.1:${await freePort()}`]),
    init(["nowhere"]),
  ]);
  expect([taken.code, taken.text()]).toEqual([1, "// mine"]);
  expect(taken.stderr).toContain("already exists");
  expect([down.code, down.files(), missing.code, missing.files()]).toEqual([1, [], 2, []]);
  expect(down.stderr).toContain("connection refused");
});
