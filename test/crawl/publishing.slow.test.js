import { createRequire } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { listenerOf } from "../../src/node/http/loopback.ts";
import { build } from "../hosts/build.js";
import { contentsOf, healthOf } from "../hosts/site.js";
import { serve } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { answering, linksTo } from "./changing-site.js";

const { toolfront } = createRequire(import.meta.url)("toolfront");
const page = (title, head) => htmlPage(title, `<p>About ${title}.</p>`, head);

/** Of these pages, those that a crawl from a home page publishes. */
async function published(pages, { others, config } = {}) {
  const paths = Object.keys(pages);
  const origin = await startOrigin({ "/": htmlPage("Home", `<p>Welcome.</p>${linksTo(paths)}`), ...pages, ...others });
  const site = await serve(origin.url, { config });
  const listed = (await site.call("list_site_pages", { prefix: "/" })).pages.map(({ url }) => new URL(url).pathname);
  return { paths: paths.filter((path) => listed.includes(path)), origin };
}

test.each([
  ["/pay", "pay.html"],
  ["/pay.html", "pay.html"],
  ["/pay/", "pay/index.html"],
  ["/pay/index.html", "pay/index.html"],
])("excluding %s excludes every address of %s", async (pattern, file) => {
  const files = { "index.html": page("Home"), "payroll.html": page("Open"), [file]: page("CANARY-pay") };
  const config = { exclude: [pattern] };
  const site = await serve(files, { config });
  expect((await site.health()).pages).toBe(2);
  for (const path of ["/pay", "/pay/", "/pay.html", "/pay/index.html"]) {
    expect(JSON.stringify(await site.call("read_markdown_page", { path })), path).not.toContain("CANARY");
    expect((await raw(`${site.url}${path}.md`)).text, path).not.toContain("CANARY");
  }
  const folder = tempFolder(files);
  await build(folder, { config });
  const holders = Object.entries(contentsOf(folder)).filter(([, text]) => text.includes("CANARY"));
  expect(holders).toEqual([[file, files[file]]]);
});

test("the library crawls through no `next` that was made for a visitor", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const appOf = (user) => () =>
    new Response(page(user ? `CANARY-${user}` : "Welcome"), { headers: { "content-type": "text/html" } });
  async function start(options) {
    const handle = toolfront({ config: {}, data: tempFolder(), ...options });
    stopLater(handle.close);
    const { url } = await startOrigin(
      listenerOf((request) => handle(request, appOf(request.headers.get("x-forwarded-user")))),
    );
    for (const _ of [1, 2, 3])
      expect((await raw(url, { headers: { "x-forwarded-user": "a" } })).text).toContain("CANARY-a");
    return url;
  }
  const [unsafe, safe] = [await start(), await start({ app: appOf() })];
  await expect.poll(() => healthOf(safe)).toMatchObject({ indexed: true });
  expect((await raw(`${safe}/llms-full.txt`)).text).toMatch(/^(?!.*CANARY).*Welcome/s);
  expect((await healthOf(unsafe)).indexed).toBe(false);
  expect([...warn.mock.calls, ...error.mock.calls].join()).toMatch(/same function.*`app` option.*"site"/);
});

test("a twin carries its page's robots rules and canonical link", async () => {
  const head = '<META NAME="ROBOTS" content="noindex"><link rel="canonical" href="https://shop.test/tea">';
  const origin = await startOrigin({ "/": page("Home"), "/tea": page("Tea", head) });
  const { url } = await serve(origin.url);
  for (const { headers } of [
    await raw(`${url}/tea.md`),
    await raw(`${url}/tea`, { headers: { accept: "text/markdown" } }),
  ]) {
    expect(headers["x-robots-tag"]).toBe("noindex");
    expect(headers.link).toContain('<https://shop.test/tea>; rel="canonical"');
  }
  expect((await raw(`${url}/.md`)).headers.link).toContain(`<${url}/>; rel="canonical"`);
});

test("robots rules are read line by line, with nosnippet and unavailable_after", async () => {
  const ruled = (title, rules) => answering(200, page(title), { "x-robots-tag": rules });
  const { paths } = await published({
    "/two-lines": ruled("Two", ["googlebot: nofollow", "noindex"]),
    "/no-snippet": page("Snippet", '<meta name="robots" content="NoSnippet">'),
    "/expired": ruled("Expired", "unavailable_after: Wed, 01 Jan 2020 00:00:00 GMT"),
    "/current": ruled("Current", "unavailable_after: 2999-01-01"),
    "/for-another": ruled("Another", "googlebot: nofollow, noindex"),
  });
  expect(paths).toEqual(["/current", "/for-another"]);
});

test("robots.txt is followed to another host", async () => {
  const rules = await startOrigin({ "/rules.txt": (_, res) => res.end("User-agent: *\nDisallow: /closed") });
  const others = { "/robots.txt": answering(301, "", { location: `${rules.url}/rules.txt` }) };
  expect((await published({ "/open": page("Open"), "/closed": page("Closed") }, { others })).paths).toEqual(["/open"]);
});

test("a help page about an action is indexed, and the action is never asked for", async () => {
  const { paths, origin } = await published({
    "/help/subscription/cancel": page("How to cancel"),
    "/account/delete": page("Deleted"),
  });
  expect(paths).toEqual(["/help/subscription/cancel"]);
  expect(origin.requests.map(({ url }) => url)).not.toContain("/account/delete");
});

test.each([true, false])("with the MCP client pack set to %s, the crawl asks /mcp accordingly", async (isOn) => {
  const { origin } = await published({}, { config: { packs: { "mcp-server-client": isOn } } });
  expect(origin.requests.some(({ url }) => url === "/mcp")).toBe(isOn);
});
