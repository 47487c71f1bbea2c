import fc from "fast-check";
import iconv from "iconv-lite";
import { parse, serialize } from "parse5";
import { describe, expect, test } from "vitest";
import { Injector } from "../../src/edge/inject/injector.ts";

const TAG = '<script type="module" src="/.webmcp/bridge.js"></script>';
const target = { tag: TAG, origin: "https://site.test", prefix: "/.webmcp/" };

function inject(input, { cuts = [], headers } = {}) {
  const bytes = Buffer.from(input);
  const injector = new Injector(target, headers);
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  const parts = ends.flatMap((end, i) => injector.push(bytes.subarray(ends[i - 1] ?? 0, end)));
  const output = Buffer.concat([...parts, ...injector.end()]);
  return { output, text: output.toString(), ...injector.outcome };
}

describe("where the tag goes (at |)", () => {
  test.each([
    "<!doctype html><html><head><title>a</title>|</head><body>b",
    "\ufeff<!DOCTYPE HTML>\r\n<HTML><HEAD><META CHARSET=utf-8>\r\n|</HEAD>",
    '<?xml version="1.0"?><!DOCTYPE html PUBLIC "x"><html xmlns="y"><head>|</head>',
    "<!doctype html>|<header>no head</header>",
    "<html>|<body>",
    "|<body>",
    "<meta charset=utf-8><title>a</title>|<p>",
    "<!doctype html><title>a</title>|",
    "<!-- </head> --><!--><html><!-- a --!>|text",
    '<html><script>document.write("</head><body>")</script>|</head>',
    "<html><script><!-- <script> </script> </head> --></script>|</head>",
    "<html><title></head></title><style>/* <body> */</style><noscript><img></noscript>|<div>",
    "<html><meta content='</head>' name=a'b><link href=\">\">|</head>",
    '<html><script type="importmap">{}</script><base href="/x/">|</head>',
    '<html><head>|<base href="https://cdn.test/"></head>',
  ])("%j", (marked) => {
    expect(inject(marked.replace("|", "")).text).toBe(marked.replace("|", TAG));
  });

  test.each([
    ["<li>item</li>", /fragment/],
    ["<title>New title</title><div>", /fragment/],
    ["<header>a</header>", /fragment/],
    ['{"html":"<html>"}', /fragment/],
    ["<html><!-- never closed </head>", /unclosed/],
    [`<html><head>${TAG}</head>`, /already/],
    [Buffer.from("\ufeff<html><head></head>", "utf16le"), /ASCII/],
    ['<html><meta charset="iso-2022-jp"></head>', /ASCII/],
    [`<html><link href="${"a".repeat(2 ** 21)}"></head>`, /unclosed/],
  ])("nowhere in case %#", (input, reason) => {
    const { output, skipped } = inject(input);
    expect(skipped).toMatch(reason);
    expect(output.equals(Buffer.from(input))).toBe(true);
  });
});

describe("Content-Security-Policy", () => {
  const under = (policy) => inject("<html></head>", { headers: { "content-security-policy": policy } });

  test.each([
    ["default-src 'self'", undefined],
    ["img-src 'none'", undefined],
    ["script-src https://site.test", undefined],
    ["script-src *.test:* https://cdn.test", undefined],
    ["script-src 'none'; script-src-elem 'self'", undefined],
    ["script-src 'nonce-abc' 'strict-dynamic'", "abc"],
    [["script-src 'self' 'nonce-x'", "default-src 'nonce-a+b/=='"], "a+b/=="],
  ])("%j admits the bridge", (policy, nonce) => {
    expect(under(policy).text).toBe(`<html>${nonce ? TAG.replace(">", ` nonce="${nonce}">`) : TAG}</head>`);
  });

  test.each([
    "default-src 'none'",
    "script-src 'sha256-abc'",
    "script-src 'self' 'strict-dynamic' 'sha256-abc'",
    "script-src https://site.test/js/",
    "script-src 'nonce-a', script-src 'nonce-b'",
    "sandbox allow-scripts",
    `script-src 'nonce-"><b>'`,
  ])("%j does not", (policy) => {
    expect(under(policy)).toMatchObject({
      text: "<html></head>",
      skipped: expect.stringContaining("Content-Security-Policy"),
    });
  });

  test("a policy in a meta element counts", () => {
    const page = (policy) => `<html><META HTTP-EQUIV="Content-Security-Policy" CONTENT="${policy}"></head>`;
    expect(inject(page("script-src &#39;nonce-m&#39;")).text).toContain('nonce="m"');
    expect(inject(page("script-src 'none'")).skipped).toMatch(/Content-Security-Policy/);
  });
});

describe("for any split into chunks", () => {
  const pieces = [
    ...[
      "<!doctype html>",
      "<html>",
      "<head>",
      "</head>",
      "<body>",
      "<header>",
      "<p>",
      "</p>",
      "<title>",
      "</title>",
      "<style>",
      "</STYLE >",
    ],
    ...[
      "<script>",
      "</script>",
      "<script ",
      "<!--",
      "-->",
      "--!>",
      "<!-->",
      "<meta a=",
      "<link ",
      "<noscript>",
      "</noscript>",
      "<?x",
      "<!x",
      "</",
    ],
    ...['"', "'", "=", ">", "<", "/", "-", " ", "\r\n", "語", "\ufeff"],
  ];
  const markup = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
  const cuts = fc.array(fc.nat(), { maxLength: 40 });

  test("the output minus the tag is the input, and the tag's place is the same", () => {
    const encoded = fc
      .tuple(markup, fc.constantFrom("utf8", "shift_jis", "euc-kr"))
      .map(([text, charset]) => iconv.encode(text, charset));
    const property = fc.property(fc.oneof(encoded, fc.uint8Array()), cuts, (input, at) => {
      const { output, added } = inject(input, { cuts: at });
      const parts = output.toString("latin1").split(TAG);
      expect(parts.length).toBe(added ? 2 : 1);
      expect(parts.join("")).toBe(Buffer.from(input).toString("latin1"));
      expect(output).toEqual(inject(input).output);
    });
    fc.assert(property, { seed: 2, numRuns: 3000 });
  });

  const child = (node, name) => node.childNodes.find(({ tagName }) => tagName === name);
  const part = (html, name) => child(child(parse(html), "html"), name);

  test("an HTML parser finds the tag in the head, and the body as it was", () => {
    const property = fc.property(markup, cuts, (rest, at) => {
      const input = `<!doctype html>${rest}`;
      const { text, added } = inject(input, { cuts: at });
      fc.pre(!!added);
      expect(serialize(part(text, "head"))).toContain(TAG);
      expect(serialize(part(text, "body"))).toBe(serialize(part(input, "body")));
    });
    fc.assert(property, { seed: 3, numRuns: 3000 });
  });
});
