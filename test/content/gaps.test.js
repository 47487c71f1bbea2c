import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { createServerlessHandler, folderReader } from "../../src/edge/serverless.ts";
import { content } from "../../src/packs/content/pack.ts";
import { PROSE } from "../markdown/convert.js";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { html, surveySite } from "./surveyed-site.js";

const links = (name) => Array.from({ length: 20 }, (_, i) => `<li><a href="/${i}">${name} number ${i}</a>`).join("");
const notes = `<aside>${`<p>The desk is closed on Monday, and tickets wait until Tuesday.</p>`.repeat(6)}</aside>`;
const PAGES = {
  "/aside": html(`<h1>My page</h1><p>${PROSE}</p>`, { after: notes }),
  "/menus": html(`<h1>Kiln</h1><p>${PROSE}</p>`, {
    after: `<div><ul>${links("Chapter")}</ul></div><footer>${notes}</footer>`,
  }),
  "/shell": html("<h1>Orders</h1><p>Loading your orders…</p>"),
  "/manual": html("<h1>Loading</h1><pre>Loading…</pre>"),
};

describe("a stored page", async () => {
  const { call } = await surveySite(content, PAGES);
  const read = (input, context) => call("read_markdown_page", input, context);

  test("says how much of its text is left out, and how to get that on this host", async () => {
    const readWholePage = async () => "All of it";
    expect((await read({ path: "/aside" }, { readWholePage })).note).toMatch(/^About 80% .* wholePage: true/);
    expect((await read({ path: "/aside" })).note).toMatch(/^About 80% .* open its url/);
    expect(await read({ path: "/aside", wholePage: true }, { readWholePage, indexedAt: "2030" })).toEqual({
      url: "https://example.com/aside",
      title: "My page",
      markdown: "All of it",
    });
  });

  test("says that it was still loading", async () => {
    expect((await read({ path: "/shell" })).note).toMatch(/still loading/);
  });

  test.each(["/menus", "/manual"])("has no note for %s", async (path) => {
    expect(await read({ path })).not.toHaveProperty("note");
  });
});

test("a host that was deployed with its snapshot says when the site was read", async () => {
  const [out, copy, before] = [tempFolder(), tempFolder(), new Date().toISOString()];
  await toolfront(["index", tempFolder({ "index.html": htmlPage("Home", "<p>Old text.</p>") }), "--out", out]);
  const after = new Date().toISOString();
  cpSync(out, copy, { recursive: true });
  async function read() {
    const handler = createServerlessHandler(parseConfig({}), { read: folderReader(copy), command: "index" });
    const request = new Request('https://example.com/.webmcp/call/read_markdown_page?input={"path":"/"}');
    return (await handler(request, async () => new Response("New text."))).json();
  }
  const { asOf } = await read();
  expect([before, asOf, after]).toEqual([before, asOf, after].sort());

  // As an earlier release wrote it.
  rmSync(join(copy, "indexed.json"));
  expect(Object.keys(await read())).toEqual(["url", "title", "markdown"]);
});

test("a route that is still being drawn is waited for, or said to be unfinished", async () => {
  const app = `<!doctype html><title>App</title><nav><ul>${links("A long chapter of the manual")}</ul></nav><div id="view">${PROSE}</div>
    <script>/* ${PROSE.repeat(9)} */</script>`;
  const site = await serve({ "index.html": app });
  const { page, call } = await openTab(site.url);
  const open = (path, markup) =>
    page.evaluate(
      ([path, markup]) => {
        history.pushState({}, "", path);
        view.innerHTML = markup;
      },
      [path, markup],
    );
  await call("read_markdown_page", { path: "/" });

  await open("/orders", "<h1>Orders</h1><p>Loading…</p>");
  await page.evaluate(() => setTimeout(() => (view.lastChild.textContent = "Two teapots."), 600));
  const drawn = await call("read_markdown_page", { path: "/orders" });
  expect([drawn.markdown, drawn.note]).toEqual([expect.stringContaining("Two teapots."), undefined]);

  await open("/report", `<h1>Report</h1>${`<p>${PROSE}</p>`.repeat(9)}<p>Loading…</p>`);
  expect((await call("read_markdown_page", { path: "/report" })).note).toMatch(/still loading/);
  expect((await call("get_current_article")).note).toMatch(/still loading/);
});
