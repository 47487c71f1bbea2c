// The real agents, in a browser that the test's visitor shares with them.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, expect, test, vi } from "vitest";
import { chromiumOptions, launchWithProfile } from "../../src/node/browser/chromium.ts";
import { packagePath, tempFolder } from "../support/files.js";
import { freePort } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { html, PROMPT, startApp } from "./app.js";

let app;
beforeAll(async () => {
  app = await startApp();
});

async function start(command, argsFor) {
  const port = await freePort();
  const context = await launchWithProfile(undefined, {
    chromiumSandbox: false,
    args: [...chromiumOptions().args, `--remote-debugging-port=${port}`],
  });
  stopLater(() => context.close());
  const client = new Client({ name: "test", version: "1" });
  stopLater(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [packagePath(command), ...argsFor(`http://127.0.0.1:${port}`)],
      env: { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1", CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1" },
      cwd: tempFolder(),
      stderr: "ignore",
    }),
  );
  async function use(tool, input) {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    return { isError, text: content.map(({ text }) => text).join("\n") };
  }
  return { use, pageAt: (url) => context.pages().find((page) => page.url() === url) };
}

const AGENTS = {
  async "@playwright/mcp"(url) {
    const { use, pageAt } = await start("@playwright/mcp/cli.js", (browser) => ["--cdp-endpoint", browser]);
    await use("browser_navigate", { url });
    return {
      page: pageAt(url),
      list: async () => (await use("browser_snapshot", {})).text,
      call: (name, input) => use(`webmcp_${name}`, input),
      marksErrors: true,
    };
  },
  async "chrome-devtools-mcp"(url) {
    const flags = ["--categoryExperimentalWebmcp", "--no-usage-statistics", "--no-performance-crux"];
    const { use, pageAt } = await start(".bin/chrome-devtools-mcp", (browser) => [`--browserUrl=${browser}`, ...flags]);
    await use("new_page", { url });
    return {
      page: pageAt(url),
      list: async () => (await use("list_webmcp_tools", { pageId: 2 })).text,
      call: (toolName, input) => use("execute_webmcp_tool", { pageId: 2, toolName, input: JSON.stringify(input) }),
    };
  },
};

test.each(Object.keys(AGENTS))("%s gets one prompt, one write and a true result from a late visitor", async (name) => {
  const path = `/${name.replace(/\W/g, "")}`;
  app.routes[path] = html(`<button onclick="fetch('${path}/give', { method: 'POST' })">Give</button>
    <form id="note" method="post"><label>Text <input name="text"></label><input type="submit" value="Save"></form>`);
  const { page, list, call, marksErrors } = await AGENTS[name](app.url + path);
  const listOnceThere = () => list().then((text) => text.includes("search_site") && text);
  const firstList = await vi.waitUntil(listOnceThere, { timeout: 60_000 });
  expect(firstList).toContain("prepare_note");

  const id = /"id":\s*"(\w+)"/.exec((await call("list_page_actions", { query: "give" })).text)[1];
  const first = await call("run_page_action", { id });
  expect(first.text).toMatch(/waiting.*The visitor is deciding/s);
  if (marksErrors) expect(first.isError).toBe(true);
  const second = call("run_page_action", { id });
  // Past the 30 seconds after which agents give up.
  await page.waitForTimeout(7000);
  await page.locator(PROMPT).getByRole("button", { name: "Allow" }).click();
  expect((await second).text).toMatch(/"status":\s*"done"/);
  expect(await page.locator(PROMPT).count()).toBe(0);
  expect(app.log.filter(({ url }) => url === `${path}/give`)).toHaveLength(1);
});
