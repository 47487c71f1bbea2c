import fc from "fast-check";
import { expect, test } from "vitest";
import { withVariantPages } from "../../src/packs/shop/catalog/variant-pages.ts";
import { isPrice } from "../../src/text/content/offers.ts";
import { parseHtmlText } from "../../src/text/html.ts";
import { readCart } from "../../src/text/shop/cart.ts";
import { moneyIn } from "../../src/text/shop/money.ts";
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
  ["1.299,00 €", 1299, "EUR"],
  ["¥1,299", 1299, "JPY"],
  ["1 299,50 zł", 1299.5, "PLN"],
  ["CHF 1’299.–", 1299, "CHF"],
  ["₹1,29,999", 129_999, "INR"],
  ["$19.99 CAD", 19.99, "CAD"],
  ["1,299円", 1299, "JPY"],
  ["249 kr", 249, undefined],
  ["AED 1,299.00", 1299, "AED"],
  ["1299 BRL", 1299, "BRL"],
  ["1 299 грн.", 1299, "UAH"],
  ["1,299 บาท", 1299, "THB"],
  ["1.299,00 TL", 1299, "TRY", "tr"],
  ["129.000đ", 129_000, "VND", "vi"],
  ["$1,299", 1299, "TWD", "zh-TW"],
])("%s is read as shops mean it, and counts as content", ([text, amount, currency, lang]) => {
  expect(moneyIn(text, lang)).toEqual([{ amount, currency }]);
  expect(isPrice(text)).toBe(true);
});

test.for([
  ["2 TL pro Tasse", "de"],
  ["5 đôi", "vi"],
])("%s is no amount in %s", ([text, lang]) => {
  expect(moneyIn(text, lang)).toEqual([]);
});

test("a version of PHP is not kept as a price", () => {
  expect(isPrice("PHP 8.3")).toBe(false);
});

test("any amount that Intl writes is read back", () => {
  const formats = [
    "en-US USD",
    "de-DE EUR",
    "fr-FR EUR",
    "en-GB GBP",
    "pt-BR BRL",
    "en-IN INR",
    "pl-PL PLN",
    "de-CH CHF",
    "uk-UA UAH",
    "he-IL ILS",
    "ar-AE AED",
  ];
  const property = fc.property(
    fc.integer({ min: 1, max: 99_999_999 }),
    fc.constantFrom(...formats),
    (cents, format) => {
      const [locale, currency] = format.split(" ");
      const text = new Intl.NumberFormat(locale, { style: "currency", currency }).format(cents / 100);
      expect(moneyIn(text, locale), text).toEqual([{ amount: cents / 100, currency }]);
      expect(isPrice(text), text).toBe(true);
    },
  );
  fc.assert(property, { seed: 15, numRuns: 500 });
});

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
])("a cart is read with %s", ([, body, cart]) => {
  expect(cartIn(body)).toMatchObject(cart);
});

test("a cart that scripts have yet to draw is not called empty", () => {
  expect(cartIn('<div id="app">Loading…</div>')).toBeUndefined();
});
