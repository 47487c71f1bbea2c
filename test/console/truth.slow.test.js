// What the dashboard says, against what agents get.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { buildBlog, buildService, configOf } from "../examples/build.js";
import { scripted } from "../mcp/servers.js";
import { openTab } from "../support/browser.js";
import { toolfront } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { BAKERY, serveConsole } from "./console.js";

const form = (attributes, field, method = "post") =>
  `<form ${attributes} method="${method}"><label>Your ${field} <input name="${field}"></label><button>Send</button></form>`;
const FORMS = {
  "index.html": htmlPage(
    "Forms",
    `<div id="side">${form('id="contact"', "topic")}</div>${form('id="finder" action="/find"', "place", "get")}${form('id="poll"', "vote")}`,
  ),
  "nameless.html": htmlPage("Nameless", `<div hidden>${form("", "first")}</div>${form("", "second")}`),
};
const formRows = async (site) => (await site.api("found")).find(({ title }) => title === "Forms").rows;
const fieldsOf = ({ inputSchema }) =>
  Object.keys(inputSchema.properties).filter((key) => !["cursor", "append"].includes(key));

/** By name, the fields of each form's tool on a page. */
async function registeredOn(site, path) {
  const tab = await openTab(site.url + path);
  await tab.page.waitForLoadState("networkidle");
  await tab.tool((await site.api("state")).tools.find(({ id }) => id === "navigate_to_page").name);
  const planned = (await site.api("state")).tools.map(({ name }) => name);
  return Object.fromEntries(
    (await tab.list()).filter(({ name }) => !planned.includes(name)).map((tool) => [tool.name, fieldsOf(tool)]),
  );
}

const listing = (...list) => ({ packs: { forms: { list } } });

describe("each form's row names the tool that its page registers", () => {
  it.each([
    ["the company", () => projectPath("examples/company/site"), configOf("company")],
    ["the service", buildService, configOf("service")],
    ["the blog", buildBlog, configOf("blog")],
    ["no config", () => FORMS, {}],
    ["another selector", () => FORMS, listing({ selector: "#contact", name: "x" })],
    ["an element around it", () => FORMS, listing({ selector: "#side", hidden: true })],
    ["a search", () => FORMS, listing({ selector: "#finder", search: true })],
    [
      "an entry for another page",
      () => FORMS,
      listing({ selector: "form", name: "only_there", paths: ["/nameless.html"] }),
    ],
    ["only listed forms", () => FORMS, { packs: { forms: { listedOnly: true, list: [{ selector: "[id=poll]" }] } } }],
  ])("with %s", async (_, siteOf, config) => {
    const site = await serveConsole(await siteOf(), { config });
    const { overrides } = await site.api("state");
    const rows = (await formRows(site)).map((row) => ({
      ...row,
      path: /On (\/\S*?)(\.( |$)| and )/.exec(row.text)?.[1],
    }));
    const paths = [...new Set(rows.flatMap(({ path }) => path ?? []))];
    const names = rows.flatMap(({ tool }) => (tool ? (overrides[tool]?.name ?? tool) : []));
    // The blog declares a tool itself, and its row says so.
    const others = [
      ...(await site.api("state")).pageTools.map(({ id }) => id),
      ...(rows.some(({ text }) => text.includes("already declares")) ? ["filter_archive"] : []),
    ];
    expect(rows.length).toBeGreaterThan(0);
    for (const path of paths) {
      const registered = await registeredOn(site, path);
      expect([...names, ...others]).toEqual(expect.arrayContaining(Object.keys(registered)));
      for (const { tool, text } of rows.filter((row) => row.tool && row.path === path && !row.text.includes("first")))
        expect(text, tool).toContain(`Fields: ${registered[overrides[tool]?.name ?? tool]?.join(", ")}.`);
    }
  });
});

it("has one row for a listed form, which renames and hides it", async () => {
  const site = await serveConsole(FORMS, { config: listing({ selector: "#contact", name: "x" }) });
  expect((await formRows(site)).filter(({ text }) => /topic|contact/.test(text))).toMatchObject([{ tool: "x" }]);
  await site.change({ set: "toolText", id: "x", name: "y", description: "" });
  expect(await registeredOn(site, "/")).toMatchObject({ y: ["topic"] });
  await site.change({ set: "tool", id: "x", on: false });
  expect(Object.values(await registeredOn(site, "/")).flat()).toEqual(["place", "vote"]);
});

it.each(["first", "second"])(
  "switches off the %s of two nameless forms, though a style sheet hides one",
  async (field) => {
    const site = await serveConsole({
      "index.html": htmlPage(
        "Two",
        `<div class="later">${form("", "first")}</div>${form("", "second")}`,
        "<style>.later{display:none}</style>",
      ),
    });
    await site.change({
      set: "tool",
      id: (await formRows(site)).find(({ text }) => text.includes(field)).tool,
      on: false,
    });
    expect(Object.values(await registeredOn(site, "/"))).toEqual(field === "first" ? [["second"]] : []);
  },
);

it("keeps a renamed fact true to the site, and refuses a name that is taken or empty", async () => {
  const offers = (price) => [
    { "@type": "Offer", name: "Small", price },
    { "@type": "Offer", name: "Large", price: "90" },
  ];
  const cakes = (price) =>
    htmlPage(
      "Cakes",
      `<p>Cakes from ${price}.</p><h2>FAQ</h2><h3>How long do cakes keep?</h3><p>${"For ages. ".repeat(400)}</p>`,
      `<script type="application/ld+json">${JSON.stringify({ "@type": "Service", name: "Tarts", offers: offers(price) })}</script>`,
    );
  const site = await serveConsole({ ...BAKERY, "cakes.html": cakes("10") });
  await site.change({ set: "factName", id: "service:Tarts", name: "Pies" });
  await site.change({ set: "factName", id: "question:How long do cakes keep?", name: "Shelf life" });
  expect((await site.call("answer_question", { question: "shelf life" })).answers[0]).toMatchObject({
    question: "Shelf life",
    truncated: true,
  });
  writeFileSync(join(site.target, "cakes.html"), cakes("12"));
  await expect
    .poll(async () => (await site.call("get_services", { query: "pies" })).services)
    .toMatchObject([{ name: "Pies", offers: [{ price: "12" }, { price: "90" }] }]);

  const before = site.configText();
  for (const [change, reason] of [
    [{ set: "factName", id: "service:Tarts", name: "wedding cakes" }, /already called/],
    [{ set: "factName", id: "service:Tarts", name: " " }, /^Give it a name.$/],
    [{ set: "toolText", id: "prepare_order", name: "search_site", description: "" }, /already named/],
    [{ set: "toolText", id: "search_site", name: "prepare_order", description: "" }, /already named/],
    [{ set: "toolText", id: "search_site", name: "a b", description: "" }, /^A name has only/],
  ])
    expect((await site.change(change)).error.message).toMatch(reason);
  expect(site.configText()).toBe(before);
});

it("renames and hides the tools of a module and of the site's MCP server", async () => {
  const origin = await startOrigin({
    "/": htmlPage("Home", "<p>Hello.</p>"),
    "/mcp": scripted({ "tools/list": () => ({ tools: [{ name: "stock", inputSchema: { type: "object" } }] }) }).handler,
    "/quote.js": (_, res) =>
      res
        .setHeader("content-type", "text/javascript")
        .end(
          'export default { description: "Quotes.", inputSchema: { type: "object", properties: {} }, execute: () => 1 };',
        ),
  });
  const site = await serveConsole(origin.url, {
    config: {
      packs: { custom: { tools: { quote: { description: "Quotes.", module: "/quote.js", effect: "read" } } } },
    },
  });
  expect((await site.api("state")).pageTools.map(({ id }) => id)).toEqual(["quote", "stock"]);
  await site.change({ set: "toolText", id: "stock", name: "in_stock", description: "" });
  await site.change({ set: "tool", id: "quote", on: false });
  const names = (await site.api("page-tools", { path: "/" })).tools.map(({ name }) => name);
  expect(names.filter((name) => /stock|quote/.test(name))).toEqual(["in_stock"]);
});

it("names the real cause on one page, in Agent's view, in the steps to go live, in `check` and in `init`", async () => {
  const fixed = (_, res) =>
    res
      .writeHead(200, { "content-type": "text/html", "cache-control": "no-transform" })
      .end(htmlPage("Fixed", "<p>Text.</p>"));
  const origin = await startOrigin({
    "/": htmlPage("Home", '<p>Hello.</p><a href="/quiet">Quiet</a>'),
    "/quiet": htmlPage("Quiet", "<p>Unlisted.</p>", '<meta name="robots" content="noindex">'),
    "/shell": '<title>App</title><div id="root"></div><script src="/app.js"></script>',
    "/fixed/": fixed,
  });
  const site = await serveConsole(origin.url);
  const problemOn = async (path) => (await site.api("page-tools", { path })).problem;
  const read = (path) => site.api("read", { path });
  const check = async (path) => {
    const { code, stdout } = await toolfront(["check", site.url + path, "--json"]);
    const { findings } = JSON.parse(stdout);
    return [code, findings[0].message, findings.some(({ id }) => id === "no-tools")];
  };
  expect(await problemOn("/nope")).toMatch(/status 404/);
  expect(await problemOn("/fixed/")).toMatch(/no-transform/);
  expect((await site.api("state")).steps.filter(({ isDone }) => !isDone).map(({ title }) => title)).toEqual([
    "A public address",
    "HTTPS",
    "Visitors' browsers",
    "1 page got no tag",
  ]);
  expect(await check("/fixed/")).toEqual([1, expect.stringContaining("no-transform"), false]);
  expect((await toolfront(["init", `${origin.url}/fixed/`])).stderr).toMatch(/no tools: .*no-transform/);
  expect(await read("/llms.txt")).toMatchObject({ text: expect.stringMatching(/^# Home/), notes: [] });
  expect(await read("/quiet")).toMatchObject({ notes: [expect.stringMatching(/search does not find it/)] });
  expect(await read("/shell")).toEqual({
    path: "/shell",
    text: expect.any(String),
    notes: [expect.stringMatching(/until its scripts run/)],
  });
  expect((await read("/admin/")).error.message).toMatch(/"exclude" in the config/);

  await site.change({ set: "enabled", on: false });
  expect(await problemOn("/")).toBe("The master switch is off.");
  expect(await read("/")).toEqual({
    path: "/",
    text: expect.stringContaining("<p>Hello"),
    notes: [expect.stringMatching(/switch is off/)],
  });
  expect(await check("/")).toEqual([1, expect.stringContaining("switched off"), false]);
  await origin.close();
  expect(await problemOn("/")).toMatch(/status 502. Is the site behind/);
});

it("gives the next agent the owner's answer, and keeps no search that failed on a filter", async () => {
  const site = await serveConsole(BAKERY, { config: { usage: { misses: true } } });
  const agent = await openTab(site.url);
  for (const input of [
    { query: "sourdough", year: 1999 },
    { query: "rye", prefix: "/faq" },
    { query: "gluten free", limit: 3 },
  ])
    expect((await agent.call("search_site", input)).count).toBe(0);
  await expect.poll(async () => (await site.api("usage")).total.empty).toBe(3);
  expect((await site.api("usage")).misses).toMatchObject([{ text: "gluten free" }]);

  await site.change({ set: "answer", question: "gluten free", answer: "", path: "order.html" });
  await site.change({ set: "answer", question: "vegan buns", answer: "On Fridays.", path: "" });
  expect((await site.call("search_site", { query: "Is it gluten free?" })).results[0].url).toBe(
    `${site.url}/order.html`,
  );
  expect((await site.call("search_site", { query: "vegan buns" })).results).toMatchObject([{ snippet: "On Fridays." }]);
  expect((await site.call("answer_question", { question: "any vegan buns?" })).answers[0].answer).toBe("On Fridays.");
  expect((await site.change({ set: "answer", question: "x", answer: "", path: "" })).error.message).toMatch(
    /^Write an answer/,
  );
});

it.each([
  [
    "English",
    "We bake sourdough and rye every morning, and deliver in town before noon. Orders close at six the evening before.",
  ],
  ["Chinese", "我们每天早上烘焙酸面包和黑麦面包，中午之前在市内送达。订单在前一天晚上六点截止，节假日另行通知。"],
])("estimates tokens of %s within a third of a real tokeniser's", async (_, text) => {
  const html = htmlPage(
    "Bakery",
    Array.from({ length: 20 }, (__, n) => `<section class="card"><h2>${n}</h2><p>${text}</p></section>`).join(""),
  );
  const site = await serveConsole({ "index.html": html });
  const page = await site.api("read", { path: "/" });
  for (const [estimate, real] of [
    [page.tokens.markdown, page.text],
    [page.tokens.html, (await raw(site.url)).text],
  ])
    expect(Math.abs(estimate / encode(real).length - 1)).toBeLessThan(1 / 3);
});
