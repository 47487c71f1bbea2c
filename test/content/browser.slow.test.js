import { describe, expect, it } from "vitest";
import { MAX_HTML_BYTES } from "../../src/text/html.ts";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const PROSE = `<p>${"Tea is brewed by pouring hot water over dried leaves. ".repeat(10)}</p>`;
const GUIDE = htmlPage(
  "Guide",
  `${PROSE}<h2 id="brew">Brewing</h2><p>Use <b>hot</b> water.</p><pre><code class="language-py">if hot:\n    pour()</code></pre>
  <h3 id="time">Time</h3><p>Three minutes.</p><h2 id="store">Storing</h2><p>Keep it dry.</p>`,
);

const send = (type, body) => (_, res) => res.writeHead(200, { "content-type": type }).end(body);
const redirect = (location) => (_, res) => res.writeHead(302, { location }).end();
const personal = (req, res) => {
  res.writeHead(200, { "content-type": "text/html", "cache-control": "private, max-age=600" });
  res.end(htmlPage("Orders", `<p>${req.headers.cookie ? "Signed in" : "Anonymous"}</p>`));
};

/** A signed-in visitor on the home page of a site behind Toolfront. */
async function visit(routes, options) {
  const origin = await startOrigin({
    "/": htmlPage("Home", '<p>See the <a href="/guide">guide</a>.</p>'),
    "/guide": GUIDE,
    ...routes,
  });
  const site = await serve(origin.url, options);
  const tab = await openTab();
  await tab.context.addCookies([{ name: "session", value: "1", url: site.url }]);
  await tab.page.goto(site.url);
  return { ...tab, origin, site, read: (path, more) => tab.call("read_markdown_page", { path, ...more }) };
}

describe("read_markdown_page in native WebMCP", () => {
  it("reads the open page as it is now, and other pages and files fresh from the site", async () => {
    let edition = 1;
    const { read, page, site, origin } = await visit({
      "/news": (req, res) => send("text/html", htmlPage("News", `<p>Edition ${edition}</p>`))(req, res),
      "/old": redirect("/guide"),
      "/legacy": send("text/html; charset=shift_jis", Buffer.from("<h1>\x8c\xea</h1>", "latin1")),
      "/notes.md": send("text/markdown", "\ufeff# Notes\r\n\r\n## One\r\n\r\nA\r\n\r\n## Two\r\n\r\nB"),
      "/a.txt": send("text/plain", "# not a heading"),
    });
    await page.evaluate(() =>
      document.querySelector("main").insertAdjacentHTML("beforeend", "<p>Added by script.</p>"),
    );
    origin.requests.length = 0;
    expect((await read("/")).markdown).toContain("Added by script.");
    expect(origin.requests).toEqual([]);

    expect((await read("/news")).markdown).toContain("Edition 1");
    edition = 2;
    expect((await read("/news")).markdown).toContain("Edition 2");
    const { asOf, ...section } = await site.call("read_markdown_page", { path: "/guide#brew" });
    expect(asOf).toBe((await site.health()).indexedAt);
    expect(section.markdown).toMatch(/^## Brewing[\s\S]*Three minutes\.$/);
    for (const path of ["/guide#brew", "/old#brew"])
      expect(await read(path)).toMatchObject({ ...section, anonymous: true });
    expect((await read("/guide.md#brew")).markdown).toMatch(/^## Brewing[\s\S]*Three minutes\.$/);
    expect((await read("/legacy")).title).toBe("語");
    expect((await read("/notes.md#one")).markdown).toBe("## One\n\nA");
    expect((await read("/a.txt")).markdown).toBe("# not a heading");
  });

  it("sends cookies only to the paths that the owner lists, and never along a redirect", async () => {
    const { read, page, origin, site } = await visit(
      {
        "/orders/": personal,
        "/orders": redirect("/orders/"),
        "/orders/away": redirect("/profile"),
        "/profile": personal,
      },
      { config: { packs: { content: { withCookies: ["/orders"] } } } },
    );
    // The browser's cache now holds the visitor's own copy.
    await page.goto(`${site.url}/profile`);
    await page.goto(site.url);
    origin.requests.length = 0;

    expect((await read("/profile")).markdown).toContain("Anonymous");
    expect((await read("/orders/")).markdown).toContain("Signed in");
    expect((await read("/orders")).markdown).toContain("Signed in");
    expect(await read("/orders/away")).toMatchObject({
      markdown: expect.stringContaining("Anonymous"),
      note: expect.any(String),
    });
    expect(origin.requests.filter(({ url, headers }) => headers.cookie && !url.startsWith("/orders"))).toEqual([]);
  });

  it("refuses what is out of bounds, also behind a redirect, and says what to do", async () => {
    const elsewhere = await startOrigin({ "/": GUIDE });
    const { read, origin } = await visit(
      {
        "/secret": GUIDE,
        "/to-secret": redirect("/secret"),
        "/to-logout": redirect("/logout"),
        "/to-elsewhere": redirect(elsewhere.url),
        "/locked": (_, res) => res.writeHead(403).end(),
        "/photo": send("image/png", "PNG"),
        "/huge": send("text/html", "x".repeat(MAX_HTML_BYTES + 1)),
        "/deep": send("text/html", "<div>".repeat(20_000)),
      },
      { config: { exclude: ["/secret"] } },
    );
    for (const [path, code, message] of [
      ["/nope", "not_found", /search_site/],
      ["/guide#nope", "not_found", /#brew Brewing/],
      ["/secret", "not_allowed", /closed this path/],
      ["/secret.md", "not_allowed", /closed this path/],
      ["/to-secret", "not_allowed", /./],
      ["/to-logout", "not_allowed", /may change something/],
      [elsewhere.url, "not_allowed", /Only pages of/],
      ["/to-elsewhere", "unavailable", /redirects off the site/],
      ["/locked", "not_allowed", /sign-in/],
      ["/photo", "invalid_input", /image\/png/],
      ["/#/route", "invalid_input", /only while it is open/],
      ["/huge", "too_large", /limit/],
      ["/deep", "too_large", /nest/],
    ]) {
      expect({ path, ...(await read(path)) }).toEqual({
        path,
        error: { code, message: expect.stringMatching(message) },
        isError: true,
      });
    }
    expect(origin.requests.filter(({ url }) => /^\/(secret|logout)/.test(url))).toEqual([]);
    expect(elsewhere.requests).toEqual([]);
  });

  it("works before the site is indexed, and says when a page is an empty shell", async () => {
    const routes = { "/robots.txt": () => {}, "/app": '<!doctype html><title>App</title><div id="root"></div>' };
    const { read, call, site } = await visit(routes, { indexed: false });
    expect((await read("/guide#store")).markdown).toMatch(/Keep it dry\.$/);
    expect((await read("/app")).note).toMatch(/until its scripts run/);
    expect((await call("list_site_pages")).error.code).toBe("not_ready");
    expect((await site.health()).indexed).toBe(false);
  });
});

describe("get_current_article", () => {
  const cards = (card) => [1, 2, 3, 4].map(card).join("");
  const teasers = cards((i) => `<article><h2><a href="/post/${i}">Post ${i}</a></h2>${PROSE}</article>`);
  const PAGES = {
    "/": [false, htmlPage("Home", PROSE)],
    "/blog": [false, htmlPage("Blog", teasers)],
    "/wiki?id=list": [
      false,
      htmlPage(
        "Wiki",
        cards((i) => `<h2><a href="?id=${i}">Entry ${i}</a></h2>${PROSE}`),
      ),
    ],
    "/cards": [
      false,
      htmlPage(
        "Cards",
        cards((i) => `<a href="/post/${i}"><h2>Post ${i}</h2>${PROSE}</a>`),
      ),
    ],
    "/more": [
      false,
      htmlPage(
        "More",
        cards((i) => `<article><h2>Post ${i}</h2>${PROSE}<a href="/post/${i}">More</a></article>`),
      ),
    ],
    "/shop": [
      false,
      htmlPage("Shop", `<ul>${cards((i) => `<li><h3>Tea ${i}</h3>${PROSE}<button>Add</button></li>`)}</ul>`),
    ],
    "/contact": [false, htmlPage("Contact", "<p>Write to us.</p><form><input name=a></form>")],
    "/guide": [true, GUIDE],
    "/related": [true, htmlPage("Post", `${PROSE}<h2>Related</h2>${teasers}`)],
    "/short": [
      true,
      "<!doctype html><title>Hi</title><main><article><h1>Hi</h1><p>This is the first post of this blog, and it is a short one.</p></article></main>",
    ],
    "/zh": [true, htmlPage("泡茶", `<p>${"泡茶时先温壶，再放入茶叶，注入热水。".repeat(10)}</p>`)],
    "/plain": [true, `<!doctype html><title>Old</title><div><h1>Old</h1>${PROSE}</div>`],
  };
  const routes = Object.fromEntries(
    Object.entries(PAGES).map(([path, [, page]]) => [path, send("text/html; charset=utf-8", page)]),
  );

  it("is offered on articles only", async () => {
    const { page, site, tool, names } = await visit(routes);
    const offered = {};
    for (const path of Object.keys(PAGES)) {
      await page.goto(site.url + path);
      await tool("list_site_pages");
      offered[path] = (await names()).includes("get_current_article");
    }
    expect(offered).toEqual(Object.fromEntries(Object.entries(PAGES).map(([path, [isArticle]]) => [path, isArticle])));

    await page.goto(`${site.url}/blog`);
    await tool("list_site_pages");
    await page.evaluate((main) => {
      history.pushState({}, "", "/later");
      document.querySelector("main").innerHTML = main;
    }, `<h1>Later</h1>${PROSE}`);
    await expect.poll(names).toContain("get_current_article");
  });

  it("gives the contents, plain text and code, on the pages that the owner lists", async () => {
    const { page, site, call, tool, names } = await visit(routes, {
      config: { packs: { content: { articles: ["/guide", "/contact"] } } },
    });
    await page.goto(`${site.url}/guide`);
    expect(await call("get_current_article")).toEqual({
      url: `${site.url}/guide`,
      title: "Guide",
      toc: [
        { level: 2, title: "Brewing", anchor: "brew" },
        { level: 3, title: "Time", anchor: "time" },
        { level: 2, title: "Storing", anchor: "store" },
      ],
      text: expect.stringMatching(
        /Use hot water\.\n\n\[code block 1\]\n\nTime\n\nThree minutes\.\n\nStoring\n\nKeep it dry\.$/,
      ),
      codeBlocks: [{ index: 1, language: "py", code: "if hot:\n    pour()" }],
    });
    await page.goto(`${site.url}/contact`);
    expect((await call("get_current_article")).title).toBe("Contact");
    await page.goto(`${site.url}/related`);
    await tool("list_site_pages");
    expect(await names()).not.toContain("get_current_article");
  });
});
