import { expect, test } from "vitest";
import { estimateTokens, renderMarkdownDocument } from "../../src/text/markdown-document.ts";
import { markdownToPlainText } from "../../src/text/plain-text.ts";
import { markdownOf } from "./convert.js";

const page = { path: "/", title: "", markdown: "Text", sections: [], jsonLd: [] };

test("front matter, content, then JSON-LD", () => {
  expect(
    renderMarkdownDocument({ ...page, title: "Pots", image: "https://example.test/a.png", jsonLd: ["{}", "[]"] }),
  ).toBe("---\ntitle: Pots\nimage: https://example.test/a.png\n---\n\nText\n\n```json\n{}\n[]\n```\n");
  expect(renderMarkdownDocument(page)).toBe("Text\n");
});

test.each([
  ["a: b", '"a: b"'],
  ["a #b", '"a #b"'],
  ["No", '"No"'],
  ["2024", '"2024"'],
  ['"a"\n---\u2028', '"\\"a\\"\\n---\\u2028"'],
])("the title %j stays one string in YAML", (title, yaml) => {
  expect(renderMarkdownDocument({ ...page, title })).toBe(`---\ntitle: ${yaml}\n---\n\nText\n`);
});

test("a CJK character counts for more tokens than a Latin one", () => {
  expect(estimateTokens(Buffer.from("a".repeat(400)))).toBe(100);
  expect(estimateTokens(Buffer.from("語".repeat(120)))).toBe(100);
});

test("plain text has the words and the code, and no markup", () => {
  const markdown =
    markdownOf(`<h2 id="a">Use <code>**kw</code></h2><blockquote><ol><li><b>Run</b> <a href="/a_(b)"><img alt="it" src="/i.png"> [now]</a>
    <pre># a *b*\n- c</pre></ol></blockquote><table><tr><th>x|y<th><p>1<p>2</table><dl><dt>T<dd>$5 or <b>$6</b> <span class="math">\\(a*b\\)</span></dl>`);
  expect(markdownToPlainText(markdown).split(/\n+/)).toEqual([
    "Use **kw",
    "Run it [now]",
    "# a *b*",
    "- c",
    "x|y 1 2",
    "T",
    "$5 or $6 $a*b$",
  ]);
});
