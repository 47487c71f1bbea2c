import { readFileSync, writeFileSync } from "node:fs";
import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { BAKERY, MARKUP, serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

const reserve = { description: "Reserves a loaf.", http: { method: "POST", path: "/reserve" } };
const config = { usage: { misses: true }, packs: { custom: { tools: { reserve } } } };
const pages = Object.entries(BAKERY).map(([name, html]) => [`/${name.replace("index.html", "")}`, html]);
const routes = { ...Object.fromEntries(pages), "/reserve": (_, res) => res.end("Reserved") };

let origin;
let bakery;
beforeAll(async () => {
  origin = await startOrigin(routes);
  bakery = await serveConsole(origin.url, { config });
});

test("a pack is switched off, calls are charted, and both outlast a restart", async () => {
  const site = await serveConsole(origin.url, { config });
  const owner = await openDashboard(site.link);
  await owner.sees(/No calls in this period/);
  expect(owner.page.url()).not.toContain(site.token);
  const visitor = await openTab(`${site.url}/order.html?customer=ada`);
  await visitor.tool("answer_question");

  await owner.flip("facts pack");
  await visitor.page.reload();
  await visitor.tool("prepare_order");
  expect(await visitor.names()).toContain("search_site");
  expect(await visitor.names()).not.toContain("answer_question");

  const beacons = [];
  visitor.page.on("request", (request) => request.url().endsWith("/events") && beacons.push(request.postData()));
  await visitor.call("search_site", { query: "sourdough" });
  await visitor.call("search_site", { query: "zeppelin" });
  await visitor.call("read_markdown_page", { path: "/admin/" });
  await visitor.call("prepare_order", { loaf: "rye" });
  await owner.open("Usage");
  await owner.page.getByRole("img", { name: "Chart of 1 error over time" }).waitFor();
  const chart = owner.page.getByRole("img", { name: "Chart of 4 calls over time" });
  // Today's bar is the last, and the only one.
  const isPainted = (share) =>
    chart.locator("canvas").evaluate((canvas, x) => {
      const [red, green] = canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * 0.6, 1, 1).data;
      return green > red + 50;
    }, share);
  await expect.poll(() => isPainted(0.967)).toBe(true);
  expect(await isPainted(0.5)).toBe(false);
  await owner.sees(/zeppelin\s+search_site · 1 time[\s\S]*prepare_order\s+1[\s\S]*\/order\.html\s+4/);
  expect(beacons.map((body) => JSON.parse(body).miss)).toEqual([undefined, "zeppelin", undefined, undefined]);
  expect(beacons.join()).not.toMatch(/sourdough|rye|admin|ada/);

  const [download] = await Promise.all([owner.page.waitForEvent("download"), owner.press("Export calls as CSV")]);
  expect(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n"),
  ).toHaveLength(5);
  expect([...owner.errors, ...visitor.errors]).toEqual([]);

  const { token } = site;
  await site.beacon();
  expect(await site.stop()).toBe(0);
  const again = await site.restart({ indexed: false });
  expect(again.token).toBe(token);
  await owner.page.goto(again.link);
  await owner.page.getByRole("img", { name: "Chart of 5 calls over time" }).waitFor();
  expect(await owner.switchOf("facts pack").getAttribute("aria-checked")).toBe("false");
  await owner.flip("Master switch");
  await visitor.page.goto(again.url);
  expect(await visitor.page.locator("script[data-packs]").count()).toBe(0);
});

test("a form is renamed and hidden, but never over a change by hand", async () => {
  const owner = await openDashboard(bakery.link);
  const rename = async (from, to, meanwhile) => {
    await owner.press(`Rename ${from}`);
    await owner.page.getByRole("textbox", { name: "Name" }).fill(to);
    await meanwhile?.();
    await owner.page.keyboard.press("Enter");
  };
  await owner.open("Forms and facts");
  await rename("prepare_order", "order_bread");
  await owner.switchOf("Offer order_bread").waitFor();
  const visitor = await openTab(`${bakery.url}/order.html`);
  await visitor.tool("order_bread");
  await owner.flip("Offer order_bread");
  expect(JSON.parse(bakery.configText()).tools).toEqual({ prepare_order: { name: "order_bread", hidden: true } });

  const byHand = `// mine\n${bakery.configText()}`;
  await rename("order_bread", "too_late", async () => {
    const { revision } = (await bakery.api("state")).config;
    writeFileSync(bakery.configFile, byHand);
    await expect.poll(async () => (await bakery.api("state")).config.revision).not.toBe(revision);
  });
  await owner.sees(/Nothing was saved, because .* has changed meanwhile/);
  expect(bakery.configText()).toBe(byHand);
  await owner.press("Save");
  await owner.switchOf("Offer too_late").waitFor();
  expect(bakery.configText()).toContain("// mine");
});

test("tools are tried on the server and in Chromium, which writes only when told to", async () => {
  const owner = await openDashboard(bakery.link);
  const before = (await bakery.api("usage")).total.calls;
  await owner.open("Tools");
  await owner.press("Try search_site");
  await owner.page.getByRole("textbox", { name: "query" }).fill("rye");
  await owner.page.getByRole("spinbutton", { name: "limit" }).fill("1");
  await owner.press("Run");
  await owner.sees(/"count": 1,[\s\S]*Sourdough and rye/);
  await owner.press("Try search_site");

  const writes = () => origin.requests.filter(({ url }) => url === "/reserve");
  expect((await bakery.api("try", { tool: "reserve", input: {}, path: "/" })).result.error.code).toBe(
    "needs_confirmation",
  );
  expect(writes()).toEqual([]);
  await owner.press("Try reserve");
  await owner.page.getByRole("checkbox", { name: "Allow it to write" }).check();
  await Promise.all([owner.page.waitForResponse(/api\/try/, { timeout: 0 }), owner.press("Run")]);
  await owner.sees(/Reserved/);
  expect(writes()).toHaveLength(1);
  expect((await bakery.api("usage")).total.calls).toBe(before);
});

test("every screen passes axe in light, in dark and on a phone, and shows markup as text", async () => {
  await bakery.beacon({ outcome: "empty", miss: MARKUP });
  await bakery.beacon({ outcome: "timeout" });
  const owner = await openDashboard(bakery.adminUrl);
  const { page } = owner;
  const problems = [];
  async function audit(screen) {
    for (const [colorScheme, width] of [
      ["dark", 360],
      ["light", 1280],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      problems.push(...violations.map(({ id, nodes }) => `${screen}, ${colorScheme}: ${id} at ${nodes[0].html}`));
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        problems.push(`${screen} overflows`);
    }
  }
  await page.evaluate(axe.source);
  await audit("sign-in");
  await page.getByLabel("Link or token").fill(bakery.link);
  await page.keyboard.press("Enter");
  await owner.sees(/Agents can use Corner Bakery[\s\S]*Calls in the last 30 days/);
  await page.evaluate(axe.source);
  await audit("overview");

  const steps = [
    [() => owner.open("Usage"), MARKUP],
    [() => owner.open("Tools").then(() => owner.press("Try search_site")), "The result appears here"],
    [() => owner.open("Forms and facts"), "Do you deliver?"],
    [() => owner.press("Rename Wedding cakes"), "What agents are told"],
    [() => page.keyboard.press("Escape").then(() => owner.open("Index")), /\/admin\/\s+excluded by the config/],
    [() => page.getByRole("link", { name: "/faq.html" }).click(), /Tokens saved\s+\d+[\s\S]*<img src=x/],
    [() => owner.open("Check"), "No check yet"],
    [() => owner.press("Check"), /token-missing[\s\S]*search_site[\s\S]*From Toolfront/],
  ];
  for (const [step, text] of steps) {
    await step();
    await owner.sees(text);
    await audit(text);
    expect(await page.locator("main img").count()).toBe(0);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), owner.press("Save as HTML")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("token-missing");
  expect([...problems, ...owner.errors]).toEqual([]);
});

test("a re-index shows its progress, and then the pages that it found", async () => {
  const owner = await openDashboard(bakery.link);
  await owner.open("Index");
  await owner.sees(/3 pages indexed/);
  const held = new Promise((resolve) => (routes["/new.html"] = (_, res) => resolve(res)));
  routes["/order.html"] += '<a href="/new.html">New</a>';
  await owner.press("Re-index now");
  await owner.sees(/Crawling: \d+ fetched/);
  (await held).setHeader("content-type", "text/html").end(htmlPage("New", "<p>Bagels on Fridays.</p>"));
  await owner.sees(/4 pages indexed[\s\S]*\/new\.html/);
});
