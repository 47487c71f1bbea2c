import { deflateSync } from "node:zlib";
import express from "express";
import { beforeAll, describe, expect, test } from "vitest";
import { snapshotOf } from "../../src/core/snapshot.ts";
import { openCatalog } from "../../src/packs/shop/catalog/read.ts";
import { linesOf, read } from "../check/check.js";
import { serveConsole } from "../console/console.js";
import { build } from "../hosts/build.js";
import { inFolder } from "../hosts/frameworks.js";
import { startWorker, workerProject } from "../hosts/workerd.js";
import { endpointClient } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { linksTo, productPage, staticShop } from "./shop.js";

const DISPUTED =
  '<script type="application/ld+json">{"@type":"Product","name":"Vase","offers":{"@type":"Offer","price":3}}</script>';
const caller =
  ({ url }) =>
  async (name, input) =>
    JSON.parse(
      (await raw(`${url}/.webmcp/call/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`)).text,
    );
const titlesOf = ({ products }) => products.map(({ title }) => title);

let [site, call] = [];
beforeAll(async () => {
  site = await serve(staticShop());
  call = caller(site);
});

test.for([
  [{ query: "shirts", sort: "price" }, ["Blue tee shirt", "Linen shirt"]],
  [{ query: "shirt", inStock: true, sort: "price" }, ["Linen shirt"]],
  [{ query: "blue", sort: "-price" }, ["Blue mug <b>", "Blue tee shirt"]],
  [{ query: "blue shirt" }, ["Blue tee shirt"]],
  [{ query: "blue shirt", inStock: true }, []],
  [{ query: "under $12.50" }, ["Leather belt", "Blue tee shirt"]],
  [{ minPrice: 18, maxPrice: 22 }, ["Blue mug <b>", "有機緑茶"]],
  [{ category: "belt" }, ["Leather belt"]],
  [{ query: "lether" }, ["Leather belt"]],
  [{ query: "緑茶" }, ["有機緑茶"]],
  [{ query: "bicycle" }, []],
])("%j finds its products", async ([input, titles]) => {
  expect(titlesOf(await call("search_catalog", input))).toEqual(titles);
});

test("a result says what it lacks", async () => {
  expect((await call("search_catalog", { query: "purple shirt" })).note).toMatch(/lacks: purple\.$/);
  expect((await call("search_catalog", { category: "Toys" })).error.message).toContain("Belts; Kitchen; Shirts");
  expect((await call("get_product", { id: "/p/other" })).error.code).toBe("not_found");
});

test("over MCP a product comes with its age", async () => {
  const client = await endpointClient(2026, site);
  expect(await client.names()).not.toContain("add_to_cart");
  const { structuredContent } = await client.call("get_product", { id: `${site.url}/p/shirt.html?utm_source=x#top` });
  const { indexedAt } = JSON.parse((await raw(`${site.url}/.webmcp/health`)).text);
  expect(structuredContent).toMatchObject({
    id: "/p/shirt.html",
    price: 35,
    wasPrice: 45,
    currency: "USD",
    inStock: true,
    asOf: indexedAt,
  });
});

test("a static build and a Worker answer as the server does", async () => {
  const input = { query: "shirt", maxPrice: 40, sort: "-price" };
  const pathsOf = ({ products }) => products.map(({ id, price }) => [id, price]);
  const expected = [
    ["/p/shirt.html", 35],
    ["/p/tee.html", 12.5],
  ];
  const folder = tempFolder(staticShop());
  await build(folder);
  const tab = await openTab((await startOrigin(express().use(express.static(folder)))).url);
  expect(pathsOf(await tab.call("search_catalog", input))).toEqual(expected);
  expect((await tab.call("add_to_cart", { id: "/p/tee.html" })).error.code).toBe("sold_out");

  const project = workerProject(inFolder("public", staticShop()), {});
  await toolfront(["index", "public", "--out", "public/_toolfront"], { cwd: project });
  expect(pathsOf(await caller(await startWorker(project))("search_catalog", input))).toEqual(expected);
});

test("cursors give every product once, and the owner sees what each lacks", async () => {
  const ids = Array.from({ length: 70 }, (_, i) => `cup-${i}`);
  const pages = ids.map((id, i) => [
    `${id}.html`,
    productPage(id, { name: `Cup ${i}`, price: 100 - i, stock: 1, category: "Cups" }),
  ]);
  const vase = productPage("vase", { name: "Vase", price: 4, stock: 1, category: "Cups" }, DISPUTED);
  const large = await serveConsole({
    "index.html": linksTo([...ids, "vase"].map((id) => `/${id}.html`)),
    "vase.html": vase,
    ...Object.fromEntries(pages),
  });
  const prices = [];
  for (let cursor; cursor || prices.length === 0; ) {
    const part = await caller(large)("search_catalog", { minPrice: 31, sort: "price", cursor });
    prices.push(...part.products.map(({ price }) => price));
    cursor = part.nextCursor;
  }
  expect(prices).toEqual(ids.map((_, i) => 31 + i));
  expect((await caller(large)("search_catalog", { cursor: "10-other" })).error.code).toBe("invalid_input");
  expect((await caller(large)("get_product", { id: "/vase.html" })).asOf).toMatch(/^\d{4}-/);

  const { rows } = (await large.api("found")).find(({ title }) => title === "Catalogue");
  expect([rows.length, rows[0].title, rows[0].badges]).toEqual([
    71,
    "Vase",
    [{ text: "Structured data says 3", tone: "warn" }],
  ]);
  expect(linesOf(await read(`${large.url}/vase.html`)).join()).toContain("warning price-disputed");
  expect(linesOf(await read(`${large.url}/cup-1.html`)).join()).not.toContain("price-disputed");
});

test("a site that sells nothing gets no shop tools", async () => {
  const { url } = await serve({ "index.html": htmlPage("Blog", "<p>My lamp cost $30.</p>", DISPUTED) });
  expect((await caller({ url })("search_catalog", {})).error.code).toBe("unavailable");
});

test("the columns of version 1 still open", async () => {
  const columns = deflateSync('{"version":1,"priceSteps":[9000,3500],"stock":"yn?"}');
  const { prices, currencies, count } = await openCatalog(snapshotOf({ id: "s" }, async () => columns));
  expect([[...prices], currencies, count]).toEqual([[9, 12.5], [["", 2]], 3]);
});

describe("a shop with no structured data to rely on", () => {
  const BUY = "<button>Add to cart</button>";
  const sold = (title, price, more = "") => htmlPage(title, `<p class="price">${price}</p>${BUY}${more}`);
  const facts = (size) => `<table><tr><th>Size<td>${size}</table>`;
  const card = (path, title, price) => `<p><a href="${path}">${title}</a></p><p class="price">${price}</p>${BUY}`;
  const pages = {
    "mug/index.html": sold("Mug", "$7", '<a href="/mug/reviews/add.html">Review</a>'),
    "mug/reviews/add.html": sold("Mug", "$7", "<p>Tell us what you think of it.</p>"),
    "cups.html": htmlPage("Cups", card("/mug/", "Mug", "$7")),
    "vase.html": sold("Vase", "$4", DISPUTED),
    "bowl.html": sold("Bowl", "€5"),
    "hat.html": htmlPage(
      "Hat",
      '<p class="price">$12</p><a href="/hat-l.html">Hat - L</a> <a href="/hat-s.html">Hat - S</a>',
    ),
    "hat-l.html": sold("Hat - L", "$12", facts("L")),
    "hat-s.html": sold("Hat - S", "$11", facts("S")),
  };
  const files = {
    "index.html": linksTo(Object.keys(pages).map((name) => `/${name.replace("index.html", "")}`)),
    ...pages,
  };
  let ask;
  beforeAll(async () => {
    ask = caller(await serve(files));
  });

  test("a page that repeats a product or lists one is no product, and the listing is its category", async () => {
    expect(titlesOf(await ask("search_catalog", {})).sort()).toEqual(["Bowl", "Hat", "Mug", "Vase"]);
    expect(titlesOf(await ask("search_catalog", { category: "cups" }))).toEqual(["Mug"]);
    expect(await ask("get_product", { id: "/mug/reviews/add.html" })).toMatchObject({ id: "/mug/", category: "Cups" });
  });

  test("a page that leads to its variants takes them in", async () => {
    expect(await ask("get_product", { id: "/hat.html" })).toMatchObject({
      price: 11,
      priceIsFrom: true,
      variants: [
        { id: "/hat-l.html", options: { Size: "L" }, price: 12 },
        { id: "/hat-s.html", options: { Size: "S" }, price: 11 },
      ],
    });
  });

  test("amounts in different currencies are not compared", async () => {
    const sorted = await ask("search_catalog", { sort: "price" });
    expect([titlesOf(sorted), sorted.note]).toEqual([
      ["Vase", "Mug", "Hat", "Bowl"],
      expect.stringContaining("USD, EUR"),
    ]);
    const cheap = await ask("search_catalog", { maxPrice: 6 });
    expect([titlesOf(cheap), cheap.note]).toEqual([["Vase"], expect.stringContaining("EUR are left out")]);
    expect(titlesOf(await ask("search_catalog", { query: "under 6 euros" }))).toEqual(["Bowl"]);
  });

  test("get_services has the catalogue's price, and what is hidden there is hidden here", async () => {
    expect((await ask("get_services", {})).services).toMatchObject([{ name: "Vase", price: "4", currency: "USD" }]);
    const hiding = caller(await serve(files, { config: { packs: { facts: { hide: ["service:Vase"] } } } }));
    expect(await hiding("search_catalog", { query: "vase" })).toEqual({ count: 0, products: [] });
    expect((await hiding("get_product", { id: "/vase.html" })).error.code).toBe("not_found");
  });
});

test("a table of dates that five products share stays on their pages", async () => {
  const dates =
    "<table><tr><th>Day<th>Starts<tr><td>Saturday 3 May 2031<td>10:00<tr><td>Sunday 4 May 2031<td>14:30</table>";
  const names = ["Harbour", "Castle", "Market", "River", "Abbey"];
  const tours = await serve({
    "index.html": linksTo(names.map((name) => `/${name}.html`)),
    ...Object.fromEntries(
      names.map((name) => [`${name}.html`, htmlPage(name, `<p>A walk to the ${name}.</p>${dates}`)]),
    ),
  });
  expect((await caller(tours)("read_markdown_page", { path: "/River.html" })).markdown).toContain("Sunday 4 May");
});
