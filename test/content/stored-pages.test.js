import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { content } from "../../src/packs/content/pack.ts";
import { findStoredPage, MAX_PAGE_FILES } from "../../src/site/stored-pages.ts";
import { pagesOfTwin, twinOf } from "../../src/site/twins.ts";
import { allParts, html, ORIGIN, surveySite } from "./surveyed-site.js";

const sitePages = (paths, fields = {}) => Object.fromEntries(paths.map((path) => [path, fields]));

describe("stored pages", async () => {
  const paths = [
    "/",
    "/a/",
    "/b/index.html",
    "/c",
    "/c/",
    "/d.html",
    "/%e6%97%a5/",
    "/w.php?id=a:b&v=2",
    "/w.php?id=c",
  ];
  const { snapshot } = await surveySite(content, sitePages(paths), { aliases: { "/old?p=1": "/a/" } });

  it.each([
    ["/index.html", "/"],
    ["/a/index.html", "/a/"],
    ["/a", "/a/"],
    ["/b/", "/b/index.html"],
    ["/c", "/c"],
    ["/c/index.html", "/c/"],
    ["/d", "/d.html"],
    ["/%E6%97%A5/", "/%e6%97%a5/"],
    ["/日/#x", "/%e6%97%a5/"],
    ["/w.php?v=2&id=a%3Ab", "/w.php?id=a:b&v=2"],
    ["/old?p=1", "/a/"],
    ["/w.php", undefined],
    ["/A/", undefined],
    ["/__proto__", undefined],
  ])("finds %s as %s", async (asked, path) => {
    expect((await findStoredPage(snapshot, new URL(asked, ORIGIN)))?.path).toBe(path);
  });

  it("packs 10,000 pages into few enough files for a Worker", async () => {
    const paths = Array.from({ length: 10_000 }, (_, i) => `/p/${i}`);
    const site = await surveySite(content, sitePages(paths, { markdown: "x".repeat(17_000) }));
    expect(site.files.size).toBeLessThan(MAX_PAGE_FILES + 100);
    for (const path of ["/p/0", "/p/4567", "/p/9999"]) {
      expect((await findStoredPage(site.snapshot, new URL(path, ORIGIN))).path).toBe(path);
    }
  });
});

describe("twins", () => {
  it.each([
    ["/a.html", "/a.html.md"],
    ["/plans/", "/plans/index.html.md"],
    ["/about", "/about.md"],
    ["/doku.php?id=a/", "/doku.php.md?id=a/"],
  ])("the twin of %s is %s", (path, twin) => expect(twinOf(path)).toBe(twin));

  it.each([
    ["/.md", ["/"]],
    ["/plans/.md", ["/plans/"]],
    ["/a.html.md", ["/a.html"]],
    ["/a.md", ["/a", "/a.html", "/a/"]],
    ["/plans/index.html.md", ["/plans/", "/plans/index.html"]],
    ["/plans/index.md", ["/plans/", "/plans/index.html", "/plans/index"]],
    ["/a.html", []],
  ])("%s stands for %j", (twin, pages) => expect(pagesOfTwin(twin)).toEqual(pages));

  it("leads from any page's twin back to the page", () => {
    const piece = fc.constantFrom("/", "a", "index", ".html", ".php", ".md", "v1.2", "%E6");
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const path = `/${pieces.join("")}`;
        expect(pagesOfTwin(twinOf(path))).toContain(path);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("list_site_pages", async () => {
  const posts = Array.from({ length: 300 }, (_, i) => `/blog/${2020 + (i % 2)}/post-${i}`);
  const { call } = await surveySite(content, {
    ...sitePages(["/", "/about", "/blog-rules", "/legal/terms", "/文档/a", "/文档/b"].map(encodeURI).concat(posts)),
    "/blog": html("<h1>The blog</h1><p>Posts.</p>"),
  });

  it("sums up the sections, and lists the pages outside them", async () => {
    const { count, sections, pages } = await call("list_site_pages");
    expect(count).toBe(307);
    expect(sections).toEqual([
      { prefix: encodeURI("/文档/"), count: 2 },
      { prefix: "/blog/", title: "The blog", count: 301 },
    ]);
    expect(pages.map(({ url }) => url.slice(ORIGIN.length))).toEqual(["/", "/about", "/blog-rules", "/legal/terms"]);
  });

  it.each(["/blog/", "/blog", "blog", `${ORIGIN}/blog/`])(
    "lists every page under %s once, in parts",
    async (prefix) => {
      const parts = await allParts((more) => call("list_site_pages", { prefix, ...more }));
      const urls = parts.flatMap(({ pages }) => pages.map(({ url }) => url));
      expect(parts.length).toBeGreaterThan(1);
      expect(urls.toSorted()).toEqual(["/blog", ...posts].map((path) => ORIGIN + path).sort());
    },
  );

  it("shows a section's own sections", async () => {
    const { sections } = await call("list_site_pages", { prefix: "/blog/" });
    expect(sections.map(({ prefix, count }) => [prefix, count])).toEqual([
      ["/blog/2020/", 150],
      ["/blog/2021/", 150],
    ]);
  });

  it("takes a prefix in any script, leaves out excluded pages and explains an empty prefix", async () => {
    expect((await call("list_site_pages", { prefix: "/文档" })).count).toBe(2);
    expect((await call("list_site_pages", {}, { exclude: ["/blog"] })).count).toBe(6);
    expect((await call("list_site_pages", { prefix: "/nope" })).error.code).toBe("not_found");
  });
});
