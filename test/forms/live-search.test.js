// Searches that show their hits on the open page.
import { beforeAll, expect, test } from "vitest";
import { startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
  site.routes["/api/search"] = (_, res) => res.end("Green tea");
});

const ARTICLE = `<main><h1>Welcome</h1><p>${"This page is about something else. ".repeat(20)}</p></main>`;
const page = (handlers, hits = "") => `<aside><p id="clock"></p>
  <form role="search" onsubmit="return false"><input type="search" name="q" ${handlers}></form>
  <ul id="hits">${hits}</ul></aside>${ARTICLE}<script>
  setInterval(() => (clock.textContent = "Now " + Date.now()), 100);
  clock.textContent = "Now";
  const show = (query) => (hits.innerHTML = ["Green tea", "Black tea", "Coffee"]
    .filter((name) => name.includes(query)).map((name) => "<li><a href='/drink'>" + name + "</a>").join(""));
  </script>`;
const open = (...args) =>
  site.open((_, res) =>
    res.setHeader("content-type", "text/html").end(`<!doctype html><title>A page</title>${page(...args)}`),
  );
const TEAS = "- [Green tea](/drink)\n- [Black tea](/drink)";

test.each([
  ["as one types", 'oninput="show(value)"'],
  ["on a key in the focused box", 'onfocus="onkeyup = () => show(value)"'],
])("hits that come up in a sidebar %s are the results", async (_, handlers) => {
  const tab = await open(handlers);
  expect((await tab.call("submit_search", { q: "tea" })).results).toBe(TEAS);
  expect((await tab.call("submit_search", { q: "tea" })).results).toBe(TEAS);
  expect((await tab.call("submit_search", { q: "Cof" })).results).toBe("- [Coffee](/drink)");
});

test("a sidebar's list that is only thinned out is read too", async () => {
  const thin = 'oninput="for (const item of hits.children) item.hidden = !item.textContent.includes(value)"';
  const tab = await open(thin, "<li>Green tea<li>Coffee");
  expect((await tab.call("submit_search", { q: "tea" })).results).toBe("- Green tea");
});

test("hits that a script gets by POST are the results", async () => {
  const tab = await open(
    `oninput="fetch('/api/search', { method: 'POST', body: value }).then((answer) => answer.text()).then(show)"`,
  );
  expect((await tab.call("submit_search", { q: "tea" })).results).toBe("- [Green tea](/drink)");
});

test("a search that shows nothing says so, and does not pass the page off as its hits", async () => {
  const tab = await open("");
  expect(await tab.call("submit_search", { q: "tea" })).toMatchObject({
    results: "",
    note: expect.stringContaining("nothing new"),
  });
});
