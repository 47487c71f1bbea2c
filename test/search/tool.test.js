import { deflateSync, inflateSync } from "node:zlib";
import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { indexOf, page, searcherOf, siteOf, tool } from "./site.js";

const post = (path, date) => page(path, `Post ${path}`, `<p>News about tea, from ${path}.</p>`, { date });
const PAGES = [
  post("/blog/old", "2022-12-31"),
  post("/blog/new", "2024-03-01"),
  post("/blog/middle", "2024-01-15"),
  post("/caf%C3%A9/menu"),
  post("/members/list", "2025-01-01"),
];
const files = await indexOf(PAGES);

describe("filters", async () => {
  const site = await searcherOf(files, { exclude: ["/members"] });

  test.each([undefined, "", "  "])("query %j lists the newest first, then undated pages", async (query) => {
    expect(await site.find(query)).toEqual(["/blog/new", "/blog/middle", "/blog/old", "/caf%C3%A9/menu"]);
  });

  test.each([
    [{ year: 2022 }, ["/blog/old"]],
    [{ year: 2024, prefix: "/blog/n" }, ["/blog/new"]],
    [{ prefix: "/café/" }, ["/caf%C3%A9/menu"]],
    [{ prefix: "https://example.com/caf%c3%a9" }, ["/caf%C3%A9/menu"]],
    [{ prefix: "blog/o", lang: "en" }, ["/blog/old"]],
    [{ year: 1999 }, []],
  ])("%j, with and without a query", async (filters, urls) => {
    expect(await site.find("tea", filters)).toEqual(urls);
    expect(await site.find(undefined, filters)).toEqual(urls);
  });

  test("an excluded page is never a hit, and takes no place in the list", async () => {
    expect(await site.find("members list tea")).not.toContain("/members/list");
    expect(await site.find(undefined, { limit: 1 })).toEqual(["/blog/new"]);
  });

  test.each([
    [{ limit: 21 }, "invalid_input"],
    [{ query: "a".repeat(1001) }, "invalid_input"],
    [{ prefix: "https://example.org/" }, "not_allowed"],
  ])("refusal %#", async (input, code) => {
    expect((await site.call(input)).error.code).toBe(code);
  });
});

test("results follow the output schema and shrink to the size limit", async () => {
  const all = await (await searcherOf(files)).call({ query: "tea" });
  expect(new Validator(tool.outputSchema).validate(all).errors).toEqual([]);
  const few = await (await searcherOf(files, { maxChars: 300 })).call({ query: "tea" });
  expect(all.count).toBe(5);
  expect(few).toEqual({ count: 2, results: all.results.slice(0, 2) });
});

test("equal sites give equal files", async () => {
  expect(await indexOf(structuredClone(PAGES))).toEqual(files);
});

test("a site with no pages, or only empty ones, can be searched", async () => {
  expect(await (await siteOf([])).find("tea")).toEqual([]);
  const blank = { path: "/", title: "", markdown: "", sections: [], jsonLd: [] };
  expect(await (await siteOf([blank])).find()).toEqual(["/"]);
});

test.each([
  ["is missing", undefined, /lacks its file root.bin/],
  ["is the host's fallback page", Buffer.from("<!doctype html><title>Home</title>"), /damaged file, root.bin/],
  ["is cut short", files.get("root.bin").slice(0, 20), /damaged file/],
  [
    "has another version",
    deflateSync(JSON.stringify({ ...JSON.parse(inflateSync(files.get("root.bin"))), version: 2 })),
    /another version/,
  ],
])("an index whose root %s says so", async (_, root, message) => {
  const site = await searcherOf(new Map([...files, ["root.bin", root]]));
  expect((await site.call({ query: "tea" })).error).toEqual({
    code: "unavailable",
    message: expect.stringMatching(message),
  });
});

describe("on an index of many files", async () => {
  const word = (n) => `${(Math.imul(n + 1, 2654435761) >>> 0).toString(26)}`.replace(/\d/g, (d) => "qrstuvwxyz"[d]);
  const common = Array.from({ length: 12 }, (_, n) => word(-n - 2));
  const pages = Array.from({ length: 3000 }, (_, i) => ({
    path: `/${i}`,
    title: "Page",
    markdown: [...common, ...Array.from({ length: 30 }, (_, n) => word(i * 10 + n * n)), `only${i}`].join(" "),
    sections: [],
    jsonLd: [],
    date: i === 1234 ? "2020-01-01" : undefined,
  }));
  const many = await indexOf(pages);

  test("every shard and block is reached", async () => {
    const site = await searcherOf(many);
    for (let i = 0; i < pages.length; i += 29) expect((await site.find(`only${i}`))[0]).toBe(`/${i}`);
  });

  test("a word on every page still finds the page that a filter picks", async () => {
    expect(await (await searcherOf(many)).find(common[0], { year: 2020 })).toEqual(["/1234"]);
  });

  test("the greediest wording reads at most 48 files", async () => {
    const site = await searcherOf(many);
    const query = [...common, ...Array.from({ length: 90 }, (_, n) => word(n * 311))].join(" ");
    expect((await site.call({ query, limit: 20, prefix: "/" })).count).toBeGreaterThan(5);
    expect(many.size).toBeGreaterThan(150);
    expect(site.reads.length).toBeLessThanOrEqual(48);
  });
});

test("a word is found amid any text, and its snippet shows it in whole characters", async () => {
  const noise = fc.string({
    unit: fc.oneof(fc.string({ unit: "grapheme", maxLength: 2 }), fc.constantFrom(" ", "ﷺ", "𠮷")),
    maxLength: 300,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(noise, noise, async (before, after) => {
      const text = `${before} needle ${after}`.replace(/[<&]/g, "");
      const site = await siteOf([page("/", "Title", `<p>${text}</p>`)]);
      const [{ snippet }] = (await site.call({ query: "needle" })).results;
      expect(snippet).toContain("needle");
      expect(snippet.isWellFormed()).toBe(true);
      expect(await site.call({ query: before.slice(0, 1000) })).toHaveProperty("count");
    }),
    { seed: 1, numRuns: 60 },
  );
});
