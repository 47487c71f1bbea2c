import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { isFailure } from "../../src/core/errors.ts";
import { callTool } from "../../src/node/browser/call-tool.ts";
import { PageTools } from "../../src/node/browser/page-tools.ts";
import { browser } from "../support/browser.js";
import { CLI, serve } from "../support/cli.js";
import { projectPath, tempFolder } from "../support/files.js";
import * as manual from "./manual.js";

const faultsOf = (page) => [...manual.brokenLinks(page), ...manual.wrongCommands(page), ...manual.wrongConfigs(page)];

it.each(manual.PAGES)("$file has no broken link, wrong command or wrong config", (page) => {
  expect(faultsOf(page)).toEqual([]);
});

it.each([
  "[a page](gone.md)",
  "[a heading](serve.md#gone)",
  "[its own heading](#gone)",
  "![a picture](gone.png)",
  "```sh\ntoolfront serve . --prot 1\n```",
  "```sh\ntoolfront serve\n```",
  "```yaml\n- run: node_modules/.bin/toolfront bild dist\n```",
  '```json\n{"scripts": {"build": "astro build && toolfront index dist"}}\n```',
  "Run `toolfront call --no`.",
  '```json\n{"pack": {}}\n```',
  '```json\n{"packs": {"forms": {"list": [{}]}}}\n```',
  '```json\n{"packs": \n```',
  'Set `"crawl": {"via": "private"}`.',
  "Set `proxy.drainMinutes`.",
])("finds the fault in %j", (text) => {
  expect(faultsOf(manual.parsePage("docs/new.md", text))).toHaveLength(1);
});

describe("beside the example site that npm start serves", () => {
  /** Commands for any other host, and those that run until they are stopped, are only parsed. */
  function canRun({ line }) {
    const hosts = line.replace(/^(toolfront build .*)--site \S+/, "$1").match(/https?:\/\/[\w.:]+/g) ?? [];
    const ends = /^(curl|toolfront) /.test(line) && !/^toolfront (serve|relay|next)/.test(line);
    return ends && hosts.every((host) => /\/127\.0\.0\.1:808[01]$/.test(host));
  }
  const all = manual.PAGES.flatMap(manual.shellCommands).filter(canRun);
  const commands = [...new Map(all.map((command) => [command.line, command])).values()];
  // Calls on one page then follow each other, and share its load.
  commands.sort((a, b) => (a.line < b.line ? -1 : 1));
  let site;
  let adminUrl;
  let tools;
  let untouchedUrl;

  beforeAll(async () => {
    const { start } = JSON.parse(readFileSync(projectPath("package.json"), "utf8")).scripts;
    const { args, flags } = manual.parseArguments(manual.argumentsIn(start)[0]);
    const cwd = tempFolder();
    cpSync(projectPath("examples/company"), join(cwd, "examples/company"), { recursive: true });
    cpSync(projectPath(args[0]), join(cwd, "dist"), { recursive: true });
    site = await serve(args[0], { cwd, args: ["--config", flags.config, "--admin-port", "0"] });
    [, adminUrl] = await site.waitFor(/Dashboard: (http:\/\/[^/]+)/);
    tools = await PageTools.attach(await (await browser()).newPage());
  });

  /** In one tab, since starting Chromium for each command would take most of the time. */
  async function runInBrowser({ name, args: [url, toolName, json], flags }) {
    if (url !== untouchedUrl) await tools.page.goto(url);
    const find = () => tools.list().find((tool) => name === "tools" || tool.name === toolName);
    await expect.poll(find, { timeout: 30_000 }).toBeDefined();
    untouchedUrl = name === "tools" || find().annotations?.readOnly ? url : undefined;
    if (name === "tools") return { code: 0, output: JSON.stringify(tools.list()) };
    const confirmer = flags.yes ? "auto" : { nobody: "" };
    const result = await callTool(tools, find(), JSON.parse(json), { timeoutSeconds: flags.timeout, confirmer });
    const hasFailed = isFailure(result) || result.status === "stopped";
    return { code: Number(hasFailed), output: JSON.stringify(result) };
  }

  /** `check` runs without a Chromium of its own, which test/check pays for. */
  function runInShell(line) {
    const script = `set -o pipefail
      toolfront() { "${process.execPath}" "${CLI}" "$@"; }
      curl() { command curl --fail --silent --show-error --noproxy '*' "$@"; }
      ${line.replace(/^toolfront refresh/, `$& --admin ${adminUrl}`).replace(/^toolfront check/, "$& --no-browser")}`;
    const options = { cwd: site.cwd, env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } };
    return new Promise((resolve) =>
      execFile("bash", ["-c", script], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      ),
    );
  }

  it("finds commands to run, and configs to check", () => {
    expect(commands.length).toBeGreaterThan(5);
    expect(manual.PAGES.flatMap(manual.configsIn).length).toBeGreaterThan(15);
  });

  it.each(commands)("runs $line", async ({ line: printed, code, prints }) => {
    const line = printed.replaceAll("http://127.0.0.1:8080", site.url).replaceAll("http://127.0.0.1:8081", adminUrl);
    const [parsed] = manual.argumentsIn(line).map(manual.parseArguments);
    const ran = await (["call", "tools"].includes(parsed?.name) ? runInBrowser(parsed) : runInShell(line));
    expect(ran.code, ran.output).toBe(code);
    for (const text of prints) expect(ran.output).toContain(text);
  });
});
