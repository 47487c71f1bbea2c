import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { facts } from "../../src/packs/facts/pack.ts";
import { allParts, html, ORIGIN, surveySite } from "../content/surveyed-site.js";
import { jsonLd } from "./json-ld.js";

const page = (data, main = "", after = "") => html(`<h1>Page</h1>${main}`, { head: data ? jsonLd(data) : "", after });
const at = (path) => ORIGIN + path;

const BAKERY = {
  "@type": "Bakery",
  "@id": "#shop",
  name: "Forno Blu",
  logo: { "@type": "ImageObject", url: "/logo.png" },
  telephone: "+39 02 0000",
  address: { streetAddress: "Via Uno 1", addressLocality: "Milano", addressCountry: { name: "IT" } },
  openingHoursSpecification: { dayOfWeek: ["https://schema.org/Monday", "Tuesday"], opens: "07:00", closes: "13:00" },
  contactPoint: { "@type": "ContactPoint", contactType: "orders", email: "mailto:ordini@example.com" },
  sameAs: ["https://www.instagram.com/example/", "javascript:alert(1)"],
};

describe("get_site_profile", () => {
  it("tells who runs the site, and where each fact stands", async () => {
    const footer = `<footer><a href="tel:+39020000">Call</a> <a href="mailto:ciao@example.com?subject=x">Mail</a>
      <a href="https://instagram.com/example">IG</a> <a href="https://github.com/example">Code</a>
      <a href="https://github.com/someone/theme">Theme</a> <a href="https://twitter.com/share?url=x">Share</a></footer>`;
    const post = { "@type": "BlogPosting", publisher: { "@id": "#shop" }, author: { "@id": "#a" } };
    const author = { "@type": "Person", "@id": "#a", name: "Autrice", jobTitle: "Fornaia", url: "/chi-sono" };
    const { call } = await surveySite(facts, {
      "/": page(BAKERY, "", footer),
      "/post": page(
        { "@graph": [post, author, BAKERY] },
        '<p><a href="mailto:other@example.org">a friend</a></p>',
        footer,
      ),
    });
    expect(await call("get_site_profile")).toEqual({
      name: "Forno Blu",
      url: at("/"),
      organization: { name: "Forno Blu", type: "Bakery", logo: at("/logo.png"), source: at("/") },
      people: [{ name: "Autrice", role: "Fornaia", url: at("/chi-sono"), source: at("/post") }],
      contacts: [
        { type: "phone", value: "+39 02 0000", source: at("/") },
        { type: "address", value: "Via Uno 1, Milano, IT", source: at("/") },
        { type: "hours", value: "Monday, Tuesday 07:00-13:00", source: at("/") },
        { type: "email", value: "ordini@example.com", label: "orders", source: at("/") },
        { type: "email", value: "ciao@example.com", source: at("/") },
      ],
      social: [
        { url: "https://www.instagram.com/example/", source: at("/") },
        { url: "https://github.com/example", source: at("/") },
      ],
    });
  });

  it("finds authors and contacts on a site with no structured data", async () => {
    const { call, tools } = await surveySite(facts, {
      "/a": html('<h1>A</h1><p>By <a rel="author" href="/author/one">Author One</a></p>'),
      "/b": html("<h1>B</h1>", {
        head: '<META NAME="Author" CONTENT="作者二"><link rel="me" href="https://social.example/@two">',
      }),
      "/contatti/": html('<h1>Scrivici</h1><p><a href="mailto:info%40example.com">Email</a></p>'),
    });
    const { name, people, contacts, social } = await call("get_site_profile");
    expect([tools, name]).toEqual([["get_site_profile"], "Example"]);
    expect(people.map((person) => person.name)).toEqual(["Author One", "作者二"]);
    expect(contacts).toEqual([{ type: "email", value: "info@example.com", source: at("/contatti/") }]);
    expect(social).toEqual([{ url: "https://social.example/@two", source: at("/b") }]);
  });

  it("is not offered for reviewers, commenters, brands or the businesses that a directory lists", async () => {
    const person = { "@type": "Person", "@id": "#r", name: "Reviewer" };
    const { tools } = await surveySite(facts, {
      "/a": page({ "@graph": [{ "@type": "Review", author: { "@id": "#r" }, itemReviewed: BAKERY }, person] }),
      "/b": page({ "@type": "Thing", brand: { "@type": "Organization", name: "Brand" }, comment: { author: person } }),
      "/c": page(
        undefined,
        '<ol class="comment-list"><li><footer><a rel="author" href="mailto:x@example.org">X</a></footer></ol>',
      ),
      "/d": page(BAKERY),
      "/e": page({ ...BAKERY, name: "Forno Rosso" }),
    });
    expect(tools).toEqual([]);
  });

  it("lets the config correct, add, clear and hide", async () => {
    const options = {
      organization: { name: "Forno Blu srl", logo: "" },
      people: [{ name: "Autrice", description: "Scrive di pane." }],
      hide: ["contact:+39 02 0000", "social"],
    };
    const profile = await (await surveySite(facts, { "/": page(BAKERY) }, { options })).call("get_site_profile");
    expect(profile.organization).toEqual({ name: "Forno Blu srl", type: "Bakery", source: at("/") });
    expect(profile.people).toEqual([{ ...options.people[0], source: at("/") }]);
    expect(profile.contacts.map(({ type }) => type)).toEqual(["address", "hours", "email"]);
    expect(profile.social).toEqual([]);
  });

  it("pages many authors, with the contacts in the first part", async () => {
    const authors = Array.from({ length: 80 }, (_, i) => ({
      "@type": "Person",
      name: `Author ${i}`,
      description: "Writes. ".repeat(30),
    }));
    const { call } = await surveySite(facts, { "/": page([BAKERY, ...authors]) });
    const parts = await allParts((more) => call("get_site_profile", more));
    expect(parts[0].contacts).toHaveLength(4);
    expect(parts.flatMap(({ people }) => people)).toHaveLength(80);
  });
});

describe("get_services", () => {
  const offer = { "@type": "Offer", price: 0, priceCurrency: "CNY" };
  const priced = { price: "0", currency: "CNY" };
  const servicesOf = async (pages, options) =>
    (await (await surveySite(facts, pages, { options })).call("get_services")).services;

  it.each([
    ["a service", { "@type": "Service", name: "审计", offers: offer }, priced],
    ["a service with no price", { "@type": "https://schema.org/Service", serviceType: "审计" }, {}],
    ["an offer by itself", { ...offer, name: "审计" }, priced],
    [
      "an offer by reference",
      {
        "@graph": [
          { "@type": "Product", name: "审计", offers: { "@id": "#o" } },
          { ...offer, "@id": "#o", name: "价" },
        ],
      },
      priced,
    ],
    [
      "a catalogue",
      {
        "@type": "ProfessionalService",
        name: "公司",
        hasOfferCatalog: { itemListElement: [{ ...offer, itemOffered: { "@type": "Service", name: "审计" } }] },
      },
      priced,
    ],
    [
      "a range",
      { "@type": "Course", name: "审计", offers: { "@type": "AggregateOffer", lowPrice: "5", highPrice: "9" } },
      { price: "5-9" },
    ],
    [
      "a rate",
      { "@type": "Service", name: "审计", offers: { priceSpecification: { price: "9", unitText: "月" } } },
      { price: "9", per: "月" },
    ],
    [
      "plans",
      {
        "@type": "Service",
        name: "审计",
        offers: [
          { name: "基础", price: 1 },
          { name: "专业", price: 2 },
        ],
      },
      {
        offers: [
          { name: "基础", price: "1" },
          { name: "专业", price: "2" },
        ],
      },
    ],
  ])("reads %s", async (_, data, fields) => {
    expect(await servicesOf({ "/s": page(data) })).toMatchObject([{ name: "审计", source: at("/s"), ...fields }]);
  });

  it("reads microdata, and merges a listing with the product's own page", async () => {
    const product = `<div itemscope itemtype="http://schema.org/Product"><h2 itemprop="name">Green tea</h2>
      <p itemprop="description">Fresh &amp; mild.</p><div itemprop="offers" itemscope itemtype="http://schema.org/Offer">
      <span itemprop="price" content="4.50">4,50 €</span><meta itemprop="priceCurrency" content="EUR">
      <link itemprop="availability" href="https://schema.org/InStock"></div></div>`;
    const listing = {
      "@type": "ItemList",
      itemListElement: [{ item: { "@type": "Product", name: "Green tea", url: at("/tea") } }],
    };
    expect(await servicesOf({ "/": page(listing), "/tea": page(undefined, product) })).toEqual([
      {
        name: "Green tea",
        type: "Product",
        description: "Fresh & mild.",
        price: "4.50",
        currency: "EUR",
        availability: "InStock",
        url: at("/tea"),
        source: at("/tea"),
      },
    ]);
  });

  it("lets the config correct a price, add a service and hide one", async () => {
    const found = [
      { "@type": "Service", name: "Audit", offers: [{ price: 1 }, { price: 2 }] },
      { "@type": "Service", name: "Old" },
    ];
    const options = {
      services: [
        { name: "audit", price: 0 },
        { name: "Training", url: "/train" },
      ],
      hide: ["service:Old"],
    };
    expect(await servicesOf({ "/s": page(found) }, options)).toEqual([
      { name: "audit", type: "Service", price: "0", source: at("/s") },
      { name: "Training", url: at("/train"), source: at("/") },
    ]);
  });

  it("pages a large catalogue, narrows it by a query, and says how to get in touch", async () => {
    const products = Array.from({ length: 200 }, (_, i) => ({
      "@type": "Product",
      name: i === 150 ? "Torte salate" : `Pane ${i}`,
    }));
    const { call } = await surveySite(facts, { "/": page([BAKERY, ...products]) });
    const parts = await allParts((more) => call("get_services", more));
    expect(parts.flatMap(({ services }) => services.map(({ name }) => name))).toEqual(products.map(({ name }) => name));
    expect(parts[0].contacts[0].value).toBe("+39 02 0000");
    expect(await call("get_services", { query: "torta" })).toMatchObject({
      count: 1,
      services: [{ name: "Torte salate" }],
    });
  });
});

it.each([
  [{ hide: ["Old"] }, /Start with one of/],
  [{ services: [{ name: "A", url: "javascript:alert(1)" }] }, /Give a path/],
  [{ questions: [{ question: "Why?" }] }, /expected string/],
])("refuses the options %j", (options, message) => {
  expect(facts.options.safeParse(options).error.issues[0].message).toMatch(message);
});

it("gives valid results whatever shape the structured data has", async () => {
  const keys =
    "@type @id @graph @value name offers price author itemOffered acceptedAnswer text address sameAs url __proto__".split(
      " ",
    );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        null,
        1,
        true,
        "",
        "#a",
        "Product",
        "Person",
        "Offer",
        "Question",
        "Organization",
        "<p>x",
        "http://[",
      ),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...keys), tie("value"), { minKeys: 3, maxKeys: 8 }),
    ),
  }));
  const typed = fc.tuple(
    fc.constantFrom("Product", "Person", "Offer", "Question", "Store"),
    fc.dictionary(fc.constantFrom(...keys), value),
  );
  const property = fc.asyncProperty(typed, async ([type, data]) => {
    const { call, tools } = await surveySite(facts, { "/": page([BAKERY, { name: "N", ...data, "@type": type }]) });
    for (const tool of tools)
      expect((await call(tool, tool === "answer_question" ? { question: "N" } : {})).error).toBeUndefined();
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
