import { textContent } from "domutils";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage } from "../../src/text/page.ts";
import { markdownToPlainText } from "../../src/text/plain-text.ts";

import { markdownOf, PAGE_URL, render, tokensOf } from "./convert.js";

const RUNS = { seed: 3, numRuns: 1500 };
const pieces = [..."ab語：é*_`~[]()<>&#!|\\-+=:.1 ", "\n", "amp;", "```", "😀"];
const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
const escapeHtml = (source) => source.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const wrapped = (tags, inner) =>
  fc
    .tuple(fc.constantFrom(...tags), fc.array(inner, { maxLength: 3 }))
    .map(([tag, parts]) => `<${tag}>${parts.join("")}</${tag.split(/[ >]/)[0]}>`);
const { inline, block } = fc.letrec((tie) => ({
  inline: fc.oneof(
    { maxDepth: 3 },
    text.map(escapeHtml),
    fc.constant("<br>"),
    wrapped(["b", "i", "del", "code", 'a href="/x"'], tie("inline")),
  ),
  block: fc.oneof(
    { maxDepth: 3 },
    wrapped(["p", "h2", "pre", "dl><dt", "table><tr><th>a<th>b<tr><td"], tie("inline")),
    wrapped(["ul><li", "ol><li", "blockquote", "dl><dd"], tie("block")),
  ),
}));
const solid = (source) => source.replace(/\s/g, "");
const textOf = (html) => solid(textContent(parseHtmlText(html)));
const page = fc
  .array(block, { maxLength: 3 })
  .map((blocks) => blocks.join(""))
  // Struck-out code becomes a diff.
  .filter((html) => !/<dt.*<dd|<pre.*<del/s.test(html));

test("text stays text: a CommonMark reader gets back every character and no other", () => {
  fc.assert(
    fc.property(
      fc.oneof(
        page,
        fc.array(inline).map((parts) => parts.join("")),
      ),
      (html) => {
        expect(textOf(render(markdownOf(html)))).toBe(textOf(html));
      },
    ),
    RUNS,
  );
});

test("plain text gets back the same characters, but for the marks of what is struck out", () => {
  fc.assert(
    fc.property(page, (html) => {
      fc.pre(!html.includes("<del"));
      expect(solid(markdownToPlainText(markdownOf(html)))).toBe(textOf(html));
    }),
    RUNS,
  );
});

test("code is exact at any depth", () => {
  const code = fc.string({ unit: fc.constantFrom(...pieces, "\t") }).map((middle) => `a${middle}b`);
  fc.assert(
    fc.property(code, fc.array(fc.constantFrom("<ul><li>", "<ol><li>", "<blockquote>")), (source, outer) => {
      const fences = tokensOf(markdownOf(`${outer.join("")}<pre>${escapeHtml(source)}</pre>`)).filter(
        ({ type }) => type === "fence",
      );
      expect(fences.map(({ content }) => content)).toEqual([`${source}\n`]);
    }),
    RUNS,
  );
});

test("any soup of tags converts, leaves the tree alone, and has sound sections", () => {
  const tags = "h1 h2 p li ol dl dt dd table tr td th pre code a main nav details summary math svg".split(" ");
  const token = fc.oneof(
    text,
    fc.constantFrom(...tags).chain((tag) => fc.constantFrom(`<${tag}>`, `</${tag}>`, `<${tag} id="${tag}">`)),
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 40, size: "max" }), (tokens) => {
      const root = parseHtmlText(tokens.join(""));
      const { markdown, sections } = convertPage(root, PAGE_URL);
      expect(root).toEqual(parseHtmlText(tokens.join("")));
      expect(new Set(sections.map(({ anchor }) => anchor)).size).toBe(sections.length);
      for (const { start, end } of sections) {
        expect(start < end && end <= markdown.length && (start === 0 || markdown[start - 1] === "\n")).toBe(true);
      }
    }),
    { ...RUNS, numRuns: 500 },
  );
});
