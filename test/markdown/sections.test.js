import { expect, test } from "vitest";
import { markdownOf, pageOf } from "./convert.js";

test.each([
  ['<h2 id="a">T<a class="headerlink" href="#a">¶</a></h2>', "a"],
  ['<h2 id="a"><a href="#a">#</a> T</h2>', "a"],
  ['<h2 id="a"><a class="header-link" href="#a">T</a></h2>', "a"],
  ['<h2 id="a">T<a href="#a">\u200b</a></h2>', "a"],
  ['<section id="a"><span id="b"></span><h2>T</h2></section>', "a"],
  ['<section id="id1"><span id="a"></span><h2>T</h2></section>', "a"],
  ['<a name="a"></a><h2>T</h2>', "a"],
  ['<h2><a id="a"/>T</h2>', "a"],
  ['<h2><span id="a">T</span></h2>', "a"],
  ['<div><h2>T</h2><a id="a" href="#a"></a></div>', "a"],
  ['<div role="heading" id="a b">T</div>', "a%20b"],
])("%s has the page's own anchor", (html, anchor) => expect(markdownOf(html)).toBe(`## T {#${anchor}}`));

test("headings with no id get anchors that no other element has", () => {
  const { sections, markdown } = pageOf(
    '<h2>Why not?</h2><p>a<h2>Why not?</h2><p>b<h2>設定</h2><p>c<h2 id="why-not">d</h2><h2 id="why-not">e</h2>',
  );
  expect(sections.map(({ anchor }) => anchor)).toEqual(["why-not-2", "why-not-3", "設定", "why-not", "e"]);
  expect(markdown.match(/\{#.*\}/g)).toEqual(["{#why-not}"]);
});

test("sections start at headings, terms and named anchors, and hold their subsections", () => {
  const { sections, markdown } = pageOf(`<h1 id="top">API</h1><p id="intro">Intro.</p>
    <dl><dt id="Pot">class Pot(size)</dt><dd>A pot.<dl><dt id="Pot.fire">fire(*heat)</dt><dd><p id="hot">Fires it.</dd></dl></dd></dl>
    <p><a name="care"></a><b>Care.</b> Wash by hand.</p><section id="more"><p>New</p><h2>More</h2><ul><li><h3>Item</h3>Text.</ul></section>`);
  expect(
    sections.map(({ start, end, ...section }) => ({ ...section, text: markdown.slice(start, end).trim() })),
  ).toEqual([
    { anchor: "top", aliases: ["intro"], title: "API", level: 1, text: markdown },
    {
      anchor: "Pot",
      title: "class Pot(size)",
      level: 7,
      text: "`class Pot(size)` {#Pot}\n: A pot.\n\n`fire(*heat)` {#Pot.fire}\n: Fires it.",
    },
    {
      anchor: "Pot.fire",
      aliases: ["hot"],
      title: "fire(*heat)",
      level: 8,
      text: "`fire(*heat)` {#Pot.fire}\n: Fires it.",
    },
    { anchor: "care", title: "Care.", level: 7, text: "**Care.** Wash by hand. {#care}\n\nNew" },
    { anchor: "more", title: "More", level: 2, text: "## More {#more}\n\n- ### Item\n\n  Text." },
    { anchor: "item", title: "Item", level: 3, text: "- ### Item\n\n  Text." },
  ]);
});

test("an entry ends with its list or box, and terms with one definition are one entry", () => {
  const { sections, markdown } = pageOf(`<dl><dt id="a">A</dt><dt id="b">B</dt><dd>Both.</dd></dl><p>After.</p>
    <div><a id="sizes"></a><p><b>Table of <code>size</code> values</b></p><p>Small.</p></div><p>Last.</p>`);
  expect(sections.map(({ title, aliases, start, end }) => [title, aliases, markdown.slice(start, end)])).toEqual([
    ["A", ["b"], "**A** {#a}\n\n**B**\n: Both."],
    ["Table of size values", undefined, "**Table of `size` values** {#sizes}\n\nSmall."],
  ]);
});
