import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { prompt } from "../actions/pressing.js";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { answered, loading } from "./asking.js";
import { startShop } from "./shop.js";

const CART_TOOLS = ["add_to_cart", "get_cart", "proceed_to_checkout", "update_cart"];

describe("a shop that sends by script", () => {
  let [shop, url] = [];
  beforeAll(async () => {
    shop = await startShop({ scripted: true });
    ({ url } = await serve(shop.url));
  });
  beforeEach(() => shop.cart.clear());

  test("the prompt shows what is bought, nothing is sent before Allow, and the result is the shop's cart", async () => {
    const tab = await openTab(`${url}/p/shirt`);
    const input = { id: "/p/shirt", options: { size: "m" }, quantity: 2 };
    const sent = shop.writes().length;
    const denied = await answered(tab, "add_to_cart", input, "Deny", (text) =>
      expect(text.replace(/\s+/g, " ")).toContain("Linen shirt Size M Quantity 2 Price 2 × $35.00 = $70.00"),
    );
    expect([denied.error.code, shop.writes().length]).toEqual(["denied", sent]);
    const line = { id: expect.any(String), title: "Linen shirt", options: { Size: "M" }, quantity: 2, total: 70 };
    expect(await answered(tab, "add_to_cart", input)).toEqual({
      lines: [line],
      charges: [{ kind: "delivery", label: "Shipping", amount: 5 }],
      total: 75,
      currency: "USD",
    });
    expect([...shop.cart]).toEqual([["shirt:M", 2]]);
  });

  test("what cannot be had is refused without a prompt, with what there is", async () => {
    const tab = await openTab(`${url}/p/shirt`);
    const sent = shop.writes().length;
    const refusal = async (input) =>
      Object.values((await tab.call("add_to_cart", { id: "/p/shirt", ...input })).error).join(" ");
    expect(await refusal({})).toMatch(/^invalid_input .*Size: S, M, L/);
    expect(await refusal({ options: { Size: "XL" } })).toMatch(/^invalid_input .*"S", "M", "L"/);
    expect(await refusal({ options: { Fit: "slim" } })).toMatch(/^invalid_input .*no option "Fit"/);
    expect(await refusal({ options: { Size: "L" } })).toMatch(/^sold_out .*There is: S, M\./);
    expect(await refusal({ id: "/p/tee" })).toMatch(/^sold_out/);
    expect(await refusal({ id: "/" })).toMatch(/^not_found/);
    expect(await refusal({ id: "https://elsewhere.example/p" })).toMatch(/^not_allowed/);
    expect(shop.writes()).toHaveLength(sent);
  });

  test("a button that the owner hid from agents is not pressed, even where actions are off", async () => {
    const actions = { enabled: false, list: [{ selector: "form[action='/cart/add'] button", hidden: true }] };
    const site = await serve(shop.url, { config: { packs: { actions } } });
    const tab = await openTab(`${site.url}/p/shirt`);
    expect((await tab.call("add_to_cart", { id: "/p/shirt", options: { Size: "M" } })).error.code).toBe("not_allowed");
  });

  test("the shop's own refusal is passed on", async () => {
    const tab = await openTab(`${url}/p/belt`);
    const { error } = await answered(tab, "add_to_cart", { id: "/p/belt", quantity: 3 });
    expect(error).toEqual({ code: "refused", message: expect.stringContaining("Only 2 in stock.") });
  });

  test("a price that changes under the prompt ends the call", async () => {
    const tab = await openTab(`${url}/p/mug`);
    const result = tab.call("add_to_cart", { id: "/p/mug" });
    await prompt(tab).waitFor();
    expect(await prompt(tab).innerText()).toContain("Blue mug <b>");
    await tab.page.evaluate(() => document.querySelector(".price").replaceChildren("$99.00"));
    expect([(await result).error.code, shop.cart.size]).toEqual(["stale", 0]);
  });

  test("in the page a product is read afresh", async () => {
    const tab = await openTab(url);
    Object.assign(shop.products.tea, { price: 25, stock: 0 });
    const product = await tab.call("get_product", { id: `${url}/p/tea` });
    expect(product).toMatchObject({ price: 25, inStock: false });
    expect(product.asOf).toBeUndefined();
    delete shop.products.tea;
    expect((await tab.call("get_product", { id: "/p/tea" })).error.code).toBe("not_found");
  });
});

test("with forms that load pages, each result says what to call next, and no write is repeated", async () => {
  const shop = await startShop();
  // With a rule of the owner's to obey, only an open page is used.
  const config = { packs: { actions: { list: [{ selector: "#other", hidden: true }] } } };
  const tab = await openTab((await serve(shop.url, { config })).url);
  const belts = { id: "/p/belt", quantity: 1 };
  expect((await loading(tab, () => tab.call("add_to_cart", belts))).note).toContain("add_to_cart again");
  expect((await loading(tab, () => answered(tab, "add_to_cart", belts))).note).toContain("get_cart");
  const { lines, note } = await tab.call("add_to_cart", belts);
  expect([note, [...shop.cart]]).toEqual([expect.stringContaining("not repeated"), [["belt:", 1]]]);

  const change = { line: lines[0].id, quantity: 2 };
  await loading(tab, () => tab.call("update_cart", change));
  await loading(tab, () => answered(tab, "update_cart", change, "Allow", (text) => expect(text).toContain("1 → 2")));
  expect(await tab.call("get_cart")).toMatchObject({ lines: [{ quantity: 2, total: 18 }], total: 23 });
  expect((await tab.call("update_cart", { line: "other", quantity: 1 })).error.code).toBe("not_found");

  await loading(tab, () => answered(tab, "proceed_to_checkout", {}));
  expect(tab.page.url()).toMatch(/\/checkout$/);
  await loading(tab, () => tab.call("update_cart", { ...change, quantity: 0 }));
  await loading(tab, () => answered(tab, "update_cart", { ...change, quantity: 0 }));
  expect(await tab.call("get_cart")).toMatchObject({ lines: [], total: 0 });
  expect((await tab.call("proceed_to_checkout")).error.code).toBe("empty_cart");
  expect(shop.writes()).toEqual(["/cart/add", "/cart/change", "/checkout", "/cart/change"]);
});

test.for([
  ["forms are off", { packs: { forms: false } }, []],
  ["forms are off and the shop is named", { packs: { forms: false, shop: true } }, CART_TOOLS],
  ["the cart's page is excluded", { exclude: ["/cart"] }, []],
  ["the cart is off", { packs: { shop: { cart: false } } }, []],
])("the cart follows the owner's choices: %s", async ([, config, offered]) => {
  const tab = await openTab((await serve((await startShop()).url, { config })).url);
  await tab.call("search_catalog");
  expect((await tab.names()).filter((name) => CART_TOOLS.includes(name))).toEqual(offered);
});

test("the site's own tool keeps its name", async () => {
  const tab = await openTab((await serve((await startShop()).url)).url);
  await tab.call("search_catalog");
  await tab.page.evaluate(() =>
    document.modelContext.registerTool({
      name: "get_cart",
      description: "The shop's own.",
      execute: () => ({ own: true }),
    }),
  );
  await expect.poll(() => tab.call("get_cart")).toEqual({ own: true });
});
