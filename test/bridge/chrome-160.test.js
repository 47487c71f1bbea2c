// Chrome 160 itself is not run here. These are stand-ins, written from its published description.
import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { PageTools } from "../../src/node/browser/page-tools.ts";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";

/** Notes which tools are registered when each wait ends. Its `Tool` objects neither spread nor stringify. */
function installStandIn() {
  const tools = new Map();
  window.waits = [];
  class Tool {
    #given;
    constructor(given) {
      this.#given = given;
    }
    static {
      for (const key of ["name", "title", "description", "inputSchema", "outputSchema", "annotations"])
        Object.defineProperty(Tool.prototype, key, {
          get() {
            return this.#given[key] ?? null;
          },
        });
    }
    get source() {
      return window;
    }
  }
  document.modelContext = Object.assign(new EventTarget(), {
    async registerTool(tool, { signal } = {}) {
      tools.set(tool.name, tool);
      signal?.addEventListener("abort", () => tools.delete(tool.name));
    },
    getTools: async () => [...tools.values()].map((tool) => new Tool(tool)),
    waitForToolsUntil(ready) {
      const wait = { beforeLoad: document.readyState !== "complete" };
      window.waits.push(wait);
      ready.then(() => (wait.names = [...tools.keys()]));
    },
  });
}

test("agents are asked to wait for the first tools, and for those of each route", async () => {
  const site = await serve({ "index.html": htmlPage("Home", "<p>Tea</p>") });
  const { page } = await openTab(site.url, { host: "none", initScript: installStandIn });
  const waits = () => page.evaluate(() => window.waits);
  await expect.poll(waits).toMatchObject([{ beforeLoad: true, names: expect.arrayContaining(["search_site"]) }]);
  await page.evaluate(() => {
    history.pushState(null, "", "/contact");
    document.querySelector("main").innerHTML =
      '<form id="contact" method="post"><label>Message <textarea name="message"></textarea></label><button>Send</button></form>';
  });
  await expect.poll(async () => (await waits())[1]?.names).toContain("prepare_contact");
  // Any tool may answer with an error value, which no output schema of ours admits.
  expect(
    await page.evaluate(async () => (await document.modelContext.getTools()).filter((tool) => tool.outputSchema)),
  ).toEqual([]);
});

test.each([
  [{ toolId: "7" }, { toolId: "7" }],
  [{}, { toolName: "search" }],
])("a tool listed with %o is invoked by %o alone", async (id, expected) => {
  const session = new EventEmitter();
  const invoked = [];
  session.send = async (method, params) => {
    if (method !== "WebMCP.invokeTool") return {};
    invoked.push(params);
    session.emit("WebMCP.toolResponded", { invocationId: "1", status: "Completed", output: { ok: true } });
    return { invocationId: "1" };
  };
  const tools = await PageTools.attach(
    Object.assign(new EventEmitter(), { context: () => ({ newCDPSession: () => session }) }),
  );
  session.emit("WebMCP.toolsAdded", { tools: [{ name: "search", frameId: "f", ...id }] });
  expect((await tools.call(tools.list()[0], {})).output).toEqual({ ok: true });
  expect(invoked).toEqual([{ frameId: "f", input: {}, ...expected }]);
});
