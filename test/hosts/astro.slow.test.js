// The Astro integration, on the oldest and the newest major version.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { freePort, raw } from "../support/http.js";
import { processesIn } from "../support/process-stats.js";
import {
  astroProject,
  binOf,
  buildWith,
  canRunAstro7,
  inFolder,
  MAJORS,
  NO_DOT,
  project,
  serveFiles,
  start,
  startDevServer,
} from "./frameworks.js";
import { expectSame, makeCalls } from "./same-calls.js";
import { SITE } from "./site.js";

const configWith = (
  settings,
  integration = "",
) => `import node from "@astrojs/node"; import toolfront from "toolfront/astro";
  export default { ${settings}, adapter: node({ mode: "standalone" }), integrations: [toolfront(), ${integration}] };`;
const component = (script, html) => `---\n${script}\n---\n<Fragment set:html={${JSON.stringify(html)}} />`;

async function startBuilt(root, env) {
  const port = await freePort();
  const running = start(root, ["dist/server/entry.mjs"], { ...env, HOST: "127.0.0.1", PORT: `${port}` });
  await running.waitFor(/listening/);
  return `http://127.0.0.1:${port}`;
}

/** Each way to show a page to its authors alone. */
const DRAFTS = {
  prod: "!import.meta.env.PROD",
  dev: "import.meta.env.DEV",
  "node-env": 'process.env.NODE_ENV !== "production"',
  mode: 'import.meta.env.MODE !== "live"',
  "env-file": 'import.meta.env.SHOW_DRAFTS !== "no"',
  command: '__COMMAND__ === "dev"',
  address: 'Astro.clientAddress === "127.0.0.1"',
};
const NOT_FOUND = "return new Response(null, { status: 404 });";
const BLOG = {
  "live.config.ts": configWith(
    'output: "server" as const',
    `{ name: "command", hooks: { "astro:config:setup": ({ command, updateConfig }) =>
      void updateConfig({ vite: { define: { __COMMAND__: JSON.stringify(command) } } }) } }`,
  ),
  ".env.live": "SHOW_DRAFTS=no",
  "src/middleware.js": `export function onRequest({ request, url, rewrite }, next) {
    if (!process.env.GUARD || request.headers.has("x-password") || url.pathname === "/login") return next();
    if (process.env.GUARD === "refusal") return new Response("Sign in", { status: 404 });
    return process.env.GUARD === "rewrite" ? rewrite("/login") : next("/login");
  }`,
  "src/pages/login.astro": component("", htmlPage("Sign in")),
  "src/pages/index.astro": component(
    'await Astro.session.get("cart");',
    htmlPage("Blog", '<p>Published kettles.</p><a href="/posts/one">One</a>'),
  ),
  "src/pages/posts/[id].astro": component(
    `if (Astro.params.id !== "one") ${NOT_FOUND}`,
    htmlPage("Post", "<p>A published teapot.</p>"),
  ),
  ...Object.fromEntries(
    Object.entries(DRAFTS).map(([name, isShown]) => [
      `src/pages/${name}.astro`,
      component(`if (!(${isShown})) ${NOT_FOUND}`, htmlPage(name, `<p>CANARY ${name}</p>`)),
    ]),
  ),
};

let reference;
beforeAll(async () => {
  reference = await makeCalls((await serve(SITE)).url);
});

describe("Astro 5", () => testAstro());
describe.skipIf(!canRunAstro7)("Astro 7", () => testAstro(MAJORS));

function testAstro(modules) {
  it("gives the tools of every host in the dev server", async () => {
    const { url } = await startDevServer("astro", astroProject(SITE, "/shop", {}, modules));
    await expectSame({ url, base: "/shop" }, reference);
  });

  it("gives them in a static build", async () => {
    const folder = await buildWith("astro", astroProject(SITE, "/shop", NO_DOT, modules));
    await expectSame({ url: await serveFiles(folder, "/shop/"), base: "/shop", isStatic: true }, reference);
  });

  it("gives them on a server with one page built ahead, and builds that beside a dev server", async () => {
    const pages = Object.entries(SITE).map(([file, html]) => [
      file.replace(/html$/, "astro"),
      component(`export const prerender = ${file.startsWith("plans")};`, html),
    ]);
    const root = project(
      {
        ...inFolder("src/pages", Object.fromEntries(pages)),
        "astro.config.js": configWith('base: "/shop", output: "server"'),
      },
      modules,
    );
    const dev = await startDevServer("astro", root);
    await buildWith("astro", root);
    expect((await raw(`${dev.url}/shop/plans/`)).status).toBe(200);
    await dev.stop();
    await expect.poll(() => processesIn(root)).toEqual([]);
    await expectSame({ url: await startBuilt(root), base: "/shop" }, reference);
  });

  describe("a server with drafts", () => {
    let root;
    beforeAll(async () => {
      root = project(BLOG, modules);
      await buildWith("astro", root, "--config", "live.config.ts", "--mode", "live");
    });

    it("publishes only what production serves to a stranger, and leaves nothing behind", async () => {
      expect(processesIn(root)).toEqual([]);
      expect(readdirSync(join(root, ".toolfront"))).toEqual([".gitignore"]);
      const { text } = await raw(`${await startBuilt(root)}/llms-full.txt`);
      expect(text).toMatch(/Published kettles.*A published teapot/s);
      expect(text.match(/CANARY.*/g)).toBeNull();
    });

    it.each(["refusal", "rewrite", "next"])(
      "keeps the index behind a guard by %s, set only where it runs",
      async (GUARD) => {
        const url = await startBuilt(root, { GUARD });
        const search = `/.webmcp/call/search_site?input=${encodeURIComponent('{"query":"teapot"}')}`;
        for (const path of [search, "/llms-full.txt", "/posts/one.md"]) {
          expect((await raw(url + path)).text, path).toMatch(/^Sign in|<h1>Sign in/);
          expect((await raw(url + path, { headers: { "x-password": "staging" } })).text, path).toContain("teapot");
        }
      },
    );
  });

  it("fails the build with the page's own error, if the home page has one", async () => {
    const index = component('throw new Error("No database here");', "");
    const root = project(
      { "astro.config.js": configWith('output: "server"'), "src/pages/index.astro": index },
      modules,
    );
    const build = start(root, [binOf("astro", root), "build"]);
    expect(await build.exited).toBe(1);
    expect(build.output()).toContain("No database here");
    expect(processesIn(root)).toEqual([]);
  });
}

it("builds a site that runs only on Cloudflare, with the tools that need no index", async () => {
  const root = project({
    "astro.config.js": configWith('output: "server"').replace(/node\(.*?\)/, '{ ...$&, name: "@astrojs/cloudflare" }'),
    "src/pages/index.astro": component(
      "process.env.BINDING.length;",
      htmlPage("Home", "<p>Kettles from the edge.</p>"),
    ),
  });
  const build = start(root, [binOf("astro", root), "build"]);
  expect(await build.exited, build.output()).toBe(0);
  expect(build.output()).toContain("no index and no search");
  const tab = await openTab(await startBuilt(root, { BINDING: "set" }));
  expect(await tab.call("read_markdown_page", { path: "/" })).toEqual(
    expect.objectContaining({ markdown: expect.stringContaining("Kettles") }),
  );
});
