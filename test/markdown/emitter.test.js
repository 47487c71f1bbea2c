import { describe, expect, test } from "vitest";
import { markdownOf, pageOf, render } from "./convert.js";

const cases = (rows) => test.each(rows)("%s", (_, html, markdown) => expect(markdownOf(html)).toBe(markdown));
const fence = (code, language = "") => `\`\`\`${language}\n${code}\n\`\`\``;

describe("text", () => {
  test("bold that ends in punctuation is bold, with no space added", () => {
    expect(render(markdownOf("<strong>注意：</strong>请先登录"))).toBe("<p><strong>注意</strong>：请先登录</p>");
  });

  cases([
    ["white space", "<p>a \n b&nbsp;c</p><p> </p><p>d</p>", "a b c\n\nd"],
    ["spaces inside emphasis", "a<b> b </b>c", "a **b** c"],
    ["touching and nested emphasis", "<b>a</b><strong>b<b>c</b></strong>", "**abc**"],
    ["emphasis around blocks", "<b><p>a</p><p>b</p></b>", "**a**\n\n**b**"],
    ["line breaks", "a<br>b<br><br>c<br>", "a  \nb\n\nc"],
    ["a wrapped Japanese line", "<p>形態素\n  解析</p>", "形態素解析"],
    ["right-to-left text", '<p dir="rtl">مرحبا <b>بالعالم</b>، می\u200cخواهم</p>', "مرحبا **بالعالم**، می\u200cخواهم"],
    ["soft hyphens", "Donau&shy;dampf", "Donaudampf"],
    ["text that looks like markup", "<p>1. *a* &lt;b&gt; [c](d)</p><p># e</p>", "1\\. \\*a\\* \\<b> [c\\](d)\n\n\\# e"],
    [
      "text that needs no escape",
      "snake_case, a < b, [1] and C:\\dir &amp; co",
      "snake_case, a < b, [1] and C:\\dir & co",
    ],
    ["code with backticks", "<code>a`b</code> <code>c d</code>", "`` a`b `` `c d`"],
    ["powers and indices", "10<sup>-3</sup> H<sub>2</sub>O 2<sup>n</sup> 1<sup>st</sup>", "10⁻³ H₂O 2^n 1st"],
    ["ruby", "<ruby>東京<rp>（</rp><rt>とうきょう</rt><rp>）</rp></ruby>", "東京(とうきょう)"],
    ["an old and a new price", "<p><del>20 €</del><ins>15 €</ins></p>", "~~20 €~~ 15 €"],
    ["spans that styles set apart", "<div><span>Weight</span><span>2 kg</span></div>", "Weight 2 kg"],
    ["the parts of a price", "<div><span>$</span><span>10</span><span>.99</span></div>", "$10.99"],
    ["a quotation", "<blockquote><p>a</p><p>b</p><footer>c</footer></blockquote>", "> a\n>\n> b\n>\n> c"],
    ["a break between scenes", "<hr><p>a</p><hr><p>b</p>", "a\n\n---\n\nb"],
  ]);
});

describe("links and media", () => {
  cases([
    ["a lazy image", '<img alt="map" src="data:image/gif;base64,R0lG" data-src="/m.png">', "![map](/m.png)"],
    ["an image that is only data", '<img alt="map" src="data:image/gif;base64,R0lG">', "map"],
    ["a source set", '<picture><source srcset="a.webp 1x, b.webp 2x"><img alt=""></picture>', "![](/docs/a.webp)"],
    [
      "a twin in noscript",
      '<img alt="a" data-src="/a.png"><noscript><img alt="a" src="/a.png"></noscript>',
      "![a](/a.png)",
    ],
    ["emoji and pixels", 'hi <img class="emoji" alt="🙂" src="/e.png"><img width=1 height=1 src="/t.gif">', "hi 🙂"],
    ["relative links", '<a href="../a b(1)?q=1#x">a</a>', "[a](/a%20b%281%29?q=1#x)"],
    [
      "letters in an address",
      '<a href="/wiki/%E6%9D%B1%E4%BA%AC%E2%80%AE">a</a> <a href="/東京">b</a>',
      "[a](/wiki/%E6%9D%B1%E4%BA%AC%E2%80%AE) [b](/東京)",
    ],
    [
      "a path that looks like a host",
      '<a href="https://example.test//other.test/">a</a>',
      "[a](https://example.test//other.test/)",
    ],
    ["script links", '<a href=" JavaScript:go()">a</a> <a href="#">b</a>', "a b"],
    [
      "an address as its own text",
      '<a href="https://other.test/a_b_">https://other.test/a_b_</a>',
      "<https://other.test/a_b_>",
    ],
    ["a link after an exclamation", 'Go!<a href="/a">[1]</a>', "Go\\![\\[1\\]](/a)"],
    ["a card that is one link", '<a href="/p"><div><h2>Pot</h2><p>Blue</p></div></a>', "## [Pot](/p)\n\nBlue"],
    ["a video", '<video><source src="/v.mp4">No video here</video>', "[video](/v.mp4)"],
  ]);

  test("links follow <base>, and can be absolute", () => {
    const html = '<base href="/v2/"><p><a href="a">a</a></p>';
    expect(pageOf(html).markdown).toBe("[a](/v2/a)");
    expect(pageOf(html, { absoluteLinks: true }).markdown).toBe("[a](https://example.test/v2/a)");
  });
});

describe("code", () => {
  const code = fence("def f():\n    return 1", "py");
  const lines = (between, tag = 'span class="line"') =>
    ["def f():", "<span>    </span><span>return 1</span>"]
      .map((line) => `<${tag}>${line}</${tag.split(" ")[0]}>`)
      .join(between);
  cases([
    ["line spans with a newline", `<pre><code class="language-py">${lines("\n")}</code></pre>`, code],
    ["line spans without", `<pre><code class="language-py">${lines("")}</code></pre>`, code],
    ["line spans with a break", `<pre class="language-py">${lines("<br>", 'span class="token-line"')}</pre>`, code],
    ["lines as divs", `<pre data-language="py">${lines("", "div")}</pre>`, code],
    [
      "a box of lines",
      `<div class="code py" data-lang="py">\n${lines("\n", 'div class="line"')}<div class="tip">x</div></div>`,
      code,
    ],
    [
      "empty lines",
      '<pre><span class="line">a</span><span class="line"></span><span class="line">b</span></pre>',
      fence("a\n\nb"),
    ],
    [
      "line numbers",
      '<pre class="line-numbers"><span class="linenos">1</span>a\n<span class="ln">2</span> b</pre>',
      fence("a\n b"),
    ],
    [
      "a table of numbers and code",
      '<div class="language-c"><table><tr><td><pre><span class="lnt">1\n</span></pre><td><pre>a</pre></table></div>',
      fence("a", "c"),
    ],
    [
      "a copy button",
      '<div class="with-copy-button"><pre>a<button>Copy</button></pre><button>Copy</button></div>',
      fence("a"),
    ],
    ["a fence inside", "<pre>```\n&lt;b&gt;\n```</pre>", "````\n```\n<b>\n```\n````"],
    ["code in a list", "<ol><li>Run<pre>a\n\n\tb</pre></li></ol>", "1. Run\n\n   ```\n   a\n   \n   \tb\n   ```"],
  ]);
});

describe("tables", () => {
  test("a cell with a paragraph and a pipe", () => {
    const markdown = markdownOf("<table><tr><td><p>a|b</p></td><td></td><td>c</td></tr></table>");
    expect(markdown).toBe("| a\\|b | | c |\n| --- | --- | --- |");
    expect(render(markdown)).toContain("<th>a|b</th>\n<th></th>\n<th>c</th>");
  });

  const head = "| A | B |\n| --- | --- |\n";
  const table = (rows) => `<table><tr class="header"><th>A<th>B${rows}</table>`;
  cases([
    ["spans", table("<tr><td rowspan=2>x<td>1<tr><td>2<tr><td colspan=100>y"), `${head}| x | 1 |\n| x | 2 |\n| y | |`],
    [
      "blocks in a cell",
      table("<tr><td><p>a<p>b<td><ul><li>c<li><code>d|e</code></ul>"),
      `${head}| a<br>b | - c<br>- \`d\\|e\` |`,
    ],
    [
      "code in a cell",
      table("<tr><td><pre>a</pre><td><pre>b\n c</pre>"),
      `${head}| \`a\` | (code 1 below) |\n\nCode 1:\n${fence("b\n c")}`,
    ],
    ["a tick drawn as an icon", table('<tr><td>x<td><svg aria-label="Included"></svg>'), `${head}| x | Included |`],
    [
      "no header row",
      "<table><caption>Pot</caption><tr><th>Size<td>2<tr><th>Colour<td>red</table>",
      "Pot\n\n| | |\n| --- | --- |\n| Size | 2 |\n| Colour | red |",
    ],
    ["a table for layout", "<table><tr><td><h2>A</h2><p>b<td>c</table>", "## A\n\nb\n\nc"],
  ]);
});

describe("lists", () => {
  cases([
    ["nested", "<ul><li>a<ol><li>b<li>c</ol><li>d</ul>", "- a\n  1. b\n  2. c\n- d"],
    ["numbered from elsewhere", '<ol start="9"><li>a<li><p>b<p>c<li value="20">d</ol>', "9. a\n10. b\n\n    c\n20. d"],
    ["reversed", "<ol reversed><li>a<li>b</ol>", "2. a\n1. b"],
    ["a sublist beside its item", "<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c"],
    ["items left open", "<ul><li><b>a<li>b<li></ul>", "- **a**\n- b"],
    [
      "tasks",
      '<ul><li><input type="checkbox" disabled checked> a<li><input type="checkbox" disabled> b</ul>',
      "- [x] a\n- [ ] b",
    ],
    [
      "definitions",
      "<dl><dt>Kiln<dd>An oven.<dt>Slip<dd><p>Clay.<p>Wet.</dl>",
      "**Kiln**\n: An oven.\n\n**Slip**\n: Clay.\n\nWet.",
    ],
  ]);
});

describe("formulas", () => {
  const annotated =
    '<math><semantics><mi>x</mi><annotation encoding="application/x-tex">x_1^*</annotation></semantics></math>';
  cases([
    [
      "KaTeX",
      `a <span class="katex"><span class="katex-mathml">${annotated}</span><span aria-hidden="true">x1</span></span>`,
      "a $x_1^*$",
    ],
    ["MathJax 2", 'a<script type="math/tex; mode=display">\\frac 1\n2</script>b', "a\n\n$$\\frac 1 2$$\n\nb"],
    ["TeX yet to be typeset", '<span class="math notranslate">\\(a_i\\)</span>', "$a_i$"],
    [
      "MediaWiki",
      '<span class="mwe-math-element"><span style="display: none"><math alttext="{\\displaystyle e^x}"></math></span><img src="/e.svg"></span>',
      "$e^x$",
    ],
    ["bare MathML", "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>10</mn></msup></mfrac></math>", "$\\frac{1}{x^{10}}$"],
    [
      "TeX in text, beside prices",
      '<script src="/mathjax.js"></script><p>\\(a_*\\) costs $5 or $6</p>',
      "$a_*$ costs $5 or $6",
    ],
  ]);
});

describe("hidden text", () => {
  test.each([
    "<p hidden>x</p>",
    '<p style="color:red; DISPLAY: none">x</p>',
    '<span class="visually-hidden">x</span>',
    '<div class="hidden">x</div>',
    '<div aria-hidden="true">x</div>',
    "<template><p>x</p></template><style>x{}</style><script>x</script><!-- x -->",
    "<noscript>x</noscript><dialog>x</dialog><textarea>x</textarea><button>x</button>",
    '<span class="material-icons">x</span>',
  ])("%s is left out", (html) => expect(markdownOf(`<p>a</p>${html}`)).toBe("a"));

  cases([
    ["what shows on wide screens", '<p class="hidden md:block">a</p>', "a"],
    ["a closed tab", '<div role="tabpanel" hidden>a</div>', "a"],
    ["an accordion", '<h3><button aria-controls="p">Why?</button></h3><div id="p" hidden>So.</div>', "### Why?\n\nSo."],
    ["a price with a spoken twin", '<span aria-hidden="true">$5</span><span class="sr-only">five dollars</span>', "$5"],
  ]);
});
