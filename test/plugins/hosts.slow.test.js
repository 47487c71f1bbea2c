import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { serveConsole } from "../console/console.js";
import { inFolder } from "../hosts/frameworks.js";
import { callOverHttp } from "../hosts/site.js";
import { endpointClient } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { startProcess, toolfront } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { stopLater } from "../support/teardown.js";
import { ownerProject } from "./project.js";

const SITE = {
  "index.html": htmlPage("Coast", '<p>Sailing on this coast.</p><a href="/tides.html">Tides</a>'),
  "tides.html": htmlPage("Tides", '<p>High water today.</p><table id="tides"><tr><td>05:12</td></tr></table>'),
};
const NORTHQUAY = { count: 1, tides: [{ harbour: "Northquay", times: ["05:12", "17:40"] }] };

/** A second plugin, with a survey, a listing and a discovered tool, and a third whose probe throws. */
const PLUGINS = {
  "tables/handlers.js": `import { parseJson } from "toolfront/pack";
    export const handlers = {
      list_tables: async (_, context) => ({ paths: await (await context.snapshot()).load("tables/paths.json", parseJson) }),
    };`,
  "tables/pack.js": `import { inputOf } from "toolfront/pack";
    import { handlers } from "./handlers.js";
    const hasTable = (node) => node.name === "table" || !!node.children?.some(hasTable);
    export default {
      id: "tables", summary: "Tables.", handlers,
      plan: () => ({ tools: [{ name: "list_tables", description: "Pages with tables.", inputSchema: inputOf(), effect: "read", runs: "anywhere" }] }),
      survey: {
        page: (root) => hasTable(root) || undefined,
        finish(site) {
          site.write("paths.json", JSON.stringify([...site.findings.keys()]));
          return { count: site.findings.size };
        },
      },
      discoverable: () => ["count_cells"],
      listings: ({ summary }) => [{ title: "Tables", noun: "tables", advice: "", rows: [{ id: "n", title: summary.count + " page" }] }],
    };`,
  "tables/probe.js": 'export const probe = { discovers: () => !!document.querySelector("td") };',
  "tables/page.js": `export const discover = () => [{ name: "count_cells", description: "Counts cells.",
    inputSchema: { type: "object" }, effect: "read", runs: "page", run: () => ({ cells: document.querySelectorAll("td").length }) }];`,
  "wreck/pack.js": 'export default { id: "wreck", summary: "", plan: () => ({ tools: [] }) };',
  "wreck/page.js": "export const discover = () => [];",
  "wreck/probe.js": 'throw new Error("sunk");',
};
const project = (config, files) =>
  ownerProject(
    { plugins: ["./tides", "./tables", "./wreck"], packs: { c2pa: false }, ...config },
    { "package.json": '{"type": "module"}', ...PLUGINS, ...inFolder("public", SITE), ...files },
  );

async function expectToolsInPage(url) {
  const tab = await openTab(url);
  expect(await tab.call("get_tides", { harbour: "northquay" })).toEqual(NORTHQUAY);
  expect(await tab.call("list_tables")).toEqual({ paths: ["/tides.html"] });
  expect(await tab.names()).not.toContain("show_tide_table");
  const warning = tab.page.waitForEvent("console", (message) => message.text().includes('"wreck"'));
  await tab.page.goto(`${url}/tides.html`);
  expect(await tab.call("show_tide_table")).toEqual({ shown: true });
  expect(await tab.call("count_cells")).toEqual({ cells: 1 });
  expect((await warning).text()).toContain("sunk");
  expect(tab.errors).toEqual([]);
  return tab;
}

describe("serve", () => {
  let site;
  beforeAll(async () => {
    const cwd = project({ usage: { misses: true } });
    site = await serveConsole(join(cwd, "public"), { cwd });
  });

  test("offers plugins in the page and over MCP, and counts their calls", async () => {
    await expectToolsInPage(site.url);
    const client = await endpointClient("2026", site);
    expect((await client.call("get_tides", { harbour: "Northquay" })).structuredContent).toEqual(NORTHQUAY);
    await client.call("get_tides", { harbour: "Atlantis" });
    const counted = async () => (await site.api("usage")).tools.map(({ tool }) => tool).sort();
    await expect.poll(counted).toEqual(["count_cells", "get_tides", "list_tables", "show_tide_table"]);
    expect((await site.api("usage")).misses).toMatchObject([{ text: "Atlantis", tool: "get_tides" }]);
  });

  test("publishes no handler", async () => {
    expect(await (await fetch(`${site.url}/.webmcp/runtime.js`)).text()).not.toMatch(/-handlers-/);
  });

  test("shows plugins in the dashboard, which can switch one off but not add one", async () => {
    expect((await site.api("state")).packs).toContainEqual(
      expect.objectContaining({ id: "tides", summary: "Tide times.", on: true }),
    );
    expect((await site.api("found")).find(({ pack }) => pack === "tables").rows).toMatchObject([{ title: "1 page" }]);
    expect((await site.change({ set: "pack", id: "other", on: true })).error.code).toBe("invalid_input");
    await site.change({ set: "pack", id: "tides", on: false });
    expect((await site.call("get_tides", { harbour: "Northquay" })).error.code).toBe("unavailable");
    expect(JSON.parse(site.configText()).plugins).toEqual(["./tides", "./tables", "./wreck"]);
  });
});

test("a static build runs plugins in the browser, and names no path of the owner's machine", async () => {
  const cwd = project({ assetFolder: "webmcp" });
  expect(await toolfront(["build", "public"], { cwd })).toMatchObject({ code: 0 });
  const { origin, close } = await serveFolder(join(cwd, "public"), () => ({ base: "/" }));
  stopLater(close);
  await expectToolsInPage(origin);
  const files = readdirSync(join(cwd, "public"), { recursive: true }).filter((name) => /\.js(on)?$/.test(name));
  expect(files.filter((name) => readFileSync(join(cwd, "public", name), "utf8").includes(cwd))).toEqual([]);
});

test("`index` surveys for plugins, and the library answers for them from that snapshot", async () => {
  const app = `import { createServer } from "node:http";
    import { toolfront } from "toolfront";
    const handle = toolfront({ snapshot: "snapshot", config: { plugins: ["./tables"] } });
    const server = createServer(async (req, res) => {
      const response = await handle(new Request("http://site" + req.url), () => new Response(null, { status: 404 }));
      res.end(await response.text());
    }).listen(0, "127.0.0.1", () => console.log("port " + server.address().port));`;
  const cwd = project({ plugins: ["./tables"] }, { "app.js": app });
  expect(await toolfront(["index", "public", "--out", "snapshot"], { cwd })).toMatchObject({ code: 0 });
  const [, port] = await startProcess(process.execPath, ["app.js"], { cwd }).waitFor(/port (\d+)/);
  expect(await callOverHttp(`http://127.0.0.1:${port}`, "list_tables")).toEqual({ paths: ["/tides.html"] });
});
