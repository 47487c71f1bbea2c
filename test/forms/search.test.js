import { beforeAll, expect, test } from "vitest";
import { htmlPage } from "../support/files.js";
import { expectFormTools, HOSTS, startFormSite } from "./site.js";

const searchForm = (action, more = "") =>
  `<form action="${action}" ${more}><input type="search" name="q"><button>Go</button></form>`;
const DRAWN = `<div id="hits"></div><script>
  setTimeout(() => hits.innerHTML = "<p>Drawn for " + new URLSearchParams(location.search).get("q") + " with [" + document.cookie + "]</p>", 200)</script>`;

let site;
beforeAll(async () => {
  const list = [{ selector: "#pick", search: true, results: "#shelf" }, { selector: "form[action]" }];
  site = await startFormSite({ packs: { forms: { list, listedOnly: true, withCookies: ["/orders"] } } });
  const results = (req, res) => {
    const query = new URL(req.url, site.url).searchParams.get("q");
    const hits = Array.from(
      { length: query === "many" ? 300 : 2 },
      (_, i) => `<p><a href="/hit-${i}">Hit ${i}</a> is a page about ${query}.</p>`,
    );
    res
      .setHeader("content-type", "text/html")
      .end(htmlPage("Results", `<p>Seen as ${req.headers.cookie ?? "nobody"}</p>${hits.join("")}`));
  };
  Object.assign(site.routes, { "/find": results, "/orders": results, "/drawn": htmlPage("Search", DRAWN) });
  site.routes["/unframed"] = (_, res) =>
    res.writeHead(200, { "content-type": "text/html", "x-frame-options": "deny" }).end(htmlPage("Search", DRAWN));
});
const signedIn = { initScript: () => window === top && Reflect.set(document, "cookie", "user=sam") };

test.each(HOSTS)("%s: a search returns its results, anonymously, and the page stays", async (host) => {
  const tab = await site.open(searchForm("/find") + searchForm("/find"), { host, ...signedIn });
  await expectFormTools(tab, ["submit_search"]);
  const address = tab.page.url();
  const result = await tab.call("submit_search", { q: "茶 & milk" });
  expect(result).toMatchObject({
    filled: ["q"],
    invalid: [],
    submitted: true,
    url: `${site.url}/find?q=%E8%8C%B6+%26+milk`,
  });
  expect(result.results).toContain("[Hit 1](/hit-1) is a page about 茶 & milk.");
  expect(result.results).toContain("Seen as nobody");
  expect(tab.page.url()).toBe(address);
});

test("listed paths are searched as the visitor, and long results come in parts", async () => {
  const tab = await site.open(searchForm("/orders"), signedIn);
  const parts = [await tab.call("submit_search", { q: "many" })];
  while (parts.at(-1).nextCursor)
    parts.push(await tab.call("submit_search", { q: "many", cursor: parts.at(-1).nextCursor }));
  expect(parts.length).toBeGreaterThan(1);
  expect(parts[0].results).toContain("Seen as user=sam");
  expect(
    parts
      .map(({ results }) => results)
      .join("")
      .match(/\[Hit \d+\]/g),
  ).toHaveLength(300);
  expect(site.requests.filter(({ url }) => url.startsWith("/orders?q="))).toHaveLength(1);
});

test("follows a page whose script builds the address, but not to an action", async () => {
  const tab = await site.open(
    searchForm(
      "/none",
      `onsubmit="location = q.value === 'bye' ? '/logout' : '/find?q=' + q.value + 's'; return false"`,
    ),
  );
  expect((await tab.call("submit_search", { q: "cup" })).results).toContain("about cups");
  expect((await tab.call("submit_search", { q: "bye" })).error.code).toBe("not_allowed");
  expect(site.requests.filter(({ url }) => url === "/logout")).toEqual([]);
});

test("waits for a page that filters in place, and forgets the previous call's filters", async () => {
  site.routes["/stock"] = (req, res) => setTimeout(() => res.end(req.url.split("?")[1]), 900);
  const tab =
    await site.open(`<form id="pick"><select name="colour"><option value="">Any<option>red</select><input type="number" name="most" max="50"></form>
    <p>Not a result.</p><div id="shelf">Everything</div><script>pick.onsubmit = async (event) => {
      event.preventDefault();
      shelf.textContent = "One moment";
      shelf.textContent = "Stock for " + await (await fetch("/stock?" + new URLSearchParams(new FormData(pick)))).text();
    }</script>`);
  expect((await tab.call("submit_pick", { colour: "red" })).results).toBe("Stock for colour=red&most=");
  expect((await tab.call("submit_pick", { most: 5 })).results).toBe("Stock for colour=&most=5");
  expect(await tab.call("submit_pick", { most: 99 })).toMatchObject({ submitted: false, invalid: [{ field: "most" }] });
});

test("reads a page that filters as one types, and has no submit handler", async () => {
  const tab = await site.open(`${searchForm("")}<ul><li>Green tea</li><li>Coffee</li></ul><script>
    oninput = ({ target }) => setTimeout(() => {
      for (const item of document.querySelectorAll("li")) item.hidden = !item.textContent.includes(target.value);
    }, 400)</script>`);
  const { results } = await tab.call("submit_search", { q: "tea" });
  expect(results).toContain("Green tea");
  expect(results).not.toContain("Coffee");
  expect((await tab.call("submit_search", { q: "tea" })).results).toBe(results);
});

test("reads results that a script draws, or says how to", async () => {
  const tab = await site.open(searchForm("/drawn") + searchForm("/unframed"), signedIn);
  expect((await tab.call("submit_search", { q: "tea" })).results.replaceAll("\\", "")).toContain(
    "Drawn for tea with []",
  );
  expect((await tab.call("submit_search_2", { q: "tea" })).note).toContain("open the url");
  expect(await tab.page.locator("iframe").count()).toBe(0);
});

test("only listed forms are offered, and only same-origin GET ones are submitted", async () => {
  const tab =
    await site.open(`<form id="unlisted"><input name="text"></form><form id="pick" method="post"><input name="q"></form>
    ${searchForm("https://search.example/web", 'id="elsewhere"')}`);
  await expectFormTools(tab, ["prepare_elsewhere", "prepare_pick"]);
});
