import { expect, test } from "vitest";
import { withVariantPages } from "../../src/packs/shop/catalog/variant-pages.ts";
import { parseHtmlText } from "../../src/text/html.ts";
import { readCart } from "../../src/text/shop/cart.ts";
import { readProduct } from "../../src/text/shop/read-product.ts";
import { parsedView } from "../../src/text/shop/view.ts";
import { htmlPage } from "../support/files.js";

const URL_OF_PAGE = new URL("https://shop.example/p/lamp");
const BUY = "<button>Add to cart</button>";
const data = (thing) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name: "Lamp", ...thing })}</script>`;
const offer = (price, more) => ({ "@type": "Offer", price, priceCurrency: "EUR", ...more });
const read = (body, head, selectors) =>
  readProduct(parseHtmlText(htmlPage("Lamp", body, head)), URL_OF_PAGE, selectors);

test.for([
  [
    "a struck-out price",
    `<p class="price"><del>$45</del> <ins>$35</ins></p>${BUY}`,
    "",
    { price: 35, wasPrice: 45, inStock: true },
  ],
  ["from", `<p class="price">From $20</p>${BUY}`, "", { price: 20, priceIsFrom: true }],
  ["raised cents", `<p class="price">$19<sup>99</sup></p>${BUY}`, "", { price: 19.99 }],
  ["a saving and a fee", `<p>Save $5</p><p class="price">$30</p><p>Shipping $4</p>${BUY}`, "", { price: 30 }],
  ["sold out", `<p class="price">$30</p><button disabled>Sold out</button>`, "", { price: 30, inStock: false }],
  [
    "JSON-LD",
    "",
    data({ offers: offer("12.50", { availability: "https://schema.org/InStock" }) }),
    { price: 12.5, currency: "EUR", inStock: true },
  ],
  [
    "an AggregateOffer",
    "",
    data({ offers: { "@type": "AggregateOffer", lowPrice: 5, highPrice: 9 } }),
    { price: 5, priceIsFrom: true },
  ],
  [
    "a ProductGroup",
    "",
    data({
      "@type": "ProductGroup",
      variesBy: "https://schema.org/size",
      hasVariant: [
        { size: "S", offers: offer(8) },
        { size: "L", offers: offer(9) },
      ],
    }),
    {
      price: 8,
      variants: [
        { options: { Size: "S" }, price: 8 },
        { options: { Size: "L" }, price: 9 },
      ],
    },
  ],
  [
    "microdata",
    '<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b><p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="7"></p></div>',
    "",
    { price: 7 },
  ],
  [
    "Open Graph",
    "",
    '<meta property="og:type" content="product"><meta property="product:price:amount" content="1.299,00">',
    { price: 1299 },
  ],
  [
    "data without the tax that the page adds",
    `<p class="price">€11,90</p>${BUY}`,
    data({ offers: offer(10) }),
    { price: 11.9, disputedPrice: 10 },
  ],
  [
    "a tenth of a cent",
    `<p class="price">$0.085</p>${BUY}`,
    data({ offers: offer(0.085, { priceCurrency: "USD" }) }),
    { price: 0.085 },
  ],
  [
    "data, where the page's amount is open to doubt",
    `<p class="price">€1.799</p>${BUY}`,
    data({ offers: offer(1799) }),
    { price: 1799 },
  ],
  [
    "a page in another currency than its data",
    `<p class="price">€92.00</p>${BUY}`,
    data({ offers: offer(100, { priceCurrency: "USD" }) }),
    { price: 92, currency: "EUR" },
  ],
  [
    "a dollar that the data names",
    `<p class="price">$113</p>${BUY}`,
    data({ offers: offer(100, { priceCurrency: "CAD" }) }),
    { price: 113, currency: "CAD" },
  ],
  [
    "offers in three currencies",
    "",
    data({ offers: [offer(120), offer(100, { priceCurrency: "GBP" }), offer(130, { priceCurrency: "USD" })] }),
    { price: 120, currency: "EUR" },
  ],
  ["a price beside that of a kilo", `<p class="price">4,99 € (9,98 € / kg)</p>${BUY}`, "", { price: 4.99 }],
  ["a price and a saving in one text", `<p class="price">$49.00 Save $10.00</p>${BUY}`, "", { price: 49 }],
  ["a price and one for many", `<div><h2>$122.00</h2><p>10 or more $107.60</p></div>${BUY}`, "", { price: 122 }],
  ["an offer to be told", "<p>$30</p><p>Out of stock</p><button>Notify me</button>", "", { price: 30, inStock: false }],
  [
    "the data of what is sold out",
    "",
    data({ offers: offer(10, { availability: "OutOfStock" }) }),
    { price: 10, inStock: false },
  ],
  [
    "a style rule that strikes",
    `<p><span class="a">€80</span> <span>€56</span></p>${BUY}`,
    `<style>p{margin:0} .a{text-decoration:line-through}</style>${data({ offers: offer(80) })}`,
    { price: 56, wasPrice: 80 },
  ],
  [
    "a sale that has ended",
    "",
    data({
      offers: offer(80, { priceSpecification: { priceType: "SalePrice", price: 56, validThrough: "2020-01-31" } }),
    }),
    { price: 80 },
  ],
  ["a pre-order", `<p class="price">$30</p><p>Pre-Order</p>${BUY}`, "", { price: 30, preOrder: true }],
  [
    "data that is escaped as text",
    "",
    data({ offers: offer(7) }).replace(/\{.*\}/, (json) => json.replaceAll('"', "&quot;")),
    { price: 7 },
  ],
  [
    "variants that name their group",
    "",
    ["S", "L"]
      .map((size, i) =>
        data({
          name: `Lamp ${size}`,
          size,
          offers: offer(8 + i),
          isVariantOf: { "@type": "ProductGroup", name: "Lamp" },
        }),
      )
      .join(""),
    { price: 8, variants: [{ options: { Size: "S" } }, { options: { Size: "L" }, price: 9 }] },
  ],
  [
    "two rows of tickets",
    `<form><table><tr><td>Adult<td>$20<td><input type="number" value="0"><tr><td>Child<td>$8<td><input type="number" value="0"></table>${BUY}</form>`,
    "",
    {
      price: 8,
      priceIsFrom: true,
      variants: [
        { options: { Variant: "Adult" }, price: 20 },
        { options: { Variant: "Child" }, price: 8 },
      ],
    },
  ],
  [
    "a page with a description and an engraving",
    `<p class="price">$30</p><form><label>Engraving <input name="e" required></label>${BUY}</form><div id="description"><h2>About</h2></div><p>Of brass.</p><h2>Care</h2>`,
    '<meta name="description" content="The best shop.">',
    { description: "Of brass.", inputs: [{ name: "Engraving", type: "text", required: true }] },
  ],
])("a product is read from %s", ([, body, head, product]) => {
  expect(read(body, head)).toMatchObject({ title: "Lamp", ...product });
});

test.for([
  ["two amounts, neither called the price", `<p>$30</p><p>$40</p>${BUY}`, data({})],
  [
    "a related product's",
    `${BUY}<ul class="related"><li><a href="/p/rug"><h2>Rug</h2></a><p class="price">$9</p></li></ul>`,
    data({}),
  ],
  ["the last one of what is no longer sold", "", data({ offers: offer(10, { availability: "Discontinued" }) })],
  [
    "data that has the higher of two unmarked amounts",
    `<p><span>€80</span> <span>€56</span></p>${BUY}`,
    data({ offers: offer(80) }),
  ],
])("no price is guessed from %s", ([, body, head]) => {
  const product = read(body, head);
  expect([product.title, product.price]).toEqual(["Lamp", undefined]);
});

test("lists and articles are no products, and the owner's selectors find one that nothing marks", () => {
  const card = (name) => `<li><a href="/p/${name}"><h2>${name}</h2></a><p class="price">$9</p>${BUY}</li>`;
  expect(read(`<ul>${card("rug")}${card("mat")}</ul>`)).toBeUndefined();
  const plain = "<p>We paid <b>$30</b> for it, not $40.</p>";
  expect(read(plain)).toBeUndefined();
  expect(read(plain, "", { price: "b" })).toMatchObject({ price: 30 });
});

test("pages of one product's variants find each other, but a name that only has a colour in it does not", () => {
  const options = { Colour: ["Blue", "Red"], Size: ["S", "L"] };
  const titles = ["Shirt - Blue S", "Shirt - Red L", "Blue Moon lamp"];
  const [first, , lamp] = withVariantPages(titles.map((title, i) => ({ path: `/${i}`, title, options, price: i + 1 })));
  expect(first.variants).toMatchObject([
    { id: "/0", options: { Colour: "Blue", Size: "S" } },
    { id: "/1", price: 2 },
  ]);
  expect(lamp.variants).toBeUndefined();
});

const cartIn = (body) => readCart(parsedView(parseHtmlText(htmlPage("Cart", body)), URL_OF_PAGE));

test.for([
  [
    "steppers, with the price of one piece",
    "<div><h3>Lamp</h3><div><button>−</button><span>3</span><button>+</button></div><span>$10.00</span></div><p>Subtotal <b>$30.00</b></p>",
    { lines: [{ title: "Lamp", quantity: 3, total: 30 }], total: 30 },
  ],
  [
    "German words",
    '<ul><li><a href="/l">Lampe</a><dl><dt>Farbe:</dt><dd>Rot</dd></dl><select name="menge"><option>1<option selected>2</select> <i>1.200,00 €</i> <i>2.400,00 €</i></li></ul><p>Gesamtsumme (inkl. 383,19 € MwSt.) <b>2.404,90 €</b></p>',
    {
      lines: [{ title: "Lampe", options: { Farbe: "Rot" }, quantity: 2, total: 2400 }],
      total: 2404.9,
      currency: "EUR",
    },
  ],
  [
    "offers beside an empty cart",
    `<p>Your basket is empty.</p><div><h3>Rug</h3><p>$9</p><input type="number" value="1">${BUY}</div>`,
    { lines: [], total: 0 },
  ],
  [
    "reward points in a row",
    '<table><tr><td><a href="/l">Lamp</a> <small>Reward Points: 200</small><td><input name="quantity" value="1"><td>$30.00</table><p>Total $30.00</p>',
    { lines: [{ title: "Lamp", total: 30 }], total: 30 },
  ],
  [
    "a voucher, delivery, an offer and included tax",
    `<p><a href="/l">Lamp</a> <input type="number" value="2"> <i>$29.00</i> <i>$58.00</i></p><p>Spend $42.00 more for free shipping</p>
    <table><tr><td>Subtotal<td>$58.00<tr><td>Voucher TEN <button>Remove</button><td>-$5.80<tr><th><h3>Shipping</h3><tr><td>Standard<td>$3.95
    <tr><td>Includes tax<td>$9.36<tr><td>Order total<td>$56.15</table>`,
    {
      lines: [{ total: 58 }],
      charges: [
        { kind: "discount", amount: -5.8 },
        { kind: "delivery", label: "Standard", amount: 3.95 },
      ],
      total: 56.15,
    },
  ],
  [
    "a link to itself before that to the checkout",
    '<a href="/checkout/cart">Shopping Cart</a><p><a href="/l">Lamp</a> <input type="number" value="1"> <b>$9</b></p><a href="/checkout/pay">Go on</a>',
    { checkout: { attribs: { href: "/checkout/pay" } } },
  ],
])("a cart is read with %s", ([, body, cart]) => {
  expect(cartIn(body)).toMatchObject(cart);
});

test("a cart that scripts have yet to draw is not called empty", () => {
  expect(cartIn('<div id="app">Loading…</div>')).toBeUndefined();
});
