// The package as users get it. All of it runs on a copy, because packing rebuilds dist.
import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, it } from "vitest";
import { endpointClient } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { startProcess } from "../support/cli.js";
import { packagePath, projectPath, tempFolder } from "../support/files.js";
import { inFolder } from "./frameworks.js";
import { SITE } from "./site.js";

const SLOW = 900_000;
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
// `npm test` exports its own project's paths, which would steer the installs.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
const tool = (name) => packagePath(`.bin/${name}`);

let repository;
let packed;

beforeAll(async () => {
  repository = tempFolder();
  const listed = await run(projectPath(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of listed.split("\0").filter((name) => name && existsSync(projectPath(name))))
    if (!file.endsWith("node_modules")) cpSync(projectPath(file), join(repository, file));
  const git = (...args) => run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
  await git("init");
  await git("add", "--all");
  await git("commit", "--message", "Copy", "--no-gpg-sign");
  symlinkSync(projectPath("node_modules"), join(repository, "node_modules"));
  [packed] = JSON.parse(await run(repository, "npm", "pack", "--json"));
}, SLOW);

const tarball = () => join(repository, packed.filename);

describe("the package", { timeout: SLOW }, () => {
  it("holds only what users need", () => {
    const files = packed.files.map(({ path }) => path);
    expect(files).toEqual(expect.arrayContaining(["dist/index.d.ts", "templates/worker/wrangler.jsonc", "LICENSE"]));
    expect(files).toEqual(expect.arrayContaining(readdirSync(projectPath("docs")).map((name) => `docs/${name}`)));
    expect(files.filter((file) => /^(test|bench|examples|scripts)\/|\.map$|(?<!\.d)\.ts$/.test(file))).toEqual([]);
  });

  it("passes publint and attw", async () => {
    await expect(run(repository, tool("publint"), "run", tarball(), "--strict")).resolves.not.toMatch(
      /Errors|Warnings/,
    );
    await expect(
      run(repository, tool("attw"), tarball(), "--profile", "esm-only", "--no-definitely-typed"),
    ).resolves.toContain("toolfront/workers");
  });

  it.each([
    ["npm pack", tarball],
    ["a git URL", () => `git+${pathToFileURL(repository)}`],
  ])("does the main job when installed from %s", async (_, source) => {
    const cwd = tempFolder({
      "package.json": "{}",
      "toolfront.config.json": '{"plugins": ["toolfront-tides"]}',
      ...inFolder("site", SITE),
    });
    await run(cwd, "npm", ...INSTALL, "--install-links", source(), join(repository, "examples/tides"));
    const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json")));
    // Such a script is where a compiler or a download would come in.
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([]);
    expect(["astro", "express", "vite"].filter((name) => existsSync(join(cwd, "node_modules", name)))).toEqual([]);
    const entries = ["", "/workers", "/express", "/vite", "/astro"].map(
      (entry) => `(await import("toolfront${entry}")).toolfront.call;`,
    );
    await run(cwd, process.execPath, "--input-type=module", "--eval", entries.join(""));

    const command = join(cwd, "node_modules/.bin/toolfront");
    const server = startProcess(command, ["serve", "site", "--port", "0"], { cwd, env });
    const [, url] = await server.waitFor(/ at (http:\/\/[^/]+)/);
    await server.waitFor(/Indexed 5 pages/);
    const tab = await openTab(url);
    const { results } = await tab.call("search_site", { query: "limescale vinegar" });
    expect((await tab.call("read_markdown_page", { path: results[0].url })).markdown).toContain("vinegar");

    const tides = { count: 1, tides: [{ harbour: "Northquay", times: ["05:12", "17:40"] }] };
    expect(await tab.call("get_tides", { harbour: "Northquay" })).toEqual(tides);
    const client = await endpointClient("2026", { url });
    expect((await client.call("get_tides", { harbour: "Northquay" })).structuredContent).toEqual(tides);
  });
});
