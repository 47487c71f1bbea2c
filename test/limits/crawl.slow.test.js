// One site that is one past each limit of the crawl and of what is drawn from it, indexed with a capped heap.
import { beforeAll, expect, test } from "vitest";
import { serveConsole } from "../console/console.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";

const MIB = 2 ** 20;
const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const links = (paths) => paths.map((path) => `<a href="${path}">link</a>`).join("");
const data = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const nested = (depth, value) => (depth === 0 ? value : { hasPart: nested(depth - 1, value) });
const faq = (page, length) =>
  htmlPage(
    `FAQ ${page}`,
    times(length, (i) => `<details><summary>Is item ${page}x${i} sold?</summary>Yes, ${page}x${i}.</details>`).join(""),
  );
const person = (i) => ({ "@type": "Person", name: `Author ${i}` });
const offer = (i) => ({ "@type": "Offer", name: `Size ${i}`, price: i + 1 });
const asText = (size) => (_, res) =>
  res.writeHead(200, { "content-type": "text/plain" }).end("a ".repeat(size).slice(size));

const pages = {
  ...Object.fromEntries(times(5, (page) => [`/faq/${page}`, faq(page, 501)])),
  ...Object.fromEntries(times(61, (i) => [`/part${i % 16}/${i}`, htmlPage(`Page ${i}`, `<p>Subject ${i}.</p>`)])),
  "/products": htmlPage(
    "Products",
    "<p>All that is sold.</p>",
    data([
      { "@type": "Product", name: "Kettle", offers: times(31, offer) },
      // The page's list of blocks and this list are two levels.
      nested(22, { "@type": "Product", name: "Shallow" }),
      nested(23, { "@type": "Product", name: "Deep" }),
      ...times(4999, (i) => ({ "@type": "Product", name: `Item ${i}` })),
    ]),
  ),
  "/about": htmlPage("About", "<p>Who writes here.</p>", data(times(101, person))),
  "/long": htmlPage("T".repeat(161), `<p>${"w".repeat(48)}one ${"and more ".repeat(40)}</p>`),
  ["/".padEnd(4000, "a")]: htmlPage("Long address", "<p>Within.</p>"),
};
const feeds = times(21, (i) => `<link rel="alternate" type="application/rss+xml" href="/feed/${i}">`).join("");
const routes = {
  ...pages,
  "/": htmlPage("Home", `<p>Welcome.</p>${links([...Object.keys(pages), "/".padEnd(4097, "b")])}`, feeds),
};

let origin;
let site;
beforeAll(async () => {
  origin = await startOrigin(routes);
  site = await serveConsole(origin.url, { env });
});

const askedFor = ({ requests }, start) => requests.filter(({ url }) => url.startsWith(start)).length;
async function listAll(tool, key) {
  const all = [];
  for (let page = {}, isFirst = true; isFirst || page.nextCursor; isFirst = false) {
    page = await site.call(tool, { cursor: page.nextCursor });
    all.push(...page[key]);
  }
  return all;
}

test("20 feeds, and no address over 4,096 characters", () => {
  expect(["/feed/", "/aaa", "/bbb"].map((start) => askedFor(origin, start))).toEqual([20, 1, 0]);
});

test("500 FAQ entries from a page, and 2,000 in all", async () => {
  const isKnown = async (item) =>
    (await site.call("answer_question", { question: `Is item ${item} sold?` })).answers[0]?.answer === `Yes, ${item}.`;
  expect(await Promise.all(["0x499", "0x500", "3x499", "4x0"].map(isKnown))).toEqual([true, false, true, false]);
});

test("5,000 services with 30 offers each, 24 levels of data, and 100 people", async () => {
  const services = await listAll("get_services", "services");
  expect(services).toHaveLength(5000);
  expect(services.find(({ name }) => name === "Kettle").offers).toHaveLength(30);
  expect(services.map(({ name }) => name).filter((name) => /Shallow|Deep/.test(name))).toEqual(["Shallow"]);
  expect(await listAll("get_site_profile", "people")).toHaveLength(100);
});

test("a word is cut at 48 characters, a title at 160 and a snippet at 200", async () => {
  const [hit] = (await site.call("search_site", { query: `${"w".repeat(48)}other` })).results;
  expect(hit.title).toBe(`${"T".repeat(160)}…`);
  expect(hit.snippet.length).toBeGreaterThan(180);
  expect(hit.snippet.length).toBeLessThanOrEqual(200);
});

test("llms.txt has at most 60 links in 15 sections", async () => {
  const { text } = await raw(`${site.url}/llms.txt`);
  expect(text.match(/^- \[/gm).length).toBeLessThanOrEqual(60);
  expect(text.match(/^## (?!Pages)/gm)).toHaveLength(15);
});

test("a request to the dashboard: 1 MiB", async () => {
  const codeOf = async (size) => (await site.api("config", "x".repeat(size - 2))).error.code;
  expect([await codeOf(MIB), await codeOf(MIB + 1)]).toEqual(["invalid_input", "too_large"]);
});

test("1,000 sitemaps", async () => {
  const index = times(1000, (i) => `<sitemap><loc>/map/${i}</loc></sitemap>`).join("");
  const mapped = await startOrigin({
    "/": htmlPage("Home", "<p>Welcome.</p>"),
    "/robots.txt": (_, res) => res.end("Sitemap: /maps.xml"),
    "/maps.xml": (_, res) => res.end(`<sitemapindex>${index}</sitemapindex>`),
  });
  await serve(mapped.url, { env });
  expect(askedFor(mapped, "/map") + askedFor(mapped, "/sitemap")).toBe(1000);
});

test.each([
  ["a robots.txt over 2 MiB", { "/robots.txt": asText(2 * MIB + 1) }, /Cannot index.*robots\.txt/],
  [
    "a site where every page fails",
    Object.fromEntries(times(40, (i) => [`/${i || ""}`, (_, res) => res.writeHead(500).end()])),
    /Cannot index.*500/,
  ],
])("%s ends the crawl, and pages are still served", async (_, failing, message) => {
  const broken = await startOrigin({
    "/": htmlPage("Home", links(Object.keys(failing))),
    ...failing,
    "/open": htmlPage("Open"),
  });
  const { url, waitFor } = await serve(broken.url, { env, indexed: false });
  await waitFor(message);
  expect((await raw(`${url}/open`)).status).toBe(200);
});
