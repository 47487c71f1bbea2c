import { expect, test } from "vitest";
import { parseHtmlText } from "../../src/text/html.ts";
import { draftFingerprint, draftPage, draftTextLength, finishPage } from "../../src/text/page.ts";
import { learnTemplate } from "../../src/text/template.ts";
import { PROSE } from "./convert.js";

const draftOf = (html, path) => draftPage(parseHtmlText(html), new URL(path, "https://example.test"));
const numbers = (count) => Array.from({ length: count }, (_, n) => n);
function convertSite(pages) {
  const drafts = pages.map((html, n) => draftOf(html, `/${n}`));
  const template = JSON.parse(JSON.stringify(learnTemplate(drafts)));
  return drafts.map((draft) => finishPage(draft, template));
}

/** Nothing in this markup says which part is which. */
const plainPage = (n, notice = `Visit our studio. ${PROSE}`) => `<title>Potter: Pot ${n}</title>
  <div class="a"><h1>Potter</h1>Since 1950</div>
  <div class="b"><h2 id="p">Pot ${n}</h2><p>Text ${n}, which says what sets this pot apart from all the others.</p><h3>Care</h3><p>Care ${n}.</p></div>
  <div class="c"><a href="/${n + 1}">Pot ${n + 1}</a></div><div class="d">${notice}</div>`;

test("what repeats around the content is taken out, and the sections follow", () => {
  const [page] = convertSite(numbers(3).map((n) => plainPage(n)));
  expect(page.markdown).toBe(
    "## Pot 0 {#p}\n\nText 0, which says what sets this pot apart from all the others.\n\n### Care\n\nCare 0.",
  );
  expect(page.title).toBe("Pot 0");
  expect(page.sections.map(({ start, end }) => page.markdown.slice(start, end))).toEqual([
    page.markdown,
    "### Care\n\nCare 0.",
  ]);
});

test("each language has its own template", () => {
  const languages = ["en", "fr", "ja", "ar", "de", "tr"];
  const pages = languages.flatMap((lang, index) =>
    numbers(3).map((n) => `<html lang="${lang}">${plainPage(index * 3 + n, `${lang} ${PROSE}`)}`),
  );
  for (const { markdown } of convertSite(pages)) expect(markdown).not.toContain(PROSE);
});

test("two pages, or copies of one, teach nothing", () => {
  expect(convertSite([0, 1].map((n) => plainPage(n)))[0].markdown).toContain(PROSE);
  expect(convertSite([0, 0, 0, 0].map((n) => plainPage(n)))[0].markdown).toContain(PROSE);
});

test("a post keeps the text that its archives repeat", () => {
  const post = (title) => `<article>${title}<div class="body"><p>${PROSE}</p></div></article>`;
  const archives = numbers(6).map(
    (n) => `<h1>Archive ${n}</h1><p>Posts of kind ${n}.</p>${post('<h2><a href="/0">Firing</a></h2>')}`,
  );
  const [page] = convertSite([`${post("<h1>Firing</h1>")}<p>Filed under kilns.</p>`, ...archives]);
  expect(page.markdown).toContain(PROSE);
});

test("products keep the values and labels they share", () => {
  const product = (n) =>
    `<h1>Pot ${n}</h1><p class="price">$20</p><p class="stock">In stock</p><h2>Details</h2><p>Details of pot ${n}.</p><pre>pot --fire</pre>`;
  const [page] = convertSite(numbers(5).map(product));
  expect(page.markdown).toBe("# Pot 0\n\n$20\n\nIn stock\n\n## Details\n\nDetails of pot 0.\n\n```\npot --fire\n```");
});

test("text in the template stays where it is the content", () => {
  const pages = [
    ...numbers(4).map((n) => plainPage(n)),
    `<div class="b"><h2>Visit</h2><p>Visit our studio. ${PROSE}</p></div>`,
  ];
  expect(convertSite(pages).at(-1).markdown).toContain(PROSE);
});

test("a box that is plainly chrome on most pages is chrome on the rest", () => {
  const page = (n, box) => `<h1>Pot ${n}</h1><p>${PROSE} ${n}</p><div id="quick">${box}</div><p>End ${n}.</p>`;
  const contents = '<ul><li><a href="#a">One</a><li><a href="#b">Two</a><li><a href="#c">Three</a></ul>';
  const pages = convertSite([...numbers(4).map((n) => page(n, contents)), page(4, "No sections here.")]);
  expect(pages.at(-1).markdown).toBe(`# Pot 4\n\n${PROSE} 4\n\nEnd 4.`);
});

test("the template is small and does not depend on the order of pages", () => {
  const filler = numbers(2000)
    .map((n) => `<p>${PROSE} ${n}</p>`)
    .join("");
  const drafts = numbers(4).map((n) => draftOf(plainPage(n) + filler, `/${n}`));
  expect(learnTemplate(drafts.toReversed())).toEqual(learnTemplate(drafts));
  expect(JSON.stringify(learnTemplate(drafts)).length).toBeLessThan(6000);
});

test("fingerprints ignore where a page is and where it links, but not its words or pictures", () => {
  const print = (html, path = "/en/") => draftFingerprint(draftOf(html, path));
  expect(print('<p>a <a href="b">b</a>')).toBe(print('<p>a <a href="c">b</a>', "/fr/"));
  expect(print("<p>a<p>b")).not.toBe(print("<p>b<p>a"));
  expect(print('<img src="1.jpg">')).not.toBe(print('<img src="2.jpg">'));
});

test("an app's empty shell has no text", () => {
  expect(
    draftTextLength(draftOf('<title>App</title><noscript>Turn on JavaScript.</noscript><div id="root"></div>', "/")),
  ).toBe(0);
  expect(draftTextLength(draftOf("<p><b>four</b></p>", "/"))).toBe(4);
});

test("each manual of a site may have its own name in front of its titles", () => {
  const drafts = ["Potter's Reference", "Potter's Guide"].flatMap((name, manual) =>
    Array.from({ length: 8 }, (_, n) =>
      draftOf(
        `<title>${name} (2.1) - Pot ${manual}${n}</title><h1>${name}</h1><p>${n} ${PROSE}</p>`,
        `/${manual}/${n}`,
      ),
    ),
  );
  const template = learnTemplate(drafts);
  expect([drafts[1], drafts[10]].map((draft) => finishPage(draft, template).title)).toEqual(["Pot 01", "Pot 12"]);
});
