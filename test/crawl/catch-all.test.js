import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { catchAllJudge } from "../../src/site/not-found.ts";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { answering, linksTo } from "./changing-site.js";
import { index } from "./crawling.js";

const MENU = `<nav>${linksTo(["./", "about/", "shop/", "contact/"])}</nav>`;
const page = (title, text) => htmlPage(title, `<p>${text}</p>${MENU}`);
const PAGES = {
  "/": page("Home", "We mend kettles of every make."),
  "/about/": page("About", "Two sisters founded the workshop."),
  "/shop/": page("Shop", "Spare lids and handles."),
  "/contact/": page("Contact", "Ring the bell."),
};
const siteWith = (otherwise) =>
  startOrigin((req, res) => {
    const answer = PAGES[req.url] ?? otherwise(req.url);
    (typeof answer === "string" ? answering(200, answer) : (answer ?? answering(404)))(req, res);
  });
const sorry = (path) => page("Sorry", `There is nothing at ${path}.`);

test.each([
  ["one notice", () => page("Sorry", "Sorry")],
  ["a notice that quotes the address", sorry],
  [
    "its last word, a time and an id",
    (path) => page(path.split(/\W/).findLast(Boolean), `Oops ${Date.now()} ${randomUUID().replaceAll("-", "")}`),
  ],
  ["a notice without spaces", (path) => page("エラー", `ページ${path}は見つかりません。`)],
  ["the home page", () => PAGES["/"]],
  [
    "a slash, then a notice",
    (path) => (path.endsWith("/") ? sorry(path) : answering(301, "", { location: `${path}/` })),
  ],
  ["a notice in one section", (path) => (path.startsWith("/shop/") ? sorry(path) : undefined)],
  ["each section's first page", (path) => PAGES[/^\/\w+\//.exec(path)?.[0]]],
])("a site that answers other addresses with %s has its four pages", async (_, otherwise) => {
  const origin = await siteWith(otherwise);
  const { indexed } = await index(origin.url, { crawl: { maxPages: 100 } });
  expect(indexed).toEqual(Object.keys(PAGES).sort());
  expect(origin.requests.length).toBeLessThan(40);
});

test("a read of such an address is not_found, and one of a page that no crawl found is served", async () => {
  const origin = await siteWith((path) => (path === "/new" ? page("New", "Just out.") : sorry(path)));
  const site = await serve(origin.url);
  const notFound = { error: { code: "not_found" } };
  expect(await site.call("read_markdown_page", { path: "/shop/about/" })).toMatchObject(notFound);
  const asMarkdown = { headers: { accept: "text/markdown" } };
  for (const answer of [await raw(`${site.url}/gone.md`), await raw(`${site.url}/gone`, asMarkdown)])
    expect([answer.status, JSON.parse(answer.text)]).toMatchObject([404, notFound]);
  expect((await raw(`${site.url}/new.md`)).text).toContain("Just out.");
  expect((await raw(`${site.url}/gone`)).status).toBe(200);
});

test.each([
  ["the home page under another name", "/index.php", () => "We mend kettles of every make."],
  ["an app's shell", "/orders", () => "Loading…"],
  [
    "a post whose title in the address is ignored",
    "/7/kettles",
    (path) => (/^\/7\/./.test(path) ? "On lids" : undefined),
  ],
  [
    "an item that differs from the notice in a word",
    "/lid",
    (path) => `Lid: ${path === "/lid" ? "stocked" : "unknown"}`,
  ],
])("%s is a page", async (_, path, textAt) => {
  const ask = async (at) => textAt(at) && { path: at, markdown: textAt(at) };
  expect(await catchAllJudge("/")(await ask(path), ask)).toBeUndefined();
});

test("the page that made-up addresses redirect to is a page", async () => {
  const start = { path: "/en/", markdown: "We mend kettles of every make." };
  expect(await catchAllJudge("/")(start, async () => start)).toBeUndefined();
});
