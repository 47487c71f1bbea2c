import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { prefersMarkdown } from "../../src/edge/markdown/negotiate.ts";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { freePort, raw, startOrigin, TAG } from "../support/http.js";

const page = (html, headers) => (_, res) => res.writeHead(200, { "content-type": "text/html", ...headers }).end(html);
const asMarkdown = { headers: { accept: "text/markdown" } };
const PLANS = htmlPage(
  "Plans",
  '<p>See <a href="../a.html">this</a>.</p>',
  '<meta name="description" content="What it costs">',
);
const routes = {
  "/": htmlPage("Home", '<a href="/plans/">Plans</a> <a href="/a.html">A</a>'),
  "/plans/": page(PLANS, { etag: '"p"', "cache-control": "public, max-age=60", vary: "Accept-Language" }),
  "/a.html": page(gzipSync(htmlPage("Packed", "<p>Unasked gzip</p>")), {
    "content-encoding": "gzip",
    "content-signal": "ai-train=no",
  }),
  "/me": (req, res) =>
    page(htmlPage(`Hello ${req.headers.cookie ?? "stranger"}`), {
      "cache-control": "public, max-age=60",
      "cdn-cache-control": "max-age=60",
    })(req, res),
  "/own.md": page("# The origin's", { "content-type": "text/markdown" }),
  "/own": htmlPage("Ours"),
  "/blob/README.md": htmlPage("A viewer"),
  "/old": (_, res) => res.writeHead(301, { location: "/plans/" }).end(),
  "/deep": `<!doctype html>${"<div>".repeat(100_000)}text`,
  "/huge": htmlPage("Huge", "word ".repeat(3_500_000)),
  "/logout": htmlPage("Signed out"),
};
let origin;
let url;

beforeAll(async () => {
  origin = await startOrigin(routes);
  ({ url } = await serve(origin.url));
});

test.each([
  ["text/markdown", true],
  ["text/html, text/markdown", true],
  ["TEXT/Markdown; charset=utf-8, */*;q=0.1", true],
  ["text/markdown;q=0.9, text/html;q=0.8", true],
  ["text/markdown;q=0.5, text/html", false],
  ["text/markdown;q=0", false],
  ["text/*", false],
  ["*/*", false],
])("Accept: %s gives Markdown: %s", (accept, expected) => expect(prefersMarkdown(accept)).toBe(expected));

test("negotiated Markdown has front matter, resolved links and token counts, and stays out of shared caches", async () => {
  const { text, headers, body } = await raw(`${url}/plans/`, asMarkdown);
  expect(text).toMatch(/^---\ntitle: Plans\ndescription: What it costs\n---\n/);
  expect(text).toContain(`[this](${url}/a.html)`);
  expect(headers).toMatchObject({
    "content-type": "text/markdown; charset=utf-8",
    "content-length": `${body.length}`,
    "cache-control": "private, no-cache",
    vary: "Accept-Language, Accept, Accept-Encoding",
  });
  expect(Number(headers["x-markdown-tokens"])).toBeLessThan(Number(headers["x-original-tokens"]));
  expect(Object.keys(headers)).not.toContain("content-signal");
  expect((await raw(`${url}/a.html`, asMarkdown)).headers["content-signal"]).toBe("ai-train=no");
});

test("a page names its twin and llms.txt", async () => {
  expect((await raw(`${url}/plans/`)).headers).toMatchObject({
    link: '</plans/index.html.md>; rel="alternate"; type="text/markdown", </llms.txt>; rel="describedby"',
    vary: "Accept-Language",
  });
});

describe("twin addresses", () => {
  test.each([
    ["/plans/.md", "# Plans"],
    ["/plans/index.html.md", "# Plans"],
    ["/.md", "# Home"],
    ["/a.html.md", "Unasked gzip"],
    ["/own.md", "# The origin's"],
    ["/old.md", "# Plans"],
  ])("%s", async (path, text) => expect(await (await fetch(url + path)).text()).toContain(text));

  test("may be cached, unless the visitor is signed in", async () => {
    expect(await raw(`${url}/me.md`)).toMatchObject({
      text: expect.stringContaining("stranger"),
      headers: { "cache-control": "public, max-age=60" },
    });
    const { text, headers } = await raw(`${url}/me.md`, { headers: { cookie: "member" } });
    expect([text.includes("Hello member"), headers["cache-control"], headers["cdn-cache-control"]]).toEqual([
      true,
      "private, no-store",
      undefined,
    ]);
  });

  test("leave a real page that ends in .md to people", async () => {
    expect((await raw(`${url}/blob/README.md`, { headers: { accept: "text/html" } })).text).toMatch(TAG);
  });

  test("never open an action URL", async () => {
    expect((await raw(`${url}/logout.md`)).status).toBe(404);
    expect(origin.requests.map((request) => request.url)).not.toContain("/logout");
  });

  test("of unindexed pages lead through the page's own address, where a password may stand", async () => {
    const port = await freePort();
    const site = await serve(origin.url, {
      port,
      config: { site: `http://127.0.0.1:${port}`, markdown: { contentSignal: "search=yes" } },
    });
    expect((await raw(`${site.url}/plans/.md`)).headers["content-signal"]).toBe("search=yes");
    expect(await raw(`${site.url}/me.md`)).toMatchObject({ status: 307, headers: { location: "/me?toolfront=md" } });
    expect(await (await fetch(`${site.url}/me.md`)).text()).toContain("# Hello stranger");
  });
});

test.each(["/deep", "/huge"])("%s is refused as Markdown, and still served to people", async (path) => {
  const refused = await raw(url + path, asMarkdown);
  expect([refused.status, JSON.parse(refused.text).error.code]).toEqual([406, "too_large"]);
  expect((await raw(url + path)).text.replace(TAG, "") === routes[path]).toBe(true);
});

test("llms.txt is ours until the origin has its own", async () => {
  const ours = await raw(`${url}/llms.txt`);
  expect(ours.text).toContain(`[Plans](${url}/plans/index.html.md)`);
  expect((await raw(`${url}/llms.txt`, { headers: { "if-none-match": ours.headers.etag } })).status).toBe(304);
  expect(await (await fetch(`${url}/llms-full.txt`)).text()).toContain("Unasked gzip");
  routes["/llms.txt"] = htmlPage("An app's catch-all page");
  expect((await raw(`${url}/llms.txt`)).text).toBe(ours.text);
  routes["/llms.txt"] = page("# Theirs", { "content-type": "text/plain" });
  expect((await raw(`${url}/llms.txt`)).text).toBe("# Theirs");
});

test("past its rate a client gets 429 for Markdown, and pages as ever", async () => {
  const site = await serve(origin.url, { config: { requestsPerMinute: 2 }, indexed: false });
  const statuses = [];
  for (const options of [asMarkdown, asMarkdown, asMarkdown, {}]) statuses.push((await raw(site.url, options)).status);
  expect(statuses).toEqual([200, 200, 429, 200]);
});

test.each(["/x\\..\\plans/", "/plans//../", "/plans//%2E%2e/", "/x/../plans/.md"])(
  "%s, which a proxy in front may take for another path, reaches the origin only as it came",
  async (path) => {
    const before = origin.requests.length;
    const { status } = await raw(url, { path, ...asMarkdown });
    const asked = origin.requests.slice(before).filter(({ headers }) => !headers["user-agent"]);
    expect([status, asked.map(({ url }) => url)]).toEqual([404, [path]]);
  },
);
