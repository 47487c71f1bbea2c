import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { content } from "../../src/packs/content/pack.ts";
import { llmsText } from "../../src/site/llms.ts";
import { MAX_FULL_TEXT_BYTES, MAX_LLMS_LINKS } from "../../src/site/llms-survey.ts";
import { allParts, ORIGIN, surveySite } from "./surveyed-site.js";

const PAGES = {
  "/": { title: "Home", markdown: "# Home\n\nWelcome.", description: "Tea since 1990." },
  "/docs/": { title: "Manual", markdown: "Start here." },
  "/docs/a(1).html": { title: "Brewing", markdown: "# Brewing\n\nBoil.", description: "How to brew." },
};
const fullTextOf = async ({ snapshot }) => Buffer.from(await snapshot.read("content/llms-full.txt"));

describe("llms.txt", () => {
  it("has the spec's parts, links to Markdown twins and names the MCP endpoint", async () => {
    const { snapshot } = await surveySite(content, PAGES, { title: "Tea", description: "A tea shop." });
    expect(await llmsText(snapshot, { origin: ORIGIN, base: "/", mcpEndpoint: `${ORIGIN}/.webmcp/mcp` })).toBe(`# Tea

> A tea shop.

Each link leads to a page as Markdown. The site's text in one file is at [llms-full.txt](${ORIGIN}/llms-full.txt).

MCP clients can use this site's tools at ${ORIGIN}/.webmcp/mcp (Streamable HTTP, no sign-in).

## Pages

- [Home](${ORIGIN}/index.html.md): Tea since 1990.

## Manual

- [Manual](${ORIGIN}/docs/index.html.md)
- [Brewing](${ORIGIN}/docs/a%281%29.html.md): How to brew.
`);
  });

  it("links only to what the read tool can read", async () => {
    const { call } = await surveySite(content, PAGES);
    const links = [...(await call("read_llms_txt")).text.matchAll(/^- \[(.*)\]\((.*?)\)/gm)];
    expect(links).toHaveLength(3);
    for (const [, title, path] of links) expect((await call("read_markdown_page", { path })).title).toBe(title);
  });

  it("stays short on a big site, and keeps the pages that others link to", async () => {
    const page = (i) => [`/s${i % 40}/p${i}`, { markdown: "[see](/s1/p4001#x)", description: "The same everywhere." }];
    const { snapshot } = await surveySite(content, Object.fromEntries(Array.from({ length: 5001 }, (_, i) => page(i))));
    const text = await llmsText(snapshot, { origin: ORIGIN, base: "/" });
    expect(text.match(/^- /gm)).toHaveLength(MAX_LLMS_LINKS);
    expect(text).toContain("/s1/p4001.md");
    expect(text).toMatch(/^\d+ of 125 pages\.$/m);
    expect(text).not.toContain("The same everywhere");
  });

  it("keeps any site text as text", async () => {
    const piece = fc.constantFrom(..."[]()<>*_`#\\!&~-+.1 a\n".split(""), "\n## ", "&amp;", "<b>", "](//x)");
    const anyText = fc.array(piece, { maxLength: 12 }).map((pieces) => `${pieces.join("")}z`);
    const property = fc.asyncProperty(anyText, async (text) => {
      const site = { title: text, description: text };
      const { snapshot } = await surveySite(content, { "/": site }, site);
      const blocks = new MarkdownIt({ html: true }).parse(await llmsText(snapshot, { origin: ORIGIN, base: "/" }), {});
      const lines = blocks
        .filter(({ type }) => type === "inline")
        .map(({ children }) =>
          children.map((child) => (child.type === "text" ? child.content : `{${child.type}}`)).join(""),
        );
      const line = text.replace(/\s+/g, " ").trim();
      expect(lines).toEqual([line, line, expect.any(String), "Pages", `{link_open}${line}{link_close}: ${line}`]);
    });
    await fc.assert(property, { seed: 4, numRuns: 200 });
  });

  const answering =
    (body, type, status = 200) =>
    async () =>
      new Response(body, { status, headers: { "content-type": type } });
  const own = `# Own\n\n${"A line of the site's own file.\n".repeat(400)}`;

  it.each([
    ["as it is", answering(own, "text/plain")],
    ["with a BOM and CRLF", answering(`\ufeff${own.replaceAll("\n", "\r\n")}`, "text/markdown; charset=UTF-8")],
    ["in UTF-16", answering(Buffer.from(own, "utf16le"), 'text/plain; charset="utf-16le"')],
    [
      "behind a redirect",
      (path) => (path === "/llms.txt" ? Response.redirect(`${ORIGIN}/en/llms.txt`) : answering(own, "text/plain")()),
    ],
  ])("gives way to the site's own, %s", async (_, fetch) => {
    const { call } = await surveySite(content, PAGES, { fetch });
    const parts = await allParts((more) => call("read_llms_txt", more));
    expect(parts.map(({ text }) => text).join("")).toBe(own);
  });

  it.each([
    ["a home page answered with 200", answering("<p>Hi", "text/html")],
    ["HTML sent as text", answering("<!DOCTYPE html><p>Hi", "text/plain")],
    ["an empty file", answering("\n", "text/plain")],
    ["an error", answering("Not found", "text/plain", 404)],
    ["a redirect loop", async () => Response.redirect(`${ORIGIN}/llms.txt`)],
    ["a failed request", () => Promise.reject(new Error("reset"))],
  ])("does not take %s for the site's own", async (_, fetch) => {
    const { call } = await surveySite(content, PAGES, { fetch });
    expect((await call("read_llms_txt")).text).toMatch(/^# Example\n/);
  });
});

describe("llms-full.txt", () => {
  it("holds every page under its title and address", async () => {
    const text = `${await fullTextOf(await surveySite(content, PAGES))}`;
    expect(text.split("\n\n---\n\n")).toEqual([
      "# Example",
      "Source: /\n\n# Home\n\nWelcome.",
      "Source: /docs/\n\n# Manual\n\nStart here.",
      "Source: /docs/a(1).html\n\n# Brewing\n\nBoil.\n",
    ]);
  });

  it("stops at its limit in bytes, drops the deepest pages and says so", async () => {
    const big = { markdown: "語".repeat(3_000_000) };
    const bytes = await fullTextOf(await surveySite(content, { "/a/deep": big, "/b": big, "/c": big }));
    expect(bytes.length).toBeLessThanOrEqual(MAX_FULL_TEXT_BYTES);
    expect(`${bytes.subarray(0, 300)}`).toContain("1 of the site's 3 pages are left out");
    expect(`${bytes}`.match(/^Source: .*/gm)).toEqual(["Source: /b", "Source: /c"]);
  });
});
