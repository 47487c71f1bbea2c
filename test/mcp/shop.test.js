import { expect, test } from "vitest";
import { answered } from "../shop/asking.js";
import { openTab } from "../support/browser.js";
import { serve, startProcess } from "../support/cli.js";
import { projectPath } from "../support/files.js";
import { endpointClient } from "./clients.js";

test("in the example shop, each visitor's agent sees that visitor's cart alone", async () => {
  const shop = startProcess(process.execPath, [projectPath("examples/shop/server.js"), "0"]);
  const site = await serve((await shop.waitFor(/at (\S+)\n/))[1]);

  async function signedIn(name) {
    const tab = await openTab(site.url);
    await tab.tool("list_products");
    expect(await tab.names()).not.toContain("view_cart");
    await tab.page.getByLabel("Any name").fill(name);
    await tab.page.getByRole("button", { name: "Sign in" }).click();
    return { ...tab, cart: async () => (await tab.call("view_cart")).structuredContent };
  }
  const first = await signedIn("visitor-one");
  const second = await signedIn("visitor-two");

  const misnamed = await first.call("add_to_cart", { product: "sencha", packets: 5 });
  expect(misnamed.error).toEqual({ code: "invalid_input", message: expect.stringContaining("packets") });
  const byDefault = first.call("add_to_cart", { product: "sencha" });
  expect(await first.page.getByRole("dialog").innerText()).toMatch(/Packets\s+1/);
  await first.page.getByRole("button", { name: "Deny" }).click();
  expect((await byDefault).error.code).toBe("denied");

  const adding = first.call("add_to_cart", { product: "sencha", quantity: 2 });
  expect(await first.page.getByRole("dialog").innerText()).toMatch(/Add to cart.*sencha.*\/mcp/s);
  expect((await first.cart()).items).toEqual([]);
  await first.page.getByRole("button", { name: "Allow" }).click();
  expect((await adding).structuredContent.totalEuros).toBe(18);
  await first.page.getByText("This page may not show it yet.").waitFor();

  expect(await Promise.all([first.cart(), second.cart()])).toEqual([
    { customer: "visitor-one", items: [{ product: "Sencha", quantity: 2, euros: 18 }], totalEuros: 18 },
    { customer: "visitor-two", items: [], totalEuros: 0 },
  ]);
  expect([...first.errors, ...second.errors]).toEqual([]);

  const [{ name, value }] = await first.context.cookies();
  const outsider = await endpointClient("2026", site, { cookie: `${name}=${value}` });
  expect(await outsider.names()).not.toContain("view_cart");
  const home = (await outsider.call("read_markdown_page", { path: "/" })).content[0].text;
  expect(home).toContain("Sencha");
  expect(home).not.toContain("visitor-");
  expect(JSON.stringify(await outsider.call("read_markdown_page", { path: "/cart" }))).not.toContain("Sencha");
  const { products } = (await outsider.call("search_catalog", { query: "green tea" })).structuredContent;
  expect(Object.fromEntries(products.map(({ title, inStock }) => [title, inStock]))).toEqual({
    Sencha: true,
    Gyokuro: false,
  });

  await second.context.clearCookies();
  await (await second.context.newPage()).goto(site.url);
  await second.page.bringToFront();
  await expect.poll(second.names).not.toContain("view_cart");
});

test("in the example shop, a guest's agent fills the cart from the home page", async () => {
  const shop = startProcess(process.execPath, [projectPath("examples/shop/server.js"), "0"]);
  const tab = await openTab((await serve((await shop.waitFor(/at (\S+)\n/))[1])).url);
  const { lines } = await answered(tab, "add_to_cart", { id: "/teas/sencha", quantity: 2 });
  expect(lines).toMatchObject([{ title: "Sencha", quantity: 2, total: 18 }]);
  expect((await answered(tab, "update_cart", { line: lines[0].id, quantity: 3 })).total).toBe(27);
});
