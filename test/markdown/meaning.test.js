import { expect, test } from "vitest";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage, draftPage, finishPage } from "../../src/text/page.ts";
import { markdownToPlainText } from "../../src/text/plain-text.ts";
import { learnTemplate } from "../../src/text/template.ts";
import { MEANINGS, PROSE } from "./meanings.js";

const url = new URL("https://example.com/page");
const markdownOf = (body) => convertPage(parseHtmlText(`<!doctype html><html><body>${body}`), url).markdown;

const KEPT = {
  "an iframe that closes itself in noscript": `<noscript><iframe src="/c" /></noscript><main>${PROSE}</main>`,
  "a page that a script shows": `<div id="app" style="visibility:hidden"><main>${PROSE}</main></div>`,
  "a stray CDATA": `<![CDATA[ <div></div><main>${PROSE}</main>`,
  "a teaser that is a main": `<h1>Kilns</h1><p>${PROSE}</p><main><a href="/next">Next story</a></main>`,
  "text just before a short main": `<p>${PROSE}</p><main>Thanks for reading.</main>`,
  "replies to a short question": `<main><article><h1>Why cracks?</h1><p>My bowls crack.</p></article><div id="comments"><div class="comment"><p>${PROSE}</p></div></div></main>`,
  "a declarative shadow root": `<main><x-card><template shadowrootmode="open"><p>${PROSE}</p></template></x-card></main>`,
  "an accordion whose item is a tab": `<main><div role="tablist"><div role="tab"><h2>Q</h2><div role="tabpanel"><p>${PROSE}</p></div></div></div></main>`,
};

test.for(Object.entries(KEPT))("the text is kept with %s", ([, body]) => {
  expect(markdownOf(body)).toContain(PROSE);
});

const card = (i) => `<li><a href="/p/${i}">Stoneware bowl ${i}</a> <span>$${i + 10}.00</span></li>`;
const GRID = `<ul>${[0, 1, 2, 3, 4, 5].map(card).join("")}</ul>`;

test.for([
  `<main>${GRID}<h1>Bowls</h1><p>${PROSE}</p></main>`,
  `<main><h1>Bowls</h1><div class="widget-area">${GRID}</div></main>`,
])("a grid of products is kept with its prices: %#", (body) => {
  expect(markdownOf(body)).toMatch(/bowl 0.*\$10\.00.*bowl 5.*\$15\.00/s);
});

const teaser = (i) => `<div class="teaser"><h3><a href="/s/${i}">CLUTTER story ${i} that many have read</a></h3></div>`;
const comment = (i) =>
  `<div class="comment"><b>Reader ${i}</b><p>CLUTTER Thanks, I liked this.</p><a href="#r">Reply</a></div>`;

test.for([
  `<section><h2>Most read</h2>${[1, 2, 3, 4, 5].map(teaser).join("")}</section>`,
  `<div id="comments"><h2>3 comments</h2>${[1, 2, 3].map(comment).join("")}</div>`,
  '<ul><li class="notice--cookie">CLUTTER We use cookies to improve this site. <a href="/privacy">Learn more</a></li></ul>',
])("what follows an article is dropped: %#", (clutter) => {
  const markdown = markdownOf(`<main><div><h1>Kilns</h1><p>${PROSE}</p></div>${clutter}</main>`);
  expect([markdown.includes(PROSE), markdown.includes("CLUTTER")]).toEqual([true, false]);
});

test.for(Object.entries(MEANINGS))("%s keeps its meaning", ([, [body, wanted]]) => {
  expect(markdownOf(`<main>${body}</main>`)).toBe(wanted);
});

test("an old price is told apart in plain text", () => {
  expect(markdownToPlainText(markdownOf("<p><del>$45</del> <ins>$35</ins></p>"))).toBe("~~$45~~ $35");
});

test("a streamed page is its final form, and a streamed not-found page is not found", () => {
  const shell = '<main><!--$?--><template id="B:0"></template><p>Loading…</p><!--/$--></main>';
  expect(markdownOf(`${shell}<div hidden id="S:0"><h1>Kilns</h1><p>Hot.</p></div>`)).toBe("# Kilns\n\nHot.");
  expect(() => markdownOf(`${shell}<script>$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")</script>`)).toThrow("no page at");
});

test("one og:title on every page names none of them", () => {
  const drafts = ["Clay", "Glaze", "Kiln", "Wheel"].map((name) =>
    draftPage(
      parseHtmlText(
        `<meta property="og:title" content="Pottery school"><title>${name}</title><main><h2>On ${name}</h2><p>${name}.</p></main>`,
      ),
      new URL(name, url),
    ),
  );
  const template = learnTemplate(drafts);
  expect(drafts.map((draft) => finishPage(draft, template).title)).toEqual(["Clay", "Glaze", "Kiln", "Wheel"]);
});
