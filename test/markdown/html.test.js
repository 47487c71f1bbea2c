import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { MAX_HTML_BYTES, parseHtml, parseHtmlText } from "../../src/text/html.ts";
import { MAX_NESTING, MAX_TAGS } from "../../src/text/limits.ts";
import { convertPage } from "../../src/text/page.ts";
import { markdownOf, PAGE_URL, pageOf } from "./convert.js";

describe("however a page was saved", () => {
  const html = (charset) =>
    `<meta charset="${charset}">\n<title>日本語</title>\n<h1 id="a">日本語</h1>\n<pre>a\n  ①</pre>\n<p>東京\nTokyo</p>`;
  const clean = pageOf(html("utf-8"));
  test.each([
    ["with a BOM", Buffer.from(`\ufeff${html("latin1")}`)],
    ["with CRLF", Buffer.from(html("utf-8").replaceAll("\n", "\r\n"))],
    ["in upper case", Buffer.from(html("UTF-8").replace(/<\/?\w+( \w+)?/g, (tag) => tag.toUpperCase()))],
    ["with no charset", Buffer.from(html("").replace(/<meta.*/, ""))],
    ["as UTF-16", iconv.encode(html(""), "utf16le", { addBOM: true })],
    ["as Shift_JIS", iconv.encode(html("shift_jis"), "shift_jis")],
    ["as GBK, said by the header", iconv.encode(html("utf-8"), "gbk"), 'text/html; Charset="GB2312"'],
  ])("%s", (_, bytes, contentType) => expect(convertPage(parseHtml(bytes, contentType), PAGE_URL)).toEqual(clean));

  test.each([
    ["iso-8859-1", "windows-1252", "“café” €5"],
    ["euc-kr", "cp949", "똠방각하"],
  ])("the label %s means what it means to a browser", (label, encoding, text) => {
    expect(convertPage(parseHtml(iconv.encode(text, encoding), `text/html; charset=${label}`), PAGE_URL).markdown).toBe(
      text,
    );
  });
});

describe("limits", () => {
  test.each([
    ["size", () => parseHtml(new Uint8Array(MAX_HTML_BYTES + 1)), /over 16 MiB/],
    ["nesting", () => parseHtmlText("<div>".repeat(MAX_NESTING + 1)), /nest more than 512/],
    ["tags", () => parseHtmlText("</b>".repeat(MAX_TAGS + 1)), /more than 1000000 tags/],
    [
      "output",
      () => pageOf(`<base href="/${"a".repeat(2000)}/">${'<p><a href="b">c</a>'.repeat(20_000)}`),
      /text is over 32 MiB/,
    ],
  ])("past the limit of %s, the refusal names it", (_, convert, message) => {
    expect(convert).toThrow(expect.objectContaining({ code: "too_large", message: expect.stringMatching(message) }));
  });

  test.each(["<div>", "<b>", "<blockquote>", "<ul><li>", "<dl><dd>", "<table><tr><td>", "<math>", "<pre>"])(
    "%s nested to the limit converts",
    (tags) => {
      expect(pageOf(`${tags.repeat(MAX_NESTING / tags.match(/</g).length)}deep`).markdown).toContain("deep");
    },
  );

  test.each(["<p><font>a", "<li><b>a", "<tr><td><i>a<th>b"])("%s left open a thousand times is not nesting", (row) => {
    expect(pageOf(row.repeat(1000)).markdown.match(/a/g)).toHaveLength(1000);
  });

  test("huge spans make no huge table", () => {
    const markdown = markdownOf(`<table>${"<tr><th colspan=1000 rowspan=65534>a<th>b".repeat(500)}</table>`);
    expect(markdown.match(/\| a \| b \|/g)).toHaveLength(500);
  });
});
