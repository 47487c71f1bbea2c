import { expect, vi } from "vitest";
import { launchChromium } from "../../src/node/browser/chromium.ts";
import { PageTools } from "../../src/node/browser/page-tools.ts";
import { stopLater, stopWithFile } from "./teardown.js";

const browsers = new Map();

/** One Chromium for each worker, and one more without WebMCP if a test asks for it. It ends with the worker. */
export function browser({ webmcp = true } = {}) {
  if (!browsers.has(webmcp)) {
    // Real sites name other hosts, and tests stay on this machine.
    const proxy = { server: "http://127.0.0.1:9", bypass: "127.0.0.1,localhost" };
    const launched = launchChromium(
      { webmcp },
      { proxy, chromiumSandbox: false, ignoreDefaultArgs: ["--disable-back-forward-cache"], handleSIGTERM: false },
    );
    browsers.set(
      webmcp,
      launched.then((started) => started.on("disconnected", () => browsers.delete(webmcp))),
    );
  }
  const shared = browsers.get(webmcp);
  stopWithFile(async () => Promise.all((await shared).contexts().map((context) => context.close())));
  return shared;
}

/** A modelContext as some agent browsers offer it: frozen, with registerTool alone. */
function installFrozenHost() {
  const tools = new Map();
  window.frozenTools = tools;
  const registerTool = async (tool, { signal } = {}) => {
    if (tools.has(tool.name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
    tools.set(tool.name, tool);
    signal?.addEventListener("abort", () => tools.delete(tool.name));
  };
  Object.defineProperty(document, "modelContext", { value: Object.freeze({ registerTool }) });
}

const HOSTS = {
  async native(page) {
    const tools = await PageTools.attach(page);
    return {
      list: async () => tools.list(),
      async call(tool, input, signal) {
        const response = await tools.call(tool, input, signal);
        return response.status === "Completed" ? response.output : response;
      },
    };
  },
  /** Needs `polyfill: true` in the config. */
  polyfill: (page) => ({
    list: () =>
      page.evaluate(async () =>
        ((await document.modelContext?.getTools()) ?? []).map(({ name, description, inputSchema, annotations }) => ({
          name,
          description,
          annotations,
          inputSchema: typeof inputSchema === "string" ? JSON.parse(inputSchema) : inputSchema,
        })),
      ),
    call: (tool, input) =>
      page.evaluate(
        async ([name, json]) => {
          const found = (await document.modelContext.getTools()).find((candidate) => candidate.name === name);
          return JSON.parse(await document.modelContext.executeTool(found, json));
        },
        [tool.name, JSON.stringify(input)],
      ),
  }),
  async frozen(page) {
    await page.addInitScript(installFrozenHost);
    return {
      list: () => page.evaluate(() => JSON.parse(JSON.stringify([...window.frozenTools.values()]))),
      call: (tool, input) =>
        page.evaluate(([name, args]) => window.frozenTools.get(name).execute(args), [tool.name, input]),
    };
  },
  none: () => ({}),
};

/**
 * Opens a tab in a fresh profile that closes with the test, and acts as its agent.
 * `host` is "native", "polyfill", "frozen" or "none". Other options go to the browser context.
 */
export async function openTab(url, { host = "native", initScript, ...contextOptions } = {}) {
  const context = await (await browser({ webmcp: host === "native" })).newContext(contextOptions);
  stopLater(() => context.close());
  const page = await context.newPage();
  const errors = [];
  const requests = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  const agent = await HOSTS[host](page);
  if (initScript) await page.addInitScript(initScript);
  if (url) await page.goto(url);

  const names = async () => (await agent.list()).map(({ name }) => name).sort();
  /** Waits for the tool to be registered. */
  async function tool(name) {
    const find = async () => (await agent.list()).find((candidate) => candidate.name === name);
    return vi.waitFor(async () => (await find()) ?? expect.fail(`No ${name} among: ${await names()}`), {
      timeout: 30_000,
    });
  }
  const call = async (name, input = {}, signal) => agent.call(await tool(name), input, signal);
  /** On a busy machine a long call may ask to be made again. */
  async function outcome(name, input) {
    const result = await call(name, input);
    return result.callAgain ? outcome(name, input) : result;
  }
  return {
    page,
    context,
    errors,
    requests,
    names,
    tool,
    list: agent.list,
    call,
    outcome,
  };
}
