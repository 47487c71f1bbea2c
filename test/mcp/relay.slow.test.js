import { execFileSync } from "node:child_process";
import { beforeAll, describe, expect, test } from "vitest";
import { CLI, serve, startProcess, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, startOrigin } from "../support/http.js";
import { hasShared, siteFolder } from "../support/shared.js";
import { endpointClient, GENERATIONS, relayClient } from "./clients.js";
import { SET_UPS, text } from "./servers.js";

const WAIT = { timeout: 30_000 };

/** A page with tools of its own, and no Toolfront. */
function registerOwnTools() {
  const add = (name, execute, more) =>
    document.modelContext.registerTool({ name, description: name, execute, ...more });
  add("echo", ({ value }) => value, { annotations: { readOnlyHint: true } });
  add("odd_schema", () => "ran", { inputSchema: { type: "string", properties: 3 } });
  add("inspect", () => 1, { annotations: { debugging: true } });
  add("throws", () => Promise.reject(new Error("Out of stock")));
  add("asks", () => confirm("Sure?"), { annotations: { consequentialHint: true } });
  add("leave", () => setTimeout(() => location.assign("/next")) && "leaving");
  fetch("/slow").then(() => add("late", () => "late"));
}

let origin;
let server;
beforeAll(async () => {
  server = SET_UPS["2.x dual"]();
  const form = '<form toolname="book" tooldescription="Book a table"><input name="day"></form>';
  const next = 'document.modelContext.registerTool({ name: "arrived", description: "Next", execute: () => "here" })';
  origin = await startOrigin({
    "/": htmlPage("Startseite", "<p>Willkommen auf der Seite.</p>").replace('"en"', '"de"'),
    "/own": htmlPage("Own tools", `${form}<script>(${registerOwnTools})()</script>`),
    "/slow": (_, res) => setTimeout(() => res.end(), 1000),
    "/next": htmlPage("Next", `<script>${next}</script>`),
    "/mcp": server.handler,
  });
});

test.each(GENERATIONS)("a %s client uses a page's own tools, and follows it to the next page", async (generation) => {
  const lists = [];
  const onChanged = (_, tools) => lists.push(tools.map(({ name }) => name));
  const agent = await relayClient(generation, [`${origin.url}/own`], { listChanged: { tools: { onChanged } } });
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["asks", "book", "echo", "late", "leave", "odd_schema", "throws"]);
  expect(tools[0].annotations).toEqual({ readOnlyHint: false, destructiveHint: true });
  expect(tools[2].annotations).toEqual({ readOnlyHint: true });

  const echo = (value) => agent.call("echo", { value });
  expect(await echo({ word: "perché" })).toMatchObject({
    ...text('{"word":"perché"}'),
    structuredContent: { word: "perché" },
  });
  expect(await echo("plain")).toMatchObject({ ...text("plain"), structuredContent: { result: "plain" } });
  expect((await echo([1])).structuredContent).toEqual({ result: [1] });
  expect(await echo({ ...text("own"), isError: true })).toMatchObject({ ...text("own"), isError: true });
  const failure = async (name) => (await agent.call(name)).structuredContent.error;
  expect((await failure("throws")).message).toContain("Out of stock");
  expect((await failure("asks")).code).toBe("needs_confirmation");
  expect((await failure("book")).code).toBe("needs_confirmation");

  expect(await agent.call("leave")).toMatchObject(text("leaving"));
  expect(await agent.call("arrived")).toMatchObject(text("here"));
  await expect.poll(() => lists, WAIT).toEqual([["arrived"]]);
  await expect(echo(1)).rejects.toThrow("The tools are: arrived");
});

test("with nobody to confirm, the relay and call say so, and call --yes allows", async () => {
  const site = await serve(origin.url);
  const agent = await relayClient("2025", [site.url]);
  const [declined, read] = await Promise.all([agent.call("save", { note: "relay" }), agent.call("whoami")]);
  expect(declined).toMatchObject({ isError: true, structuredContent: { error: { code: "needs_confirmation" } } });
  expect(read).toMatchObject(text("nobody"));
  await agent.client.close();

  const refused = await toolfront(["call", site.url, "save", '{"note":"refused"}']);
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining("--yes") });
  const allowed = await toolfront(["call", site.url, "save", '{"note":"allowed"}', "--yes"]);
  expect(allowed).toMatchObject({ code: 0, stdout: expect.stringContaining("Saved") });
  expect(server.log).toEqual(["allowed"]);
});

function startRelay(...args) {
  return startProcess(process.execPath, [CLI, "relay", ...args], { stdio: "pipe" });
}

test("the browser goes with the relay, on a signal and when stdin ends", async () => {
  const profile = tempFolder();
  const hasBrowser = () => execFileSync("ps", ["axww"], { encoding: "utf8" }).includes(`--user-data-dir=${profile}`);
  const relay = startRelay(`${origin.url}/next`, "--profile", profile);
  await relay.waitFor(/Relaying 1 tool/);
  expect(hasBrowser()).toBe(true);
  expect(await relay.stop("SIGTERM")).toBe(0);
  await expect.poll(hasBrowser, WAIT).toBe(false);

  const agent = await relayClient("2025", [`${origin.url}/next`, "--profile", profile]);
  await agent.names();
  expect(hasBrowser()).toBe(true);
  // Not close(), which would follow with a signal.
  agent.client.transport._process.stdin.end();
  await expect.poll(() => agent.client.transport, WAIT).toBeUndefined();
  await expect.poll(hasBrowser, WAIT).toBe(false);
});

test("a page that does not open ends the relay with the reason", async () => {
  const relay = startRelay(`http://127.0.0.1:${await freePort()}`);
  expect(await relay.exited).toBe(1);
  expect(relay.output()).toMatch(/Cannot open .*ERR_CONNECTION_REFUSED/);
});

describe.skipIf(!hasShared)("the Python docs", () => {
  let site;
  beforeAll(async () => {
    site = await serve(siteFolder("python"));
  });

  const ways = {
    endpoint: (generation) => endpointClient(generation, site),
    relay: (generation) => relayClient(generation, [site.url]),
  };
  const cases = Object.keys(ways).flatMap((way) => GENERATIONS.map((generation) => [way, generation]));
  test.each(cases)("are searched and read through the %s by a %s client", async (way, generation) => {
    const agent = await ways[way](generation);
    await agent.names();
    const { results } = (await agent.call("search_site", { query: "os.makedirs" })).structuredContent;
    expect(results[0].url).toContain("/library/os.html#");
    expect((await agent.call("read_markdown_page", { path: results[0].url })).structuredContent.markdown).toContain(
      "exist_ok",
    );
  });
});
