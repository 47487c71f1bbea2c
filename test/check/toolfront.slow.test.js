// Sites that have Toolfront in front of them.
import { expect, test } from "vitest";
import { serveConsole } from "../console/console.js";
import { buildBlog, buildService, configOf } from "../examples/build.js";
import { serve, startProcess } from "../support/cli.js";
import { projectPath } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { check, errorsOf, linesOf, read } from "./check.js";
import { page, READ_ONLY, script, tool } from "./pages.js";

const shop = async () =>
  (await startProcess(process.execPath, [projectPath("examples/shop/server.js"), "0"]).waitFor(/at (\S+)\n/))[1];

test.each([
  ["company", () => projectPath("examples/company/site"), "/trails/", "submit_trail_filter"],
  ["service", buildService, "/", "prepare_audit_request"],
  ["blog", buildBlog, "/archivio/", "filter_archive"],
  ["shop", shop, "/", "list_products"],
])("the %s example has no error, also when its tools are called", async (name, start, path, expected) => {
  const site = await serve(await start(), { config: name === "shop" ? undefined : configOf(name) });
  const report = await check(site.url + path, { call: true, settleMs: 750 });
  expect(report.tools.map(({ name }) => name)).toContain(expected);
  expect(errorsOf(report)).toEqual([]);
  expect(report.passed.join("\n")).toMatch(/^Calls.*^llms.*^Markdown.*^MCP.*^Tools/ms);
  const partial = await read(site.url + path);
  expect(partial.tools.map(({ name }) => name)).toContain("read_markdown_page");
  expect(errorsOf(partial)).toEqual([]);
});

test("the site's own tools are told from Toolfront's, and ways round the proxy are found", async () => {
  // The proxy corrects a redirect to the origin that it knows, but not one to the server behind that.
  const backend = await startOrigin({ "/teas/": page("") });
  // As error reporters do, which puts a frame of the site's below each of Toolfront's timers.
  const wrapsTimers = "const wait = setTimeout; setTimeout = (run, ms) => wait(() => run(), ms);";
  const late = `const own = () => document.modelContext.getTools().then((all) => { if (!all.length) return own();
    ${tool("search_site", READ_ONLY)}
    document.body.insertAdjacentHTML("beforeend", "<form id=note method=post><label>Text <input name=text></label></form>")});own()`;
  const origin = await startOrigin({
    "/": (_, res) =>
      res.setHeader("content-type", "text/html").end(
        page(`<p>Tea, loose and fresh.</p><script src="/site.js"></script><a href="${origin.url}/teas/">Teas</a>
          <a href="/teas">Teas</a><a href="/logout">Out</a><a href="/cart/add">Add</a><a href="/admin/">Staff</a>`),
      ),
    "/site.js": script(`${wrapsTimers}\n${late}`),
    "/teas": (_, res) => res.writeHead(301, { location: `${backend.url}/teas/` }).end(),
    "/teas/": page("<p>Sencha and Assam.</p>"),
  });
  const site = await serveConsole(origin.url, { config: { proxy: { host: "keep" } } });

  const report = await check(site.url, { call: true, settleMs: 750 });
  const sources = Object.fromEntries(report.tools.map(({ name, source }) => [name, source]));
  expect(sources.search_site).toEqual({ kind: "script", where: `${site.url}/site.js:3` });
  expect([sources.read_llms_txt.kind, sources.prepare_note.kind]).toEqual(["toolfront", "toolfront"]);
  expect(linesOf(report).filter((line) => /error|bypass|form-/.test(line))).toEqual([
    `warning link-bypasses-proxy ${origin.url}`,
    "warning redirect-bypasses-proxy /teas",
  ]);
  expect(origin.requests.filter(({ url }) => /logout|cart|admin/.test(url))).toEqual([]);
  expect((await site.api("usage")).total.calls).toBe(0);
  expect(errorsOf(await read(`${site.url}/teas`))).toEqual([`error redirect-bypasses-proxy ${site.url}/teas`]);

  // The dashboard checks this server's site, and no other.
  const other = await startOrigin({});
  const refusal = async (path) => (await site.api("check", { path })).error.message;
  expect(await refusal(other.url)).toContain(`Only pages of ${site.url}`);
  expect(await refusal(other.url.replace("http:", ""))).toContain(`Only pages of ${site.url}`);
  expect(await refusal("/logout")).toContain("seems to change something");
  expect(await refusal("/teas")).toContain("its visitors leave this server");
  expect(other.requests).toEqual([]);
});
