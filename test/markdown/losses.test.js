import { describe, expect, test } from "vitest";
import { parseHtmlText } from "../../src/text/html.ts";
import { draftPage, finishPage } from "../../src/text/page.ts";
import { learnTemplate } from "../../src/text/template.ts";
import { markdownOf, PROSE, pageOf } from "./convert.js";

describe("a folded callout", () => {
  const folded = (attributes) =>
    markdownOf(`<details ${attributes}><summary>Before you prune</summary><p>It is for good.</p></details>`);

  test.each([
    ['class="danger"', "Danger"],
    ['class="warning" open', "Warning"],
    ['class="bug inline end"', "Bug"],
    ['class="callout" data-callout="caution"', "Caution"],
    ['class="admonition admonition-tip"', "Tip"],
  ])("keeps its kind: %s", (attributes, kind) => {
    expect(folded(attributes)).toBe(`> **${kind}: Before you prune**\n>\n> It is for good.`);
  });

  test.each(["", 'class="product-note"', 'class="alert alert--info"', 'class="details custom-block"'])(
    "is not made of any other details: %s",
    (attributes) => expect(folded(attributes)).toBe("**Before you prune**\n\nIt is for good."),
  );

  test("can still be linked to", () => {
    expect(folded('class="danger" id="prune"')).toContain("{#prune}");
  });
});

test.each([
  ["Pygments", '<span class="gd">-keep 3</span>\n<span class="gi">+keep 7</span>', "diff"],
  ["highlight.js", '<span class="hljs-addition">+keep 7</span>', "diff"],
  ["Prism", '<span class="token deleted-sign deleted">-keep 3</span>', "diff"],
  ["a hunk's header", "@@ -1 +1 @@\n-keep 3\n+keep 7", "diff"],
  ["no sign of one", "- milk\n+ eggs", ""],
])("a diff that names no language: %s", (_, code, language) => {
  const text = code.replace(/<.*?>/g, "");
  expect(markdownOf(`<div class="highlight"><pre><code>${code}</code></pre></div>`)).toBe(
    `\`\`\`${language}\n${text}\n\`\`\``,
  );
});

describe("a heading in two parts", () => {
  const span = (classes, text) => `<span class="${classes}">${text}</span>`;

  test("VitePress's hero gives the site's name as the title, and its text below", () => {
    const hero = `<title>Kiln</title><h1>${span("name clip", "Kiln")}${span("text", "Fast backups")}</h1><p>${PROSE}</p>`;
    const others = ["Guide", "Config", "API"].map((name) => `<title>${name} | Kiln</title><h1>${name}</h1>`);
    const drafts = [hero, ...others].map((html, i) => draftPage(parseHtmlText(html), new URL(`https://a.test/${i}`)));
    expect(finishPage(drafts[0], learnTemplate(drafts))).toMatchObject({
      title: "Kiln",
      markdown: `# Kiln\n\nFast backups\n\n${PROSE}`,
    });
  });

  test.each([
    [`Kiln${span("hero__subtitle", "Fast backups")}`, "Kiln"],
    [span("block", "Backups that") + span("block accent", "just work"), "Backups that just work"],
    [span("dark", "Git") + span("light", "Hub"), "GitHub"],
    [span("initial", "T") + span("rest", "he old kiln"), "The old kiln"],
    [span("number", "2. ") + span("text", "Set up"), "2. Set up"],
  ])("%s", (parts, title) => expect(pageOf(`<main><h1>${parts}</h1></main>`).sections[0].title).toBe(title));
});

test.each([
  ["/issues.atom?key=0a1b2c&sort=id", "/issues.atom?sort=id"],
  ["/activity?format=atom&key=0a1b2c", "/activity?format=atom"],
  ["/merge_requests?feed_token=0a1b2c#top", "/merge_requests#top"],
  ["/export?API-Key=0a1b2c", "/export"],
  ["/browse?key=SHOP-12", "/browse?key=SHOP-12"],
])("a link loses only a key to the account: %s", (href, kept) => {
  expect(markdownOf(`<p>Follow <a href="${href}">the list</a>.</p>`)).toBe(`Follow [the list](${kept}).`);
});
