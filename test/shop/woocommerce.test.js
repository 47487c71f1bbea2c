// Against a stand-in for the Store API, with the routes and fields of its source.
import { json } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { answer, prompt } from "../actions/pressing.js";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { startOrigin } from "../support/http.js";

const API = "/wp-json/wc/store/v1";
const prices = (price, regular = price) => ({
  price,
  regular_price: regular,
  currency_code: "EUR",
  currency_minor_unit: 2,
});
const stored = (id, name, more) => ({
  id,
  name,
  type: "simple",
  permalink: `https://shop.example/p/${id}/`,
  prices: prices("1000"),
  is_in_stock: true,
  is_purchasable: true,
  ...more,
});
const colour = (id, value) => ({ id, attributes: [{ name: "Colour", value }] });
const HAT = stored(1, "Hat &amp; band", {
  type: "variable",
  attributes: [
    {
      name: "Colour",
      taxonomy: "pa_colour",
      has_variations: true,
      terms: [
        { name: "Sea green", slug: "sea-green" },
        { name: "Red", slug: "red" },
      ],
    },
  ],
  variations: [colour(11, "sea-green"), colour(12, "red")],
});
const VARIATIONS = [
  stored(11, "Hat", { prices: prices("1250", "1500"), add_to_cart: { maximum: 3 } }),
  stored(12, "Hat", { is_in_stock: false }),
];
const SIZES = Array.from({ length: 300 }, (_, i) => `${i + 1}`);
const sized = (id, name, sizes, values, more) =>
  stored(id, name, {
    type: "variable",
    attributes: [
      { name: "Size", taxonomy: null, has_variations: true, terms: sizes.map((name) => ({ name, slug: name })) },
    ],
    variations: values.map((value, i) => ({ id: id * 1000 + i, attributes: [{ name: "Size", value }] })),
    ...more,
  });
const OTHERS = [
  sized(3, "緑茶", ["S", "L"], [null], { permalink: "https://shop.example/p/%e8%8c%b6/" }),
  sized(4, "Bolt", SIZES, SIZES),
  stored(5, "Tea club", { type: "subscription", is_on_backorder: true }),
];
VARIATIONS.push(...OTHERS.flatMap(({ variations = [] }) => variations.map(({ id }) => stored(id, "Variation"))));
const page = (title, body = "") =>
  `<!doctype html><html lang="en"><head><title>${title}</title><link rel="https://api.w.org/" href="/wp-json/"></head><body class="woocommerce-no-js"><main><h1>${title}</h1><p>About ${title}.</p>${body}</main></body></html>`;

const sent = [];
/** Answers that the list of variations gives first. */
const faults = [[503], [400, { "ratelimit-retry-after": 1 }]];
let url;
beforeAll(async () => {
  const [items, coupons] = [[], []];
  const totalsOf = (sum, isReduced) => ({
    ...prices("0"),
    total_items: `${sum}`,
    total_items_tax: "0",
    total_price: `${sum + (isReduced ? -100 + 400 + 60 : 0)}`,
    ...(isReduced && { total_discount: "100", total_shipping: "400", total_tax: "60" }),
  });
  const reply = (res, body, status = 200) =>
    res
      .writeHead(status, { "content-type": "application/json", nonce: "n1", "x-wp-totalpages": 1 })
      .end(JSON.stringify(body));
  const cart = () => ({
    items,
    coupons,
    totals: totalsOf(
      items.reduce((sum, { quantity }) => sum + 1250 * quantity, 0),
      coupons.length,
    ),
  });
  const write = (change) => async (req, res) => {
    if (req.headers.nonce !== "n1") return reply(res, { message: "Missing the Nonce header." }, 401);
    sent.push(await json(req));
    change(sent.at(-1));
    reply(res, cart());
  };
  const origin = await startOrigin({
    "/": page(
      "Shop",
      '<a href="/p/1/">Hat</a> <a href="/p/2/">Secret</a> <a href="/p/%E8%8C%B6/">Tea</a> <a href="/p/4/">Bolt</a> <a href="/p/5/">Club</a>',
    ),
    "/p/%E8%8C%B6/": page("緑茶"),
    "/p/4/": page("Bolt"),
    "/p/5/": page("Tea club"),
    ...Object.fromEntries(OTHERS.map((product) => [`${API}/products/${product.id}`, (_, res) => reply(res, product)])),
    "/p/1/": page("Hat"),
    "/p/2/": page("Secret"),
    [`${API}/products`](req, res) {
      if (!req.url.includes("type=variation")) return reply(res, [HAT, stored(2, "Secret"), ...OTHERS]);
      return faults.length > 0 ? res.writeHead(...faults.shift()).end("{}") : reply(res, VARIATIONS);
    },
    [`${API}/products/1`]: (_, res) => reply(res, HAT),
    [`${API}/cart`]: (_, res) => reply(res, cart()),
    [`${API}/cart/add-item`]: write(({ id, quantity }) =>
      items.push({
        key: `k${items.length || ""}`,
        id,
        quantity,
        name: HAT.name,
        variation: [{ attribute: "Colour", value: "Sea green" }],
        prices: prices("1250"),
      }),
    ),
    [`${API}/cart/apply-coupon`]: write((coupon) => coupons.push(coupon)),
    [`${API}/cart/remove-item`]: write(() => items.pop()),
  });
  ({ url } = await serve(origin.url, { config: { exclude: ["/p/2/"] } }));
});

async function allowed(tab, name, input) {
  const [result, before] = [tab.call(name, input), sent.length];
  await prompt(tab).waitFor();
  expect(sent).toHaveLength(before);
  await answer(tab, "Allow");
  return result;
}

test("the catalogue has the API's variants, after a 503 and a rate limit too, and no product whose page is excluded", async () => {
  const tab = await openTab(url);
  expect(await tab.call("search_catalog")).toMatchObject({
    count: 4,
    products: [
      { title: "緑茶" },
      { title: "Bolt" },
      { preOrder: true },
      { title: "Hat & band", price: 12.5, wasPrice: 15, currency: "EUR" },
    ],
  });
  expect((await tab.call("get_product", { id: "/p/1/" })).variants).toEqual([
    { id: "/p/1/#11", options: { Colour: "Sea green" }, price: 12.5, wasPrice: 15, inStock: true },
    { id: "/p/1/#12", options: { Colour: "Red" }, price: 10, inStock: false },
  ]);
});

test("the cart is filled from any page, after Allow", async () => {
  const tab = await openTab(url);
  expect((await tab.call("add_to_cart", { id: "/p/1/#12" })).error).toEqual({
    code: "sold_out",
    message: expect.stringContaining("Sea green (/p/1/#11)"),
  });
  expect(await allowed(tab, "add_to_cart", { id: "/p/1/", options: { color: "sea green" }, quantity: 2 })).toEqual({
    lines: [{ id: "k", title: "Hat & band", options: { Colour: "Sea green" }, quantity: 2, total: 25 }],
    total: 25,
    currency: "EUR",
  });
  expect((await tab.call("add_to_cart", { id: "/p/1/#11", quantity: 2 })).error.code).toBe("too_few");
  expect((await allowed(tab, "update_cart", { line: "k", quantity: 0 })).lines).toEqual([]);
  expect(sent).toEqual([
    { id: 11, quantity: 2, variation: [{ attribute: "pa_colour", value: "sea-green" }] },
    { key: "k" },
  ]);
  expect(tab.page.url()).toBe(`${url}/`);
});

test.for([
  ["a slug that is not ASCII, in a variation for any size", "/p/%E8%8C%B6/", { Size: "L" }, 3000],
  ["variation 290 of 300", "/p/4/", { Size: "290" }, 4289],
  ["a subscription", "/p/5/", {}, 5],
])("%s is added", async ([, id, options, apiId]) => {
  faults.push([400, { "ratelimit-retry-after": 1 }]);
  await allowed(await openTab(url), "add_to_cart", { id, options });
  expect(sent.at(-1).id).toBe(apiId);
});

test("a coupon is applied, and the cart adds up", async () => {
  const tab = await openTab(url);
  expect((await allowed(tab, "add_to_cart", { id: "/p/5/" })).note).toContain(
    "12.5 EUR each, and the prompt showed 10 EUR",
  );
  const { charges, note } = await allowed(tab, "update_cart", { coupon: "one" });
  expect([charges.map(({ kind, amount }) => `${kind} ${amount}`), note]).toEqual([
    ["discount -1", "delivery 4", "tax 0.6"],
    undefined,
  ]);
  expect(charges[0].label).toBe("one");
});
