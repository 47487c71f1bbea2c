import { describe, expect, test } from "vitest";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage } from "../../src/text/page.ts";
import { ORIGIN, page, siteOf } from "./site.js";

const FILLER = "<p>The quick brown fox jumps over the lazy dog, and then it rests for a while in the shade.</p>";
const entry = (id, signature, text) => `<dl><dt id="${id}">${signature}</dt><dd><p>${text}</p></dd></dl>`;

describe("on a manual", async () => {
  const names = ["os.makedirs", "os.mkdir", "RewriteRule", "RewriteCond", "Refund policy"];
  const site = await siteOf([
    page(
      "/os.html",
      "Operating system",
      `${FILLER}<h2 id="files">Files</h2>${FILLER}
      ${entry("os.mkdir", "os.mkdir(path)", "Create one directory. See os.makedirs; os.makedirs creates several.")}
      ${entry("os.makedirs", "os.makedirs(name, exist_ok=False)", "Recursive directory creation. Set exist_ok to go on.")}
      ${entry("os.access", "os.access(path)", "Tests whether paths exist. It is OK if none exist.")}`,
    ),
    page(
      "/rewrite.html",
      "Rewriting",
      `<h2 id="cond">RewriteCond Directive</h2><p>Precedes a RewriteRule. The RewriteRule runs if it holds.</p>
      <h2 id="rule">RewriteRule Directive</h2><p>Maps one address to another.</p>${FILLER}`,
    ),
    page(
      "/terms.html",
      "Terms",
      `<h2 id="long">Conditions</h2>${FILLER.repeat(60)}<p>Our refund policy: money back within 30 days.</p>${FILLER.repeat(60)}
      <h2 id="日本語">Japanese</h2><p>Orders from Osaka.</p>`,
    ),
    page("/index.html", "Index", `<ul>${names.map((name) => `<li><a href="/os.html#x">${name}</a>`).join("")}</ul>`),
    page("/pricing/", "Plans", FILLER, { description: "Subscriptions for teams" }),
  ]);

  test.each([
    ["os.makedirs", "/os.html#os.makedirs"],
    ["makedirs()", "/os.html#os.makedirs"],
    ["exist_ok", "/os.html#os.makedirs"],
    ["existOk", "/os.html#os.makedirs"],
    ["How can I create directories recursively?", "/os.html#os.makedirs"],
    ["RewriteRule", "/rewrite.html#rule"],
    ["rewrite rule", "/rewrite.html#rule"],
    ["What is the refund policy?", "/terms.html#long"],
    ["Osaka", "/terms.html#日本語"],
    ["pricing", "/pricing/"],
    ["subscription", "/pricing/"],
  ])("%s leads to %s", async (query, url) => {
    expect((await site.find(query))[0]).toBe(url);
  });

  test("a hit names its page and section, and shows a match deep in the section", async () => {
    const [hit] = (await site.call({ query: "money back" })).results;
    expect(hit).toMatchObject({ title: "Terms", section: "Conditions" });
    expect(hit.snippet).toContain("money back within 30 days");
    expect(hit.snippet.length).toBeLessThanOrEqual(200);
  });

  test("a long section is listed once", async () => {
    expect((await site.find("fox", { limit: 20 })).filter((url) => url === "/terms.html#long")).toHaveLength(1);
  });
});

test.each([
  ["plainly", ""],
  ["in a list", "<ul><li>"],
  ["in a numbered list", "<ol><li>"],
])("a post comes before the archives that repeat it %s", async (_, opening) => {
  const text = "<p>Feed the sourdough starter daily.</p>";
  const teaser = `${opening}<h2><a href="/post/">Baking bread</a></h2>${text}`;
  const site = await siteOf([
    page("/2024/", "2024", teaser),
    page("/category/sourdough/", "Sourdough", teaser),
    page("/post/", "Baking bread", text + FILLER.repeat(5)),
  ]);
  expect((await site.find("sourdough starter"))[0]).toBe("/post/");
  expect((await site.find("baking bread"))[0]).toBe("/post/");
});

test("words that stand together beat the same words apart", async () => {
  const site = await siteOf([
    page("/a", "One", `<p>A green door.</p>${FILLER.repeat(3)}<p>Some tea.</p>`),
    page("/b", "Two", `<p>A door.</p>${FILLER.repeat(3)}<p>Some green tea.</p>`),
  ]);
  expect(await site.find("green tea")).toEqual(["/b", "/a"]);
});

describe.each([
  ["folders", (lang, name) => `/${lang}/${name}.html`, true],
  ["file names, undeclared", (lang, name) => `/${name}.${lang}.html`, false],
  ["a parameter", (lang, name) => `/${name}?lang=${lang}`, true],
  ["folders beside an unmarked original", (lang, name) => `${lang === "en" ? "" : `/${lang}`}/${name}/`, true],
])("translations in %s", async (_, pathOf, declared) => {
  const version = (lang, name, text) => page(pathOf(lang, name), name, `<p>${text}</p>`, declared ? { lang } : {});
  const pages = [
    version("en", "listen", "Listen sets the port."),
    version("de", "listen", "Listen bestimmt den Anschluss."),
    version("vi", "listen", "Listen đặt cổng này."),
    version("en", "start", "Start after setting Listen and the rest."),
    version("de", "stop", "Anhalten."),
    version("en", "stop", "Stopping."),
    version("en", "end", "The end."),
    version("vi", "end", "Hết."),
  ];
  const site = await siteOf(pages);

  test("give one hit, in the main language when the query fits all", async () => {
    expect(await site.find("Listen")).toEqual([pathOf("en", "listen"), pathOf("en", "start")]);
  });

  test("follow the query's language, or lang", async () => {
    expect((await site.find("Listen Anschluss"))[0]).toBe(pathOf("de", "listen"));
    expect(await site.find("Listen", { lang: "vi-VN" })).toEqual([pathOf("vi", "listen")]);
  });

  test("stand in for a version that is excluded", async () => {
    const closed = await siteOf(pages, { exclude: [`${pathOf("en", "listen")}$`] });
    expect([pathOf("de", "listen"), pathOf("vi", "listen")]).toContain((await closed.find("Listen"))[0]);
  });
});

test("folders that only look like languages are not taken for translations", async () => {
  const site = await siteOf(
    ["hr", "it"].map((team) => page(`/${team}/jobs`, team, `<p>We hire in ${team}.</p>`, { lang: "en" })),
  );
  expect(await site.find("hire")).toHaveLength(2);
});

describe("on a manual with versions", async () => {
  const text = `<h2 id="limit">Limit</h2><p>The timeout is thirty seconds.</p>`;
  const site = await siteOf([
    page("/docs/1.0/timeout", "Timeout", `${text}<h2 id="legacy">Legacy sockets</h2><p>These linger.</p>`),
    page("/docs/timeout", "Timeout", text + FILLER),
    ...["v9", "v10", "next"].map((version) => page(`/api/${version}/retry`, "Retry", "<p>It retries twice.</p>")),
  ]);

  test.each([
    ["timeout seconds", "/docs/timeout#limit"],
    ["timeout seconds in 1.0", "/docs/1.0/timeout#limit"],
    ["legacy sockets", "/docs/1.0/timeout#legacy"],
    ["retry", "/api/v10/retry"],
    ["retry in v9", "/api/v9/retry"],
  ])("%s leads to %s", async (query, first) => {
    expect((await site.find(query))[0]).toBe(first);
  });
});

test("the end of a dotted name finds its entry before a sentence with the same words", async () => {
  const site = await siteOf([
    page("/api", "Network", entry("net.socket.bind", "net.socket.bind", "Attaches an address.") + FILLER),
    page("/guide", "Bind the net to a socket", "<p>Bind the net to a socket before you listen.</p>"),
  ]);
  expect((await site.find("socket.bind"))[0]).toBe("/api#net.socket.bind");
});

describe("a line above a page's title", async () => {
  const article = (path, title, rest) => {
    const html = `<title>${title}</title><main><p>Guide of ${path.slice(1)}</p><h1 id="top">${title}</h1>${rest}</main>`;
    return convertPage(parseHtmlText(html), new URL(path, ORIGIN));
  };
  const site = await siteOf([
    article("/march", "What to pack", `<p>A small rucksack is enough.</p><h2 id="rain">In rain</h2>${FILLER}`),
    article("/april", "Where to sleep", `<h2 id="huts">Huts</h2>${FILLER}`),
  ]);

  test("is one hit with the page's opening, which the snippet shows", async () => {
    const { results } = await site.call({ query: "what to pack" });
    expect(results.filter(({ url }) => !url.endsWith("#rain"))).toMatchObject([
      { url: `${ORIGIN}/march`, snippet: "A small rucksack is enough. Guide of march" },
    ]);
  });

  test("is still found, with or without an opening", async () => {
    expect((await site.find("guide of march"))[0]).toBe("/march");
    expect((await site.find("guide of april"))[0]).toBe("/april");
  });
});
