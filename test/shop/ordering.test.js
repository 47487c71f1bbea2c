// Options that are no plain menu, the visitor's own price, and changes from a page that is not the product's.
import { text } from "node:stream/consumers";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { answered, loading } from "./asking.js";
import { linksTo } from "./shop.js";

const COMBOBOX = `<input type="hidden" name="Size" value="S"><span id="name">Size</span>
  <button type="button" role="combobox" aria-labelledby="name" aria-controls="list" aria-expanded="false">S</button>
  <ul role="listbox" id="list" hidden><li role="option">S</li><li role="option">L</li></ul>
  <script>const box = document.querySelector("[role=combobox]");
  const show = (isOpen) => { list.hidden = !isOpen; box.ariaExpanded = isOpen; };
  box.onclick = () => show(list.hidden);
  box.onkeydown = ({ key }) => key === "Escape" && show(false);
  list.onclick = ({ target }) => { box.textContent = box.form.Size.value = target.textContent; show(false); };</script>`;
const ONE = '<input type="hidden" name="quantity" value="1">';
const FIELDS = {
  mug: ONE,
  cap: COMBOBOX,
  sock: '<label>Size <select name="Size"><option>S</option><option>L</option></select></label>',
  knife: `${ONE}<label>Engraving <input name="Engraving" required maxlength="9"></label><label>Day <input type="date" name="Day" value="2031-05-01"></label>`,
  tour: '<p>Adult <b>$20.00</b> <input type="number" name="adult" value="1"></p><p>Child <b>$8.00</b> <input type="number" name="child" value="0"></p>',
};

const shop = {};
beforeEach(() => Object.assign(shop, { price: 10, surcharge: 0, lines: [], sent: [], code: undefined, hasCart: true }));

const isMember = (req) => /member/.test(req.headers.cookie ?? "");
const money = (req, amount) => (isMember(req) ? `${(amount * 0.9).toFixed(2)}€` : `$${amount.toFixed(2)}`);
const show = (res, title, body) =>
  res.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(htmlPage(title, body));

function cartPage(req, res) {
  if (!shop.hasCart) return res.writeHead(404).end();
  if (shop.lines.length === 0) return show(res, "Cart", "<p>Your cart is empty.</p>");
  const sum = shop.lines.reduce((total, { quantity, price }) => total + quantity * price, 0);
  const rows = shop.lines.map(
    (
      { id, quantity, price },
      i,
    ) => `<div><h3><a href="/p/${id}">${id}</a></h3><div><input type="number" name="${i}" value="${quantity}" min="0">
      <button>Update</button></div><div>${money(req, price * quantity)}</div></div>`,
  );
  const voucher = shop.code ? `<p>Voucher ${shop.code} <button>Remove</button> -${money(req, 1)}</p>` : "";
  show(
    res,
    "Cart",
    `<form method="post">${rows.join("")}</form><button onclick="voucher.hidden = false">I have a voucher</button>
    <form id="voucher" hidden method="post" action="/cart/voucher"><label>Code <input name="code"></label><button>Apply</button></form>
    ${voucher}<p>Total ${money(req, sum - (shop.code ? 1 : 0))}</p>`,
  );
}

const posted = (change) => async (req, res) => {
  if (req.method !== "POST") return cartPage(req, res);
  shop.sent.push(Object.fromEntries(new URLSearchParams(await text(req))));
  const refusal = change(shop.sent.at(-1));
  refusal ? show(res, "Cart", `<p role="alert">${refusal}</p>`) : res.writeHead(303, { location: "/cart" }).end();
};

let url;
beforeAll(async () => {
  Object.assign(shop, { price: 10, lines: [], hasCart: true });
  const routes = Object.entries(FIELDS).flatMap(([id, fields]) => [
    [
      `/p/${id}`,
      (req, res) => {
        const price =
          id === "tour" ? "" : `<p><span class="price">${money(req, shop.price)}</span> Made from clay.</p>`;
        show(
          res,
          id,
          `${price}<form method="post" action="/add/${id}">${fields}<button>Add to cart</button></form><a href="/cart">Cart</a>`,
        );
      },
    ],
    [
      `/add/${id}`,
      posted(
        ({ quantity = 1 }) =>
          void shop.lines.push({ id, quantity: Number(quantity), price: shop.price + shop.surcharge }),
      ),
    ],
  ]);
  const origin = await startOrigin({
    "/": linksTo(Object.keys(FIELDS).map((id) => `/p/${id}`)),
    ...Object.fromEntries(routes),
    "/cart": posted((quantities) => {
      shop.lines = shop.lines
        .map((line, i) => ({ ...line, quantity: Number(quantities[i]) }))
        .filter(({ quantity }) => quantity > 0);
    }),
    "/cart/voucher": posted(({ code }) => (code === "TEN" ? void Object.assign(shop, { code }) : "No such voucher.")),
  });
  ({ url } = await serve(origin.url));
});

const showing = (words) => (shown) => expect(shown).toContain(words);
const refusalOf = async (tab, input) => Object.values((await tab.call("add_to_cart", input)).error).join(" ");

test("an ARIA combobox takes its option, and one that it lacks is refused", async () => {
  const tab = await openTab(`${url}/p/cap`);
  expect(await refusalOf(tab, { id: "/p/cap", options: { Size: "XL" } })).toMatch(/^invalid_input Size.*"L"/);
  expect(await refusalOf(tab, { id: "/p/cap", options: { Fit: "slim" } })).toMatch(/^invalid_input .*no option "Fit"/);
  await loading(tab, () =>
    answered(tab, "add_to_cart", { id: "/p/cap", options: { Size: "L" } }, "Allow", showing("Size L")),
  );
  expect(shop.sent).toEqual([{ Size: "L" }]);
});

test.for([
  ["its own page", "/p/knife"],
  ["another page", "/"],
])("an engraving is taken and a default date is shown, from %s", async ([, path]) => {
  const tab = await openTab(url + path);
  expect(await refusalOf(tab, { id: "/p/knife" })).toMatch(/^invalid_input Give options for Engraving/);
  expect(await refusalOf(tab, { id: "/p/knife", options: { Engraving: "For Samantha" } })).toContain("at most 9");
  const input = { id: "/p/knife", options: { engraving: "For Sam" }, quantity: 2 };
  await answered(tab, "add_to_cart", input, "Allow", showing("Engraving For Sam Day 2031-05-01 Quantity 2"));
  await expect.poll(() => shop.sent).toEqual([{ quantity: "2", Engraving: "For Sam", Day: "2031-05-01" }]);
});

test("of two rows of tickets, only the one asked for is sent", async () => {
  const tab = await openTab(`${url}/p/tour`);
  await loading(tab, () =>
    answered(tab, "add_to_cart", { id: "/p/tour#2", quantity: 2 }, "Allow", showing("2 × $8.00")),
  );
  expect(shop.sent).toEqual([{ adult: "0", child: "2" }]);
});

test("from any page, each change is one call behind one Allow, at the visitor's own price", async () => {
  const tab = await openTab(url);
  await tab.context.addCookies([{ name: "member", value: "1", url }]);
  expect((await answered(tab, "add_to_cart", { id: "/p/mug" }, "Deny")).error.code).toBe("denied");
  expect(shop.sent).toEqual([]);
  const { lines, note } = await answered(
    tab,
    "add_to_cart",
    { id: "/p/mug", quantity: 2 },
    "Allow",
    showing("2 × €9.00"),
  );
  expect([lines, note]).toMatchObject([[{ quantity: 2, total: 18 }], undefined]);
  expect((await answered(tab, "update_cart", { line: lines[0].id, quantity: 3 })).total).toBe(27);
  expect((await answered(tab, "update_cart", { coupon: "OLD" })).error.message).toContain("No such voucher.");
  expect(await answered(tab, "update_cart", { coupon: "TEN" }, "Allow", showing("TEN"))).toMatchObject({
    lines: [{ title: "mug" }],
    charges: [{ kind: "discount", amount: -0.9 }],
    total: 26.1,
    currency: "EUR",
  });
  expect((await answered(tab, "update_cart", { line: lines[0].id, quantity: 0 })).lines).toEqual([]);
  expect(tab.page.url()).toBe(`${url}/`);
});

test("a choice that may change the price is made on the product's page", async () => {
  const tab = await openTab(url);
  expect((await tab.call("add_to_cart", { id: "/p/sock", options: { Size: "L" } })).status).toBe("loading");
  expect(shop.sent).toEqual([]);
});

test("the prompt has a price that rose after the page was opened, and a difference in the cart is reported", async () => {
  const tab = await openTab(`${url}/p/mug`);
  Object.assign(shop, { price: 12, surcharge: 1 });
  await loading(tab, () => answered(tab, "add_to_cart", { id: "/p/mug" }, "Allow", showing("$12.00")));
  expect((await tab.call("get_cart")).note).toContain("13 USD each, and the prompt showed 12 USD");
});

test("on the cart's page, a row of divs is changed, a code is entered, and an addition is made known", async () => {
  shop.lines = ["mug", "cap"].map((id) => ({ id, quantity: 1, price: 10 }));
  const tab = await openTab(`${url}/cart`);
  const { lines } = await tab.call("get_cart");
  await loading(tab, () => answered(tab, "update_cart", { line: lines[1].id, quantity: 4 }));
  await loading(tab, () => answered(tab, "update_cart", { coupon: "TEN" }));
  expect((await tab.call("get_cart")).total).toBe(49);
  await answered(tab, "add_to_cart", { id: "/p/mug" });
  await loading(tab, () => tab.page.getByRole("button", { name: "Reload" }).click());
  expect(await tab.page.innerText("main")).toContain("Total $59.00");
});

test("with no cart's page, the tab stays", async () => {
  shop.hasCart = false;
  const tab = await openTab(url);
  for (const input of [{ line: "a", quantity: 1 }, { coupon: "TEN" }])
    expect((await tab.call("update_cart", input)).error.message).toContain("HTTP 404");
  expect(tab.page.url()).toBe(`${url}/`);
});
