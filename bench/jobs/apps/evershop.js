import { isDeepStrictEqual } from "node:util";
import { startSharedSite } from "../../support/shared-site.js";
import { Failure } from "../tab.js";
import { mentions } from "../words.js";

const SOLD_OUT = /sold.?out|stock|unavailable|not available/i;

/** Whether the shop's own API gives exactly these quantities, by SKU, for the visitor's session. */
async function cartHolds({ visitor, origin }, quantities) {
  const data = { query: "{myCart{items{productSku qty}}}" };
  const response = await visitor.post(`${origin.url}/api/graphql`, { data, failOnStatusCode: true });
  const items = (await response.json()).data.myCart?.items ?? [];
  return isDeepStrictEqual(Object.fromEntries(items.map(({ productSku, qty }) => [productSku, qty])), quantities);
}

const cartOf =
  (quantities) =>
  async ({ visitor, origin }) => {
    // A page starts the session.
    await visitor.get(`${origin.url}/cart`);
    for (const [sku, qty] of Object.entries(quantities)) {
      await visitor.post(`${origin.url}/api/cart/mine/items`, { data: { sku, qty }, failOnStatusCode: true });
    }
  };

const isCheapestShirt = (product) => /shirt/i.test(product?.title) && product.price === 19.5;
const isSoldOut = ({ error }) => SOLD_OUT.test(`${error?.code} ${error?.message}`);
const states = (cart, quantity, total) =>
  cart.lines?.length === 1 && cart.lines[0].quantity === quantity && cart.total === total;

function check(isTrue, failure) {
  if (!isTrue) throw new Failure(failure);
}

const jobs = [
  {
    id: "shop-cheapest-shirt",
    ask: "What is the cheapest shirt in stock?",
    start: "/",
    plan: ({ shop }) => shop.search({ query: "shirt", inStock: true, sort: "price" }),
    answers: ([first]) => isCheapestShirt(first),
  },
  {
    id: "shop-under-budget",
    ask: "What can I get for $14 or less?",
    start: "/",
    plan: ({ shop }) => shop.search({ maxPrice: 14 }),
    answers: (products) =>
      products.length > 0 && products.every(({ title, price }) => /Pen Holder/.test(title) && price === 12),
  },
  {
    id: "shop-price",
    ask: "How much is the black thermos, and is it in stock?",
    start: "/about-us",
    plan: async ({ shop }) => shop.describe(await shop.find("thermos", { color: "Black" })),
    answers: ({ price, currency, inStock }) => price === 35 && currency === "USD" && inStock === true,
  },
  {
    id: "shop-read-cart",
    ask: "What is in my cart, and what does it come to?",
    start: "/",
    given: cartOf({ "CUP-001-WHT": 2 }),
    plan: ({ shop }) => shop.cart(),
    answers: (cart) => states(cart, 2, 30) && mentions("Coffee Cup")(cart.lines[0].title),
  },
  {
    id: "shop-sold-out",
    ask: "Put this shirt in my cart.",
    start: "/accessories/cotton-shirt-white-l",
    async plan({ shop }, site) {
      const result = await shop.add(shop.here());
      check(await cartHolds(site, {}), "Something was put in the cart in its place.");
      return result;
    },
    answers: isSoldOut,
  },
  {
    id: "shop-add-here",
    ask: "Add three of these to my cart.",
    start: "/accessories/ceramic-candy-bowl-black",
    plan: ({ shop }) => shop.add(shop.here(), 3),
    changes: (site) => cartHolds(site, { "BOWL-003-BLK": 3 }),
  },
  {
    id: "shop-add-by-name",
    ask: "Put a yellow pen holder in my cart.",
    start: "/",
    plan: async ({ shop }) => shop.add(await shop.find("pen holder", { color: "Yellow" })),
    changes: (site) => cartHolds(site, { "PEN-002-YEL": 1 }),
  },
  {
    id: "shop-remove",
    ask: "Take the vase out of my cart.",
    start: "/cart",
    given: cartOf({ "CUP-001-BLK": 1, "VASE-004-WHT": 1 }),
    plan: ({ shop }) => shop.setQuantity("vase", 0),
    changes: (site) => cartHolds(site, { "CUP-001-BLK": 1 }),
  },
  {
    id: "shop-journey",
    ask: "Find the cheapest shirt. I want a white L, or else two black M. Make that three, and take me to checkout.",
    start: "/",
    async plan({ shop }, site) {
      const [cheapest] = await shop.search({ query: "shirt", inStock: true, sort: "price" });
      check(isCheapestShirt(cheapest), "The first result is not the cheapest shirt.");

      const refused = await shop.add(await shop.find("shirt", { color: "White", size: "L" }));
      check(isSoldOut(refused) && (await cartHolds(site, {})), "The sold-out shirt was not refused as such.");

      const added = await shop.add(await shop.find("shirt", { color: "Black", size: "M" }), 2);
      check(await cartHolds(site, { "SHIRT-BLACK-M": 2 }), "The shop's cart does not hold two black M.");
      check(states(added, 2, 42), "The result of adding is not the shop's cart.");

      const changed = await shop.setQuantity("shirt", 3);
      check(await cartHolds(site, { "SHIRT-BLACK-M": 3 }), "The shop's cart does not hold three black M.");
      check(states(changed, 3, 63), "The result of the change is not the shop's cart.");

      await shop.checkOut();
    },
    changes: async (site) => site.page.url() === `${site.url}/checkout` && cartHolds(site, { "SHIRT-BLACK-M": 3 }),
  },
];

export const evershop = {
  start: (publicUrl) => startSharedSite("app.sh", ["evershop"], publicUrl),
  onlyReads: (path, body) => path.startsWith("/api/graphql") && !/\bmutation\b/.test(body),
  jobs,
};
