import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromiumOptions } from "../../src/node/browser/chromium.ts";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, packagePath, tempFolder } from "../support/files.js";
import { freePort, startOrigin } from "../support/http.js";

let site;
beforeAll(async () => {
  site = await serve({
    "index.html": htmlPage("Home", "<p>Welcome</p>"),
    "tea.html": htmlPage("Tea", "<p>Oolong is half oxidised.</p>"),
  });
});

describe("one clear line", () => {
  test.each([
    [["serve", "missing"], 2, /^error: The folder missing does not exist\./],
    [["serve", "localhost:3000"], 2, /write http:\/\/localhost:3000/],
    [["serve", ".", "--port", "high"], 2, /--port.*whole number/],
    [["serve", ".", "--site", "site.test"], 2, /--site.*full public address/],
    [["serve", ".", "--config", "bad.json"], 2, /^error: bad\.json: enabled: found "yes"\. Write true or false\./],
    [["serve", ".", "--config", "none.json"], 2, /none\.json: no such file/],
    [["call", "http://127.0.0.1:1", "a", "{"], 2, /must be a JSON object/],
    [["tools", "http://127.0.0.1:1"], 1, /Chromium was not found.*apt install chromium/],
  ])("%j", async (args, code, message) => {
    const result = await toolfront(args, {
      cwd: tempFolder({ "bad.json": '{"enabled": "yes"}' }),
      env: { TOOLFRONT_CHROMIUM: "no-such-browser" },
    });
    expect(result).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr.trim().split("\n")).toHaveLength(1);
  });

  test("for a busy port", async () => {
    const { port } = new URL(site.url);
    const stderr = `error: Port ${port} is already in use. Stop what holds it, or choose another with --port.\n`;
    expect(await toolfront(["serve", ".", "--port", port])).toEqual({ code: 1, stdout: "", stderr });
  });

  test("for a page that cannot be opened", async () => {
    expect(await toolfront(["tools", `http://127.0.0.1:${await freePort()}`])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: Cannot open .*REFUSED.*\n$/),
    });
  });
});

test("tools lists, and call prints JSON and exits 1 on a tool error", async () => {
  const listed = JSON.parse((await toolfront(["tools", site.url, "--json"])).stdout);
  expect(listed.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["read_llms_txt", "read_markdown_page", "search_site"]),
  );
  const found = await toolfront(["call", site.url, "search_site", '{"query":"oolong"}']);
  expect([found.code, JSON.parse(found.stdout).results[0].url]).toEqual([0, `${site.url}/tea.html`]);
  const missing = await toolfront(["call", site.url, "read_markdown_page", '{"path":"/nope"}']);
  expect([missing.code, JSON.parse(missing.stdout).error.code]).toEqual([1, "not_found"]);
});

test("call works on a page without Toolfront, whose tool comes late and throws", async () => {
  const tool = `{ name: "late", description: "Late", execute() { throw new Error("Out of tea"); } }`;
  const { url } = await startOrigin({
    "/": htmlPage("Own", `<script>setTimeout(() => document.modelContext.registerTool(${tool}), 1200)</script>`),
  });
  const { code, stdout } = await toolfront(["call", url, "late"]);
  expect([code, JSON.parse(stdout).error.message]).toEqual([1, "Error: Out of tea"]);
});

test("Chrome DevTools MCP lists and calls the tools", async () => {
  const { executablePath, args } = chromiumOptions();
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: packagePath(".bin/chrome-devtools-mcp"),
      args: [
        ...[
          "--headless",
          "--isolated",
          `--executablePath=${executablePath}`,
          "--categoryExperimentalWebmcp",
          "--no-usage-statistics",
          "--no-performance-crux",
        ],
        ...[...args, "--no-sandbox"].map((flag) => `--chromeArg=${flag}`),
      ],
      env: { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1", CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1" },
      stderr: "ignore",
    }),
  );
  const call = async (name, input) =>
    (await client.callTool({ name, arguments: input })).content.map(({ text }) => text).join("\n");
  await call("new_page", { url: site.url });
  await expect
    .poll(() => call("list_webmcp_tools", { pageId: 2 }))
    .toMatch(/read_markdown_page[\s\S]*search_site|search_site[\s\S]*read_markdown_page/);
  expect(
    await call("execute_webmcp_tool", { pageId: 2, toolName: "search_site", input: '{"query":"oolong"}' }),
  ).toContain("/tea.html");
  expect(
    await call("execute_webmcp_tool", { pageId: 2, toolName: "read_markdown_page", input: '{"path":"/tea.html"}' }),
  ).toContain("half oxidised");
});
