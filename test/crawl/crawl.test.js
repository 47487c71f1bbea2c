import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { htmlPage, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { index } from "./crawling.js";

const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">${href}</a>`).join(" ");
const page = (title, body = "", head = "") => htmlPage(title, `<p>About ${title}.</p>${body}`, head);
const send =
  (body, headers = {}, status = 200) =>
  (_, res) =>
    res.writeHead(status, headers).end(body);
const NOINDEX = '<META NAME="robots" CONTENT="noindex,nofollow">';

async function crawl(routes, config) {
  const origin = await startOrigin(routes);
  return {
    ...(await index(origin.url, config)),
    requests: origin.requests,
    asked: origin.requests.map(({ url }) => url),
  };
}

test("finds pages by links, sitemaps, sitemap indexes and feeds", async () => {
  const { indexed } = await crawl({
    "/": page(
      "Home",
      links("linked#part", "/wiki?id=a&utm_source=x", "https://other.test/away", "mailto:a@b.test"),
      '<link rel="alternate" type="application/atom+xml" href="/atom"><link rel="alternate" type="application/rss+xml" href="/rss">',
    ),
    "/robots.txt": send("\ufeffSitemap: https://production.test/maps.xml\r\n"),
    "/maps.xml": send("<sitemapindex><sitemap><loc>https://production.test/map.xml.gz</loc></sitemap></sitemapindex>"),
    "/map.xml.gz": send(
      gzipSync("<urlset><url><loc> https://production.test/mapped?a=1&amp;b=2 </loc></url></urlset>"),
    ),
    "/atom": send('<feed><entry><link href="/from-atom"/></entry></feed>'),
    "/rss": send("<rss><channel><item><link><![CDATA[/from-rss]]></link></item></channel></rss>"),
    ...Object.fromEntries(
      ["/linked", "/wiki?id=a", "/mapped?a=1&b=2", "/from-atom", "/from-rss", "/away"].map((path) => [
        path,
        page(path),
      ]),
    ),
  });
  expect(indexed).toEqual(["/", "/from-atom", "/from-rss", "/linked", "/mapped?a=1&b=2", "/wiki?id=a"]);
});

describe("what the site keeps out", () => {
  const routes = {
    "/robots.txt": send("User-agent: *\nDisallow: /closed"),
    "/": page(
      "Home",
      links(
        "/closed",
        "/by-header",
        "/for-others",
        "/found",
        "/logout",
        "/found?do=edit",
        "/admin/",
        "/locked",
        "/gone",
      ),
      NOINDEX,
    ),
    "/closed": page("Closed"),
    "/by-header": send(page("Header"), { "content-type": "text/html", "x-robots-tag": "noindex" }),
    "/for-others": send(page("Others"), {
      "content-type": "text/html",
      "x-robots-tag": "otherbot: noindex",
      "set-cookie": "id=1",
    }),
    "/found": page("Found"),
    "/locked": send("", {}, 401),
  };

  test("is skipped with its reason, and the links of noindex pages are followed", async () => {
    const { indexed, why, asked, requests } = await crawl(routes);
    expect(indexed).toEqual(["/for-others", "/found"]);
    expect(why).toEqual({
      "/": "noindex",
      "/by-header": "noindex",
      "/closed": "robots",
      "/logout": "action",
      "/found?do=edit": "action",
      "/admin/": "excluded",
      "/locked": "password",
      "/gone": "status",
    });
    expect(asked.filter((path) => /closed|logout|edit|admin/.test(path))).toEqual([]);
    expect(requests.filter(({ headers }) => headers.cookie || headers.authorization)).toEqual([]);
  });

  test("is indexed when the owner overrides it", async () => {
    const { indexed } = await crawl(routes, { crawl: { obeyRobots: false, obeyNoindex: false } });
    expect(indexed).toEqual(["/", "/by-header", "/closed", "/for-others", "/found"]);
  });
});

test.each([
  [{ "/": page("Home", "", NOINDEX) }, /No page was indexed\. \/ was skipped: marked noindex \(crawl\.obeyNoindex/],
  [{ "/robots.txt": send("User-agent: Toolfront\nDisallow: /") }, /disallowed by robots\.txt \(crawl\.obeyRobots/],
  [{ "/": send("", { location: "https://www.site.test/" }, 301) }, /redirects: https:\/\/www\.site\.test\/\. .*--site/],
  [
    { "/": '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>' },
    /empty shell.*--render/,
  ],
])("an empty crawl says why (%#)", async (routes, message) => {
  expect((await crawl(routes)).warnings.join("\n")).toMatch(message);
});

test("folds copies, redirects and views into one page, but distrusts a canonical that points everything home", async () => {
  const canonical = (href) => `<link rel="canonical" href="${href}">`;
  const { indexed, why } = await crawl({
    "/": page(
      "Home",
      links("/a/index.html", "/a/", "/old", "/refresh", "/list?sort=up", "/list?page=2", "/wrong", "/loop"),
      canonical("/"),
    ),
    "/a/": page("A"),
    "/a/index.html": page("A"),
    "/old": send("", { location: "/a/" }, 301),
    "/loop": send("", { location: "/loop" }, 302),
    "/refresh": page("Moving", "", '<meta http-equiv="Refresh" content="0; URL=/a/">'),
    "/list": (req, res) =>
      send(page("List", `<p>${req.url}</p>`, canonical("/list")), { "content-type": "text/html" })(req, res),
    "/wrong": page("Wrong", "", canonical("/")),
  });
  expect(indexed).toEqual(["/", "/a/", "/list", "/list?page=2", "/wrong"]);
  expect(why).toEqual({
    "/a/index.html": "duplicate",
    "/list?sort=up": "duplicate",
    "/old": "redirect",
    "/refresh": "redirect",
    "/loop": "redirect",
  });
});

describe("an endless site", () => {
  const endless = (head) => (req, res) => {
    const n = Number(/\d+/.exec(req.url) ?? 0);
    res
      .setHeader("content-type", "text/html")
      .end(page(`Day ${n}`, links(`/?day=${n + 1}`, `/?day=${n + 2}`), n > 0 ? head : ""));
  };

  test("stops at the limit, and says so", async () => {
    const { indexed, warnings } = await crawl(endless(""), { crawl: { maxPages: 20 } });
    expect([indexed.length, warnings]).toEqual([20, [expect.stringMatching(/stopped at its limit.*crawl\.maxPages/)]]);
  });

  test("is left once its variants hold nothing new", async () => {
    const { indexed, asked } = await crawl(endless(NOINDEX));
    expect(indexed).toEqual(["/"]);
    expect(asked.length).toBeLessThan(50);
  });
});

test("keeps few requests in flight, and asks again after 429", async () => {
  let open = 0;
  let most = 0;
  let refused = false;
  const paths = Array.from({ length: 20 }, (_, i) => `/p${i}`);
  const { indexed } = await crawl(
    (req, res) => {
      if (req.url === "/p3" && !refused) {
        refused = true;
        return res.writeHead(429, { "retry-after": "0.1" }).end();
      }
      most = Math.max(most, ++open);
      setTimeout(() => {
        open--;
        res.setHeader("content-type", "text/html").end(page(req.url, links(...paths)));
      }, 5);
    },
    { crawl: { concurrency: 2 } },
  );
  expect([indexed.length, most <= 2]).toEqual([21, true]);
});

test("a site that is failing leaves no snapshot", async () => {
  const { url } = await startOrigin({ "/": send("", {}, 500) });
  const out = tempFolder();
  await expect(index(url, {}, { out })).rejects.toThrow(/1 page failed, such as \/: status 500/);
  expect(readdirSync(out)).toEqual([]);
});

test("a folder gives every HTML file once, by its real name, and the same snapshot each time", async () => {
  const folder = tempFolder({
    "index.html": page("Home"),
    "en/UNLINKED.HTM": page("Unlinked"),
    "a b/100% #1?.html": page("Odd name"),
    "guide/logout/index.html": page("A page about signing out"),
    ".git/hidden.html": page("Hidden"),
  });
  symlinkSync("en", join(folder, "da"));
  symlinkSync(".", join(folder, "loop"));
  symlinkSync("nowhere", join(folder, "dangling.html"));
  const server = await serveFolder(folder, () => ({ base: "/", appFallback: false }));
  stopLater(server.close);
  const { indexed, why, meta } = await index(server.origin, {}, { folder });
  expect(indexed).toEqual(["/", "/a%20b/100%25%20%231%3F.html", "/en/UNLINKED.HTM", "/guide/logout/"]);
  expect(why).toEqual({ "/da/UNLINKED.HTM": "duplicate" });
  expect((await index(server.origin, { crawl: { concurrency: 1 } }, { folder })).meta).toEqual(meta);
});

test("a page that streams its not-found after status 200 is not indexed", async () => {
  const gone = page("Gone", '<script>$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")</script>');
  const { url } = await startOrigin({ "/": page("Home", links("/gone")), "/gone": gone });
  expect((await index(url)).why).toEqual({ "/gone": "status" });
});
