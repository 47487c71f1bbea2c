import { describe, expect, test } from "vitest";
import { PROSE, pageOf } from "./convert.js";

const links = (count = 3) =>
  `<ul>${Array.from({ length: count }, (_, n) => `<li><a href="/n${n}">CHROME ${n}</a>`).join("")}</ul>`;

/** Each page marks what must stay with KEEP and a number, and what must go with CHROME. */
const PAGES = {
  "a section, a closed details and a price list": `<nav>${links()}</nav><main><section id="feedback-loops">KEEP1</section>
    <details><summary>KEEP2</summary>KEEP3</details><ul><li>KEEP4 $5<li>KEEP5 $9</ul></main>`,
  "documentation with its navigation inside main": `<a class="skip-link" href="#c">CHROME</a><main><div class="md-sidebar"><nav>${links(40)}</nav></div>
    <article><ul class="breadcrumbs"><li><a href="/">CHROME</a><li>CHROME here</ul><h1>KEEP1</h1><aside class="note">KEEP2</aside>
    <div class="toc"><p>CHROME</p><a href="#a">CHROME first part</a> <a href="#b">CHROME second part</a></div><h2 id="a">KEEP3</h2><p>${PROSE}</p>
    <footer><a class="theme-edit-this-page" href="/edit">CHROME</a></footer></article><div class="pagination-nav">${links(2)}</div></main>`,
  "a wiki": `<div id="mw-navigation">${links()}</div><div id="content" role="main"><h1>KEEP1</h1><table class="infobox"><tr><th>KEEP2<td>KEEP3</table>
    <h2>KEEP4<span class="mw-editsection">[<a href="/e">CHROME</a>]</span></h2><p>${PROSE}</p><div class="navbox">${links()}</div>
    <div class="printfooter">CHROME retrieved from <a href="/p">https://example.test/wiki/CHROME_page</a></div></div>`,
  "a news story": `<header><h1><a href="/">CHROME</a></h1></header><div class="cookie-banner">CHROME We use cookies.</div>
    <div class="layout has-sidebar"><article><header><h1>KEEP1</h1><p>KEEP2</p></header><div class="share-buttons">${links()}</div><p>${PROSE}</p>
    <div class="ad-slot">CHROME</div><figure><figcaption>KEEP3</figcaption></figure><p>${PROSE}</p><h2>CHROME</h2><div class="related-links">${links()}</div></article>
    <section id="comments"><article>CHROME ${PROSE}</article></section><aside>CHROME about us</aside></div><footer>CHROME</footer>`,
  "a product": `<div class="topbar">CHROME</div><main><h1>KEEP1</h1><form method="post" action="/cart/add"><p>KEEP2 $20</p>
    <select><option value="">CHROME<option>KEEP3<option>KEEP4</select><input name="quantity"><button>CHROME</button></form>
    <div class="cookie-recipe">KEEP5</div><form><label>CHROME <input type="email"></label></form></main>`,
  "a grid of products": `<main><h1>KEEP1</h1><ul class="products"><li class="product tag-social"><a href="/a">KEEP2</a><li><a href="/b">KEEP3</a></ul>
    <div><div class="header">KEEP4</div><footer>KEEP5 $5</footer></div><div><div class="header">KEEP6</div><footer>KEEP7 $9</footer></div></main>`,
  "a restaurant's menu": `<div id="menu">${links()}</div><h1>KEEP1</h1><div class="menu"><div class="menu-item">KEEP2 $4</div></div><div id="footer">CHROME</div>`,
  "a forum thread": `<div id="header">${links()}</div><h1>KEEP1</h1><div id="comments"><div class="comment">KEEP2</div><div class="comment">KEEP3</div></div>
    <form><textarea></textarea>CHROME</form>`,
  "a forum served in noscript":
    "<noscript>CHROME Turn on JavaScript.</noscript><noscript><div role=main><h1>KEEP1</h1>KEEP2</div></noscript>",
  "a title in a band above main": `<header>${links()}</header><section class="hero"><h1>KEEP1</h1><p>KEEP2</p></section><main><p>KEEP3</p></main>`,
  "a site name as the only h1": `<title>Glazes | CHROME</title><header><h1>CHROME</h1><nav>${links()}</nav></header><main><h2>KEEP1</h2>KEEP2</main>`,
  "a page builder's widgets": `<div class="content-sidebar-wrap"><div class="builder-widget"><a href="tel:1">KEEP1</a></div><div class="widget">${links()}</div></div>`,
  "a page in one form": `<form><input name="q"><div class="nav">${links()}</div><h1>KEEP1</h1><p>KEEP2</p></form>`,
  "a page laid out with a table": `<table><tr><td class="sidebar">${links()}<td><h1>KEEP1</h1><p>KEEP2 ${PROSE}</table><p>© 2004 CHROME`,
  "a streamed React page":
    '<nav>CHROME</nav><main><template id="B:0"></template></main><div hidden id="S:0"><h1>KEEP1</h1>KEEP2</div>',
  "a site map": `<main><h1>KEEP1</h1><nav>${links(6).replaceAll("CHROME ", "KEEP")}</nav></main>`,
  "a language switch": `<h1>KEEP1</h1><p>CHROME: <a hreflang="fr" href="/fr/">fr</a> <a hreflang="ja" href="/ja/">ja</a></p><p>KEEP2</p>`,
  "sections named like chrome": `<h1>KEEP1</h1><section id="navigation"><h2>KEEP2</h2><a href="/a">KEEP3 and more of it</a></section>
    <p>${PROSE}</p><div class="sidebar">KEEP4</div><h2 id="footer">KEEP5</h2><p>KEEP6 was last modified in 2020.</p>`,
  "a list of cross-references": `<h1>KEEP1</h1><h2>KEEP2</h2><p>${PROSE}</p><h3>KEEP3</h3><ul><li><a href="#a">KEEP4</a><li><a href="#b">KEEP5</a><li><a href="#c">KEEP6</a></ul>`,
};

describe("main content, with no template", () => {
  test.each(Object.entries(PAGES))("%s", (_, html) => {
    const { markdown } = pageOf(html);
    expect(markdown).not.toContain("CHROME");
    expect(markdown.match(/KEEP\d/g)).toEqual(html.match(/KEEP\d/g));
  });

  test("the whole page has the chrome too, but not what the owner removes", () => {
    const html = '<nav>a</nav><main>b<p class="promo">c</p></main><footer>d</footer><p hidden>e</p>';
    const selectors = { main: "main", remove: [".promo"] };
    expect(pageOf(html, { selectors, wholePage: true }).markdown).toBe("a\n\nb\n\nd");
  });

  test("the owner's selectors win", () => {
    const html = '<main>a</main><div id="x"><nav>b</nav><p class="promo">c</p></div>';
    expect(pageOf(html, { selectors: { main: "#x", remove: [".promo"] } }).markdown).toBe("b");
    expect(pageOf(html, { selectors: { main: "#absent" } }).markdown).toBe("a");
  });
});

describe("metadata", () => {
  test.each([
    ["<title>Glazes | Potter</title><h1>Colour that lasts</h1>", "Glazes"],
    ["<title>Glazes - a guide - Potter</title><h1>Glazes - a guide</h1>", "Glazes - a guide"],
    ["<title>Glazes - a guide</title><h1>Glazes - a guide</h1>", "Glazes - a guide"],
    ["<title>Potter » Glazes</title><h1>Glazes</h1>", "Glazes"],
    ["<title>Glazes | Potter</title><h1>Potter</h1><h2>Glazes</h2>", "Glazes"],
    ['<title>Potter | Glazes</title><meta property="og:site_name" content="Potter">', "Glazes"],
    ['<title>釉薬_陶芸</title><meta property="og:site_name" content="陶芸">', "釉薬"],
    ['<title>wiki:glaze [Potter]</title><h1><a href="/">Potter</a></h1><h1>All about glaze</h1>', "All about glaze"],
    ['<title>Potter</title><meta property="og:title" content="Glazes">', "Glazes"],
    ["<svg><title>Icon</title></svg><h2>Glazes</h2>", "Glazes"],
    ["<p>text</p>", "/docs/page"],
  ])("the title of %s", (html, title) => expect(pageOf(html).title).toBe(title));

  const time = (day, attributes = "") => `<time datetime="${day}" ${attributes}>then</time>`;
  const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
  test.each([
    ['<meta property="article:published_time" content="2024-03-01T23:30:00-08:00">', "2024-03-01"],
    [
      jsonLd({
        "@graph": [
          { "@type": "Comment", datePublished: "2025-01-01" },
          { "@type": "Article", datePublished: "2024-03-01" },
        ],
      }),
      "2024-03-01",
    ],
    [`<article><h1>a</h1>${time("2025-01-01", 'class="updated"')}${time("2024-03-01")}</article>`, "2024-03-01"],
    ['<h1>a</h1><p class="meta"><time>2024年3月1日</time></p>', "2024-03-01"],
    ['<h1>a</h1><p class="byline">By the studio, March 1, 2024</p>', "2024-03-01"],
    [
      `<main><article><h1>a</h1></article><li class="comment"><article>${time("2025-01-01")}</article></main>`,
      undefined,
    ],
    [`<h1>a</h1><p>b</p><footer>Built ${time("2025-01-01", 'class="date"')}</footer>`, undefined],
    [`<h1>News</h1><article>${time("2025-01-01")}</article><article>${time("2024-01-01")}</article>`, undefined],
    ['<html lang="de"><p>1. März 2024</p><h1>a</h1>', "2024-03-01"],
    ["<h1>a</h1><p>We reopen on March 1, 2024.</p>", undefined],
    ['<meta name="date" content="2024-02-31">', undefined],
  ])("the date of %s", (html, date) => expect(pageOf(html).date).toBe(date));

  test("description, image, language and JSON-LD", () => {
    const page =
      pageOf(`<html lang="pt_BR"><meta property="og:description" content="b"><META NAME="Description" content=" a ">
      <meta property="og:image" content="/i.png"><script type="application/ld+json">{ "a":\n"b\nc" }</script>
      <script type="application/ld+json">{broken</script>`);
    expect(page).toMatchObject({
      description: "a",
      image: "https://example.test/i.png",
      lang: "pt-BR",
      jsonLd: ['{"a":"b c"}'],
    });
    expect(pageOf("a", {}, "https://example.test/ch1.zh-cn.html").lang).toBe("zh-cn");
  });
});

test("the owner's `remove` takes out a callout's title, and its kind stays", () => {
  const html = `<main><h1>Cache</h1><div class="admonition warning"><p class="admonition-title">Staff only</p><p>Delete the cache.</p></div></main>`;
  const { markdown } = pageOf(html, { selectors: { remove: [".admonition-title"] } });
  expect(markdown).toBe("# Cache\n\n> **Warning**\n>\n> Delete the cache.");
});
