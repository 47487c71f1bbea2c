import { describe, expect, it } from "vitest";
import { facts } from "../../src/packs/facts/pack.ts";
import { html, surveySite } from "../content/surveyed-site.js";
import { jsonLd } from "./json-ld.js";

const siteWith = (head, options) => surveySite(facts, { "/": html("<h1>Page</h1>", { head }) }, { options });
const spec = (price, more) => ({ "@type": "UnitPriceSpecification", price, priceCurrency: "EUR", ...more });
const product = (offers) => ({ "@type": "Product", name: "Tea", offers });

async function termsOf(head, options) {
  const { services } = await (await siteWith(head, options)).call("get_services");
  const { name, type, source, currency, ...terms } = services[0];
  return terms;
}

describe("prices in get_services", () => {
  const list = spec(15, { priceType: "https://schema.org/ListPrice" });
  const member = { validForMemberTier: { "@id": "#gold" } };
  const perKilo = spec(12, { referenceQuantity: { value: 1, unitCode: "KGM" } });
  it.each([
    ["a list price first", { priceSpecification: [list, spec(10)] }, { price: "10", wasPrice: "15" }],
    [
      "a struck price",
      { price: 10, priceSpecification: spec(15, { priceType: "StrikethroughPrice" }) },
      { price: "10", wasPrice: "15" },
    ],
    [
      "a sale price",
      { price: 15, priceSpecification: spec(10, { priceType: "SalePrice" }) },
      { price: "10", wasPrice: "15" },
    ],
    ["a list price alone", { priceSpecification: list }, { price: "15" }],
    ["a member's price first", { priceSpecification: [spec(8, member), spec(10)] }, { price: "10" }],
    ["a member's offer first", [{ price: 8, ...member }, { price: 10 }], { price: "10" }],
    [
      "a bulk price first",
      { priceSpecification: [spec(8, { eligibleQuantity: { minValue: 6 } }), spec(10)] },
      { price: "10" },
    ],
    [
      "a delivery charge",
      { priceSpecification: [spec(4, { "@type": "DeliveryChargeSpecification" }), spec(10)] },
      { price: "10" },
    ],
    ["a unit price", { price: 3, priceSpecification: spec(12, { unitText: "kg" }) }, { price: "3" }],
    ["a unit price first", { priceSpecification: [perKilo, spec(3)] }, { price: "3" }],
    [
      "a monthly price",
      { priceSpecification: spec(9, { referenceQuantity: { value: 1, unitCode: "MON" } }) },
      { price: "9", per: "month" },
    ],
    [
      "a billing period",
      { price: 9, priceSpecification: spec("9.00", { billingDuration: "P3M" }) },
      { price: "9", per: "3 month" },
    ],
    [
      "a past price",
      { price: 9, priceValidUntil: "2020-01-31" },
      { price: "9", validUntil: "2020-01-31", expired: true },
    ],
    ["a running price", { price: 9, priceValidUntil: "2999-01-31" }, { price: "9", validUntil: "2999-01-31" }],
  ])("reads %s", async (_, offers, terms) => {
    expect(await termsOf(jsonLd(product(offers)))).toEqual(terms);
  });

  it("reads JSON-LD that ends in a semicolon", async () => {
    expect(await termsOf(jsonLd(product({ price: 4 })).replace("</script>", ";\n</script>"))).toEqual({ price: "4" });
  });

  it("drops the found terms with a price that the owner corrects", async () => {
    const head = jsonLd(product({ price: 10, priceValidUntil: "2020-01-31", priceSpecification: list }));
    expect(await termsOf(head, { services: [{ name: "Tea", price: 20 }] })).toEqual({ price: "20" });
  });

  it("names each variant by its options, and finds it by them", async () => {
    const variant = (color, size, price) => ({ "@type": "Product", color, size, offers: { price } });
    const hasVariant = [variant("Blue", "S", 10), variant("Red", { name: "L" }, 12)];
    const { call } = await siteWith(jsonLd({ "@type": "ProductGroup", name: "Shirt", hasVariant }));
    expect((await call("get_services", { query: "blue" })).services[0].offers).toEqual([
      { name: "Blue, S", price: "10" },
      { name: "Red, L", price: "12" },
    ]);
  });
});

it("tells closed days and dated hours from the usual ones", async () => {
  const { call } = await siteWith(
    jsonLd({
      "@type": "Store",
      name: "Shop",
      openingHours: "Sa 00:00-00:00",
      openingHoursSpecification: [
        { dayOfWeek: "Sunday", opens: "00:00", closes: "00:00:00" },
        { dayOfWeek: "Monday", opens: "00:00", closes: "23:59" },
        { dayOfWeek: "Friday", opens: "09:00", closes: "13:00", validFrom: "2030-07-01", validThrough: "2030-08-31" },
      ],
      specialOpeningHoursSpecification: { validFrom: "2030-12-25", validThrough: "2030-12-25" },
    }),
  );
  expect((await call("get_site_profile")).contacts[0].value.split("; ")).toEqual([
    "Sa closed",
    "Sunday closed",
    "Monday 00:00-23:59",
    "Friday 09:00-13:00 from 2030-07-01 to 2030-08-31",
    "closed on 2030-12-25",
  ]);
});
