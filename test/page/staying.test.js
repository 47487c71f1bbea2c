import { beforeAll, expect, test } from "vitest";
import { answer } from "../actions/pressing.js";
import { answering } from "../crawl/changing-site.js";
import { startFormSite } from "../forms/site.js";
import { htmlPage } from "../support/files.js";

let site;
beforeAll(async () => {
  const tools = { add_one: { description: "Adds one.", http: { method: "POST", path: "/count" } } };
  site = await startFormSite({ packs: { custom: { tools } } });
});

test("the tab stays where a page would have no tools", async () => {
  Object.assign(site.routes, {
    "/broken": answering(500, htmlPage("Oops")),
    "/a.png": answering(200, "", { "content-type": "image/png" }),
  });
  const tab = await site.open("<p>Here.</p>", { path: "/here" });
  const codeFor = async (path) => (await tab.call("navigate_to_page", { path })).error?.code;
  expect([await codeFor("/broken"), await codeFor("/a.png"), await codeFor("/llms.txt")]).toEqual([
    "unavailable",
    "not_allowed",
    "not_allowed",
  ]);
  await tab.context.setOffline(true);
  expect([await codeFor("/"), tab.page.url()]).toEqual(["unavailable", `${site.url}/here`]);
});

test("after a write, the open page says that it is stale, and can be loaded again", async () => {
  let count = 0;
  const counter = (req, res) =>
    answering(200, htmlPage("Count", `<p>Count: ${req.method === "POST" ? ++count : count}</p>`))(req, res);
  const tab = await site.open(counter, { path: "/count" });
  await Promise.all([tab.call("add_one"), answer(tab, "Allow")]);
  expect((await tab.call("read_markdown_page", { path: "/count" })).note).toMatch(/has changed/);
  const [{ status }] = await Promise.all([
    tab.call("navigate_to_page", { path: "/count" }),
    tab.page.waitForEvent("load"),
  ]);
  expect([status, await tab.page.innerText("p")]).toEqual(["loading", "Count: 1"]);
});
