import { readdirSync, rmSync, watch, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { freePort, raw, startOrigin, TAG } from "../support/http.js";

const titles = async (site, query) => (await site.call("search_site", { query })).results?.map(({ title }) => title);

test("a folder is served without its dot files, and indexed again when it changes", async () => {
  const site = await serve({
    "index.html": htmlPage("Home", "<p>Kettles</p>"),
    "docs/about.html": htmlPage("About", "<p>Teapots</p>"),
    "404.html": htmlPage("Lost", "<p>Nothing here</p>"),
    ".env": "SECRET",
    ".git/config": "SECRET",
    "toolfront.config.json": "SECRET",
    ".well-known/security.txt": "Contact",
  });
  for (const path of [
    "/.env",
    "/%2eenv",
    "/.git/config",
    "/toolfront.config.json",
    "/docs/",
    "/..%2f..%2fetc/passwd",
    "/nope",
  ]) {
    expect([path, (await raw(site.url + path)).status]).toEqual([path, 404]);
  }
  expect((await raw(`${site.url}/nope`)).text).toContain("Nothing here");
  expect((await raw(`${site.url}/.well-known/security.txt`)).text).toBe("Contact");
  expect((await raw(`${site.url}/docs/about`)).headers["content-type"]).toBe("text/html");
  expect(await raw(site.url, { headers: { range: "bytes=0-8" } })).toMatchObject({ status: 206, text: "<!doctype" });
  expect(await titles(site, "nothing here")).toEqual([]);

  writeFileSync(join(site.target, "new.html"), htmlPage("New", "<p>Teapots</p>"));
  rmSync(join(site.target, "docs/about.html"));
  await expect.poll(() => titles(site, "teapots")).toEqual(["New"]);
});

test("pages are served during the crawl; a timer refreshes; a restart answers at once, unless the owner has excluded more", async () => {
  let release;
  const routes = {
    "/": htmlPage("Home", '<a href="/slow">Slow</a>'),
    "/slow": (_, res) => (release = () => res.writeHead(404).end()),
  };
  const origin = await startOrigin(routes);
  const first = await serve(origin.url, { config: { crawl: { refreshMinutes: 0.005 } }, indexed: false });
  await expect.poll(() => release).toBeDefined();
  expect([(await raw(first.url)).text.match(TAG).length, (await first.health()).indexed]).toEqual([1, false]);
  routes["/slow"] = htmlPage("Slow", "<p>Samovars</p>");
  release();
  await expect.poll(() => titles(first, "samovars")).toEqual(["Slow"]);
  // The report follows its snapshot.
  await first.waitFor(/Indexed 2 pages/);
  await first.stop();
  await origin.close();

  const second = await serve(origin.url, { cwd: first.cwd, indexed: false });
  expect(await titles(second, "samovars")).toEqual(["Slow"]);
  await second.waitFor(/Cannot index/);
  expect((await raw(`${second.url}/llms-full.txt`)).text).toContain("Samovars");
  expect((await toolfront(["why", "/slow"], { cwd: first.cwd })).stdout).toBe("/slow is indexed.\n");
  await second.stop();

  writeFileSync(first.configFile, '{"exclude": ["/slow"]}');
  expect((await (await serve(origin.url, { cwd: first.cwd, indexed: false })).health()).indexed).toBe(false);
});

test("a kill while a snapshot is being written loses nothing", async () => {
  const pages = Object.fromEntries(
    Array.from({ length: 200 }, (_, i) => [`p${i}.html`, htmlPage(`Page ${i}`, `<p>Subject${i} text</p>`)]),
  );
  const site = await serve(pages);
  const snapshots = join(site.cwd, ".toolfront/snapshots");
  const watcher = watch(
    join(snapshots, readdirSync(snapshots)[0]),
    (_, name) => name.startsWith("draft-") && site.stop("SIGKILL"),
  );
  onTestFinished(() => watcher.close());
  writeFileSync(join(site.target, "new.html"), htmlPage("New", "<p>More</p>"));
  await site.exited;
  const restarted = await serve(site.target, { cwd: site.cwd, indexed: false });
  expect((await restarted.health()).pages).toBeGreaterThanOrEqual(200);
  expect((await titles(restarted, "subject77"))[0]).toBe("Page 77");
});

test("with --site the crawl meets the password in front, unless the owner says otherwise", async () => {
  const origin = await startOrigin({
    "/": htmlPage("Home", '<a href="/members">Members</a>'),
    "/members": htmlPage("Members", "<p>CANARY</p>"),
  });
  const port = await freePort();
  const front = await startOrigin((req, res) => {
    if (req.url.startsWith("/members")) return res.writeHead(401).end();
    const forward = request(
      { port, host: "127.0.0.1", path: req.url, method: req.method, headers: req.headers },
      (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers)),
    );
    req.pipe(forward.on("error", () => res.destroy()));
  });
  const guarded = await serve(origin.url, { port, args: ["--site", front.url, "--verbose"] });
  await guarded.waitFor(/Indexed 1 page.*publish.*\nSkipped \/members: needs a password/);
  expect((await raw(`${front.url}/llms-full.txt`)).text).not.toContain("CANARY");
  expect((await raw(`${guarded.url}/llms.txt`)).text).toContain(`(${front.url}/index.html.md)`);

  const direct = await serve(origin.url, { config: { site: front.url, crawl: { via: "origin" } } });
  expect(await titles(direct, "canary")).toEqual(["Members"]);
});

test("a client-rendered React site is searchable and readable with --render", async () => {
  const contents = `
    import { useEffect, useState } from "react";
    import { createRoot } from "react-dom/client";
    function Care() {
      const [text, setText] = useState("");
      useEffect(() => void fetch("/care.json").then((r) => r.json()).then(setText), []);
      return <main><h1>Care</h1><h2 id="rust">Rust</h2><p>{text}</p><p style={{ display: "none" }}>Unseen</p></main>;
    }
    const home = <main><h1>Iron kettles</h1><a href="/guides/care">Care guide</a></main>;
    createRoot(document.getElementById("root")).render(location.pathname === "/" ? home : <Care />);`;
  const [bundle] = buildSync({
    stdin: { contents, loader: "jsx", resolveDir: projectPath() },
    jsx: "automatic",
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  const files = {
    "index.html":
      '<!doctype html><meta charset="utf-8"><title>App</title><div id="root"></div><script src="/app.js"></script>',
    "app.js": bundle.text,
    "care.json": '"Dry the kettle after each use."',
  };
  const site = await serve(files, { args: ["--render"] });
  const tab = await openTab(site.url);
  const { results } = await tab.call("search_site", { query: "how to dry a kettle" });
  const { markdown } = await tab.call("read_markdown_page", { path: results[0].url });
  expect(markdown).toContain("Dry the kettle after each use.");
  expect(markdown).not.toContain("Unseen");
  expect((await raw(`${site.url}/guides/care.md`)).text).toContain("Dry the kettle");
});
