import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";

const send = (body, headers) => (_, res) => res.writeHead(200, { "content-type": "text/html", ...headers }).end(body);
const script = (source) => send(source, { "content-type": "text/javascript" });
const SITE_TOOL = `{ name: "search_site", description: "The site's own", execute: async () => ({ from: "site" }) }`;
const HOME = htmlPage("Home", '<p>Welcome. <a href="/tea">Tea</a> <a href="/everything">All</a></p>');
const FACTS = {
  "@context": "https://schema.org",
  "@graph": [
    { "@type": "Organization", name: "Tea House", email: "tea@site.test" },
    { "@type": "Service", name: "Tasting", offers: { "@type": "Offer", price: "10", priceCurrency: "EUR" } },
    {
      "@type": "FAQPage",
      mainEntity: [{ "@type": "Question", name: "Do you ship?", acceptedAnswer: { "@type": "Answer", text: "Yes." } }],
    },
    { "@type": "BlogPosting", headline: "Everything" },
  ],
};
const routes = {
  "/": HOME,
  "/tea": htmlPage("Tea", "<p>Oolong is half oxidised.</p>"),
  "/everything": htmlPage(
    "Everything",
    `<article><p>${"A long article about tea. ".repeat(60)}</p><img alt="Cup" width="99" height="99" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><audio controls title="Gong" src="data:audio/wav,"></audio></article>`,
    `<meta property="og:type" content="article"><script type="application/ld+json">${JSON.stringify(FACTS)}</script>`,
  ).replace("<html", '<html data-theme="light"'),
};
let origin;
let site;
let polyfilled;

beforeAll(async () => {
  origin = await startOrigin(routes);
  [site, polyfilled] = await Promise.all([
    serve(origin.url),
    serve(origin.url, {
      config: {
        polyfill: true,
        packs: {
          custom: {
            tools: {
              open_map: {
                description: "Opens the map.",
                module: "/frame.js",
                effect: "page",
                inputSchema: { type: "object" },
              },
            },
          },
        },
        tools: { list_site_pages: { name: "list_teas", paths: ["/tea"] }, read_llms_txt: { hidden: true } },
      },
    }),
  ]);
});

const ownRequests = (tab) => tab.requests.filter((url) => url.includes("/.webmcp/"));
async function gzipBytes(urls) {
  const bodies = await Promise.all(urls.map(async (url) => gzipSync((await raw(url)).body)));
  return Buffer.concat(bodies).length;
}
const countMutations = () =>
  addEventListener("DOMContentLoaded", () => {
    window.mutations = 0;
    new MutationObserver(() => window.mutations++).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
    });
  });

test("without WebMCP: one request of at most 1 KB, no error and no DOM change", async () => {
  const tab = await openTab(site.url, { host: "none", initScript: countMutations });
  await tab.page.waitForLoadState("networkidle");
  expect([ownRequests(tab), tab.errors, await tab.page.evaluate("mutations")]).toEqual([
    [`${site.url}/.webmcp/bridge.js`],
    [],
    0,
  ]);
  expect(await gzipBytes(ownRequests(tab))).toBeLessThanOrEqual(1000);
});

test("with WebMCP: at most 8 KB before the first call, with every pack offering its tools, and no DOM change", async () => {
  const tab = await openTab(`${site.url}/everything`, { initScript: countMutations });
  for (const name of [
    "answer_question",
    "get_services",
    "get_current_article",
    "play_media",
    "set_site_theme",
    "scan_images_c2pa",
  ])
    await tab.tool(name);
  await tab.page.waitForLoadState("networkidle");
  expect(await gzipBytes(ownRequests(tab))).toBeLessThanOrEqual(8000);
  expect(await tab.page.evaluate("mutations")).toBe(0);
  expect((await tab.tool("search_site")).annotations).toMatchObject({ readOnly: true, untrustedContent: true });
  expect((await tab.tool("navigate_to_page")).annotations.readOnly).toBe(false);
});

/** A read of a page that is not indexed also asks for a made-up address, whose 404 the console notes. */
const faultsIn = ({ errors }) => errors.filter((error) => !error.includes("404"));

describe.each(["native", "polyfill", "frozen"])("on a %s host", (host) => {
  test("tools answer, errors are values, and tools follow the path", async () => {
    const tab = await openTab(polyfilled.url, { host });
    const { results } = await tab.call("search_site", { query: "oolong" });
    expect((await tab.call("read_markdown_page", { path: results[0].url })).markdown).toContain("half oxidised");
    expect((await tab.call("search_site", { query: 5 })).error.code).toBe("invalid_input");
    expect(faultsIn(tab)).toEqual([]);
    expect((await tab.call("read_markdown_page", { path: "/nope" })).error).toEqual({
      code: "not_found",
      message: expect.stringContaining("search_site"),
    });

    const atHome = await tab.names();
    expect(atHome.filter((name) => /list_|llms/.test(name))).toEqual([]);
    const go = (path) => tab.page.evaluate((to) => document.body.append(history.pushState({}, "", to) ?? to), path);
    await go("/tea");
    await expect.poll(tab.names).toEqual([...atHome, "list_teas"].sort());
    await go("/admin/users");
    await expect.poll(tab.names).toEqual([]);
    await tab.page.evaluate(() => history.go(-2));
    await expect.poll(tab.names).toEqual(atHome);
  });

  if (host !== "polyfill") {
    test("a tool that the site registers as it loads wins", async () => {
      routes["/own"] = htmlPage(
        "Own",
        `<script type="module">await document.modelContext.registerTool(${SITE_TOOL}); document.title = "ok"</script>`,
      );
      const tab = await openTab(`${site.url}/own`, { host });
      await tab.tool("read_markdown_page");
      expect([await tab.call("search_site"), await tab.page.title(), tab.errors]).toEqual([{ from: "site" }, "ok", []]);
    });
  }

  if (host !== "frozen") {
    test("a tool that the site registers later wins, until the site removes it", async () => {
      const tab = await openTab(polyfilled.url, { host });
      await tab.tool("search_site");
      await tab.page.evaluate(
        `window.own = new AbortController(); document.modelContext.registerTool(${SITE_TOOL}, { signal: own.signal })`,
      );
      await expect.poll(() => tab.call("search_site")).toEqual({ from: "site" });
      await tab.page.evaluate("own.abort()");
      await expect.poll(async () => (await tab.call("search_site", { query: "oolong" })).count).toBe(1);
    });
  }
});

test.each(["perché", "perché… 日本"])("a result that says %s arrives as an object", async (words) => {
  routes["/words"] = htmlPage("Words", `<p>${words}</p>`);
  expect((await (await openTab(site.url)).call("read_markdown_page", { path: "/words" })).markdown).toContain(words);
});

test("a tool whose work loads a frame still delivers its own result", async () => {
  routes["/frame.js"] = script(`export default () => new Promise((resolve) => {
    document.body.append(Object.assign(document.createElement("iframe"), { src: "/admin/", onload: () => setTimeout(resolve, 200, { opened: true }) }));
  });`);
  routes["/admin/"] = HOME;
  expect(await (await openTab(polyfilled.url)).call("open_map")).toEqual({ opened: true });
});

test("a declarative form that arrives later wins its name", async () => {
  const tab = await openTab(site.url);
  await tab.tool("search_site");
  await tab.page.evaluate(() =>
    document.body.insertAdjacentHTML(
      "beforeend",
      '<form toolname="search_site" tooldescription="Own form"><input name="q"></form>',
    ),
  );
  await expect.poll(async () => (await tab.tool("search_site")).description).toBe("Own form");
});

test("the older navigator.modelContext is used where it is the only one", async () => {
  const initScript = () => {
    window.names = [];
    navigator.modelContext = { registerTool: ({ name }) => void window.names.push(name) };
  };
  const tab = await openTab(site.url, { host: "none", initScript });
  await expect.poll(() => tab.page.evaluate("names")).toContain("search_site");
});

test("tools survive the back/forward cache", async () => {
  const tab = await openTab(site.url);
  await tab.tool("search_site");
  await tab.page.evaluate("window.kept = true");
  await tab.page.goto(`${site.url}/everything`);
  await tab.tool("get_current_article");
  await tab.page.goBack({ waitUntil: "commit" });
  await expect.poll(tab.names).not.toContain("get_current_article");
  expect((await tab.call("read_markdown_page", { path: "/" })).markdown).toContain("Welcome");
});

test("cancelling a call stops its request", async () => {
  let upstream;
  routes["/hangs"] = (_, res) => (upstream = res);
  const tab = await openTab(site.url);
  const controller = new AbortController();
  const call = tab.call("read_markdown_page", { path: "/hangs" }, controller.signal);
  await expect.poll(() => upstream).toBeDefined();
  controller.abort();
  expect((await call).status).toBe("Canceled");
  await expect.poll(() => upstream.destroyed).toBe(true);
});

test.each([
  "script-src 'nonce-abc' 'strict-dynamic'",
  "default-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types none",
])("tools work under the policy %s", async (policy) => {
  routes["/strict"] = send(HOME, { "content-security-policy": policy });
  const tab = await openTab(`${site.url}/strict`);
  expect((await tab.call("read_markdown_page", { path: "/tea" })).markdown).toContain("Oolong");
  expect([(await tab.call("search_site", { query: "oolong" })).count, faultsIn(tab)]).toEqual([1, []]);
});

test("a policy without connect-src gives an error that names it", async () => {
  routes["/closed"] = send(HOME, { "content-security-policy": "default-src 'none'; script-src 'self'" });
  expect((await (await openTab(`${site.url}/closed`)).call("search_site", { query: "tea" })).error.message).toContain(
    "connect-src",
  );
});

test("a tag pasted by hand is obeyed, and a same-origin frame adds no second copy of each tool", async () => {
  routes["/pasted"] = htmlPage(
    "Pasted",
    '<iframe src="/tea"></iframe><script type="module" src="/.webmcp/bridge.js" data-packs="search"></script>',
  );
  const tab = await openTab(`${site.url}/pasted`);
  await tab.page.waitForLoadState("networkidle");
  await expect.poll(tab.names).toEqual(["search_site"]);
});

test("a React page with <header> and no <head> hydrates without an error", async () => {
  const contents = `
    import { useEffect } from "react";
    import { hydrateRoot } from "react-dom/client";
    function App() {
      useEffect(() => { window.hydrated = true; }, []);
      return <header><h1>Shop</h1></header>;
    }
    hydrateRoot(document.getElementById("app"), <App />);`;
  const [bundle] = buildSync({
    stdin: { contents, loader: "jsx", resolveDir: projectPath() },
    jsx: "automatic",
    bundle: true,
    write: false,
  }).outputFiles;
  routes["/app.js"] = script(bundle.text);
  routes["/favicon.ico"] = script("");
  routes["/react"] = '<!doctype html><div id="app"><header><h1>Shop</h1></header></div><script src="/app.js"></script>';
  const tab = await openTab(`${site.url}/react`);
  await tab.tool("search_site");
  await tab.page.waitForFunction("window.hydrated");
  expect([await tab.page.locator("head > script[src*=bridge]").count(), tab.errors]).toEqual([1, []]);
});

test("the site's own scripts can import the search, with no WebMCP", async () => {
  const { page } = await openTab(site.url, { host: "none" });
  const found = await page.evaluate(
    `import("/.webmcp/search.js").then(({ search }) => search("oolong", { limit: 1 }))`,
  );
  expect(found.results.map(({ title }) => title)).toEqual(["Tea"]);
});
