import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { articleOf } from "../../src/packs/content/article.ts";
import { excerptOf } from "../../src/packs/content/excerpt.ts";
import { content } from "../../src/packs/content/pack.ts";
import { markdownDocument } from "../../src/site/text-document.ts";
import { allParts, html, ORIGIN, surveySite } from "./surveyed-site.js";

const chapters = Array.from(
  { length: 12 },
  (_, i) => `<h2 id="c${i}">Chapter ${i}</h2><p>${`Sentence ${i}. `.repeat(40)}</p>
    ${[0, 1, 2].map((j) => `<h3 id="c${i}-${j}">Part ${i}.${j}</h3><p>${"More words. ".repeat(i === 5 ? 300 : 5)}</p>`).join("")}`,
);

describe("read_markdown_page, from the snapshot", async () => {
  const { call, documents } = await surveySite(content, {
    "/guide.html": html(`<h1>Guide</h1><p>Intro.</p><h2 id="install">Install it</h2><p>Run setup.</p>
      <h3 id="linux">On Linux</h3><p>Use apt.</p><h2 id="使用">使用方法</h2><p>请先登录。</p>`),
    "/long": html(`<h1>Long</h1>${chapters.join("")}`),
    "/help/unsubscribe": html("<h1>How to unsubscribe</h1><p>Use the link.</p>"),
  });
  const read = (input, context) => call("read_markdown_page", input, context);

  it("gives a short page whole, with no outline", async () => {
    const { markdown } = documents.find(({ path }) => path === "/guide.html");
    expect(await read({ path: "/guide.html" })).toEqual({ url: `${ORIGIN}/guide.html`, title: "Guide", markdown });
  });

  it.each([
    { path: `${ORIGIN}/guide.html#install` },
    { path: "guide.html", section: "install" },
    { path: "/guide.html", section: "#install Install it" },
    { path: "/guide.html#linux", section: "INSTALL IT" },
    { path: "/guide.html.md#install" },
  ])("gives one section with its subsections for %j", async (input) => {
    const { url, section, markdown } = await read(input);
    expect([url, section]).toEqual([`${ORIGIN}/guide.html#install`, "Install it"]);
    expect(markdown).toMatch(/^## Install it[\s\S]*Use apt\.$/);
  });

  it("reads a section whose anchor is not ASCII, also by the url it returned", async () => {
    const first = await read({ path: "/guide.html#使用" });
    expect(first.markdown).toMatch(/^## 使用方法[\s\S]*请先登录。$/);
    expect(await read({ path: first.url })).toEqual(first);
  });

  it.each(["#", "#top", "#:~:text=apt"])("takes %s for the whole page", async (fragment) => {
    expect((await read({ path: `/guide.html${fragment}` })).markdown).toContain("Intro.");
  });

  it("lists what exists when a section does not", async () => {
    const { error } = await read({ path: "/guide.html#nope" });
    expect(error.code).toBe("not_found");
    expect(error.message).toMatch(/#install Install it; #linux On Linux; #使用 使用方法$/);
  });

  it("gives a long page in parts that join to the whole, the first with an outline whose lines can be read", async () => {
    const parts = await allParts((more) => read({ path: "/long", ...more }));
    expect(parts.map(({ markdown }) => markdown).join("")).toBe(documents.at(-1).markdown);
    expect(parts.filter(({ outline }) => outline)).toEqual([parts[0]]);
    expect(parts[0].outline).toContain("#c11 Chapter 11");
    for (const section of parts[0].outline) expect((await read({ path: "/long", section })).error).toBeUndefined();
  });

  it("pages a long section within its bounds", async () => {
    const parts = await allParts((more) => read({ path: "/long#c5", ...more }));
    expect(parts[0].outline).toEqual(["#c5-0 Part 5.0", "#c5-1 Part 5.1", "#c5-2 Part 5.2"]);
    const text = parts.map(({ markdown }) => markdown).join("");
    expect(text.match(/More words/g)).toHaveLength(900);
    expect(text).not.toContain("Chapter 6");
  });

  it("says how many lines an outline leaves out", async () => {
    const { outline } = await read({ path: "/long" }, { maxChars: 250 });
    expect(outline.at(-1)).toBe(`and ${13 - (outline.length - 1)} more`);
  });

  it.each([
    ["/nope", "not_found", /list_site_pages/],
    ["https://other.example/guide.html", "not_allowed", /Only pages of/],
    ["//other.example/guide.html", "not_allowed", /Only pages of/],
    ["/cart?add-to-cart=7", "not_allowed", /may change something/],
    ["/long", "not_allowed", /closed this path/],
    ["/long.md", "not_allowed", /closed this path/],
  ])("refuses %s", async (path, code, message) => {
    const { error } = await read({ path }, { exclude: ["/long"] });
    expect(error).toEqual({ code, message: expect.stringMatching(message) });
  });

  it("refuses a cursor from other text, and reads an indexed page that looks like an action", async () => {
    expect((await read({ path: "/long", cursor: "100-abc" })).error.code).toBe("invalid_input");
    expect((await read({ path: "/help/unsubscribe" })).title).toBe("How to unsubscribe");
  });
});

const documentOf = (markdown) => markdownDocument(markdown, new URL(`${ORIGIN}/a.md`));
const fitsIn = (maxChars) => (part) => expect(JSON.stringify(part).length).toBeLessThanOrEqual(maxChars);

describe("any text", () => {
  const piece = fc.constantFrom("\n\n## Head\n\n", "word ", '"\\', "😀", "語。", "\n", "\u0001", "x".repeat(300));
  const text = fc.array(piece, { maxLength: 200, size: "max" }).map((pieces) => pieces.join(""));
  const size = fc.integer({ min: 500, max: 3000 });

  it("is read in parts that fit, are well formed and lose nothing", async () => {
    const property = fc.asyncProperty(text, size, async (markdown, maxChars) => {
      const parts = await allParts((more) => excerptOf(documentOf(markdown), more, { origin: ORIGIN, maxChars }));
      parts.forEach(fitsIn(maxChars));
      expect(parts.every((part) => part.markdown.isWellFormed())).toBe(true);
      expect(parts.map((part) => part.markdown).join("")).toBe(markdown.trimEnd());
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it("comes back exactly as an article's code block, however many parts it takes", async () => {
    const property = fc.asyncProperty(text, size, async (code, maxChars) => {
      const page = documentOf(`# A\n\nBefore.\n\n\`\`\`js\n${code}\n\`\`\`\n\nAfter.`);
      const parts = await allParts(({ cursor }) => articleOf(page, cursor, { origin: ORIGIN, maxChars }));
      parts.forEach(fitsIn(maxChars));
      expect(parts.flatMap(({ codeBlocks }) => codeBlocks.map((block) => block.code)).join("")).toBe(code);
      expect(parts.map((part) => part.text).join("")).toBe("A\n\nBefore.\n\n[code block 1]\n\nAfter.");
    });
    await fc.assert(property, { seed: 3, numRuns: 100 });
  });
});

it("finds an article's code inside lists and quotes, and a Markdown file's sections outside its code", () => {
  const page = documentOf(
    "# T\n\n- item\n\n  ```sh\n  a\n    b\n  ```\n\n## Use\n\n> ````\n> ```\n> ````\n\n```\n# no\n```\n\n## Use",
  );
  const { toc, codeBlocks } = articleOf(page, undefined, { origin: ORIGIN, maxChars: 6000 });
  expect(toc.map(({ anchor }) => anchor)).toEqual(["use", "use-1"]);
  expect(codeBlocks).toEqual([
    { index: 1, language: "sh", code: "a\n  b" },
    { index: 2, code: "```" },
    { index: 3, code: "# no" },
  ]);
});
