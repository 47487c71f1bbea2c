import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { beforeAll, describe, expect, test } from "vitest";
import { CATALOG } from "../../src/node/check/catalog.ts";
import { Findings } from "../../src/node/check/findings.ts";
import { checkBlockers } from "../../src/node/check/rules/blockers.ts";
import { parseHtmlText } from "../../src/text/html.ts";
import { projectPath } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { trialToken } from "../support/trial-token.js";
import { check, errorsOf, linesOf, read } from "./check.js";
import { CLEAN_SITE, CREDENTIAL, FAULTS, FAULTY_SITE, html, page, script, send, tool } from "./pages.js";

let faulty;
let clean;
beforeAll(async () => {
  [faulty, clean] = await Promise.all([startOrigin(FAULTY_SITE), startOrigin(CLEAN_SITE)]);
});
const onePage = async (handler, routes) => (await startOrigin({ "/": handler, ...routes })).url;
const about = (pattern, report) => linesOf(report).filter((line) => pattern.test(line));

describe("in a browser", () => {
  test("each fault is found, and nothing else; no secret is repeated, and nothing is sent", async () => {
    const report = await check(faulty.url);
    expect(linesOf(report).sort()).toEqual(FAULTS.toSorted());
    expect(report).toMatchObject({ partial: false, summary: { errors: 25, warnings: 19 } });
    expect(JSON.stringify(report)).not.toMatch(RegExp(`${CREDENTIAL}|made-up-value`));
    const sources = Object.fromEntries(report.tools.map(({ name, source }) => [name, source]));
    expect(sources.terse).toEqual({ kind: "script", where: `${faulty.url}/tools.js:6` });
    expect(sources.pay).toEqual({ kind: "form", where: 'form[toolname="pay"]' });
    const posted = faulty.requests.filter(({ method }) => method !== "GET").map(({ url }) => url);
    expect(posted).toEqual(["/rpc"]);
    expect(faulty.requests.filter(({ url }) => /^\/(cart|order|send)/.test(url))).toEqual([]);
  });

  test("the twin has none, but for a token that nobody signed", async () => {
    const report = await check(clean.url);
    expect(linesOf(report)).toEqual(["note token-signature token"]);
    expect(report.tools).toHaveLength(6);
    expect(report.passed).toContain("MCP: a server at /mcp.");
  });

  test.each([
    ["/policy", ["permissions-policy Permissions-Policy"]],
    ["/cluster", ["origin-agent-cluster Origin-Agent-Cluster"]],
    ["/csp", ["csp-blocks-script /tools.js", "csp-blocks-script inline script"]],
    ["/outdated", ["api-outdated /outdated"]],
  ])("%s has no tools, and the cause is named", async (path, causes) => {
    const report = await check(faulty.url + path);
    expect(report.tools).toEqual([]);
    expect(errorsOf(report)).toEqual([...causes, "mcp-broken /rpc"].map((cause) => `error ${cause}`));
  });

  test("forms and tools count in frames and shadow roots, and after a script's redirect", async () => {
    const form = (name) => `<form toolname=${name}><input name=a></form>`;
    const url = await onePage(page("<script>location.replace('/next')</script>"), {
      "/next": page(`<p><template shadowrootmode="open">${form("shaded")}</template></p><iframe src="/in"></iframe>`),
      "/in": page(`${form("framed")}<script>${tool("inner")}</script>`),
    });
    const report = await check(url);
    expect(report).toMatchObject({ url: `${url}/next`, tools: [{ name: "inner", source: { where: `${url}/in:1` } }] });
    expect(errorsOf(report).join()).toMatch(/form-incomplete.*framed.*form-incomplete.*shaded/);
  });
});

describe("without a browser", () => {
  test("the same faults are read from the page and its scripts, bar those that only running shows", async () => {
    const report = await read(faulty.url);
    const onlyRun = ["error registration-failed schema_as_text", "error name-duplicate twice"];
    const expected = [...FAULTS.filter((line) => !onlyRun.includes(line)), "error schema-invalid schema_as_text"];
    expect(linesOf(report).sort()).toEqual(expected.sort());
    expect(report.partial).toBe(true);
    expect(linesOf(await read(clean.url))).toEqual([]);
  });

  test("constants are followed, and what a script computes is not judged", async () => {
    const source = `const N="get_tea",S={type:"objekt"};for(const t of[{name:N,description:d(),inputSchema:S,
      annotations:{readOnlyHint:!0},execute(){}},{...base,name:"get_more",inputSchema:make(),execute(){}}])
      document.modelContext.registerTool(t)`;
    const report = await read(await onePage(page('<script src="a.js"></script>'), { "/a.js": script(source) }));
    expect(report.tools.map(({ name }) => name)).toEqual(["get_more", "get_tea"]);
    expect(about(/get_/, report)).toEqual(["error schema-invalid get_tea"]);
  });

  test("a BOM, CRLF, upper-case tags and a legacy charset change nothing", async () => {
    const text = page('\n<form toolname="caffe" tooldescription="Un caffè.">\n<input name="età"></form>');
    const shouted = text.replace(/<\/?\w+|tool\w+=/g, (tag) => tag.toUpperCase()).replaceAll("\n", "\r\n");
    const bodies = [text, `\ufeff${shouted}`, iconv.encode(text.replace("utf-8", "windows-1252"), "windows-1252")];
    const url = await onePage((req, res) => html(bodies[0])(req, res));
    const reports = [];
    for (; bodies.length > 0; bodies.shift()) reports.push({ ...(await read(url)), checkedAt: "" });
    expect(reports[0].findings.map(({ message }) => message).join()).toMatch(/Un caffè.*età/);
    expect(reports.slice(1)).toEqual([reports[0], reports[0]]);
  });

  test("a schema past the limits is named, not judged, and a flood of findings is cut", async () => {
    const deep = `${'{"items":'.repeat(40)}{}${"}".repeat(40)}`;
    const tools = [...Array(40).keys()].map((i) => tool(`bad ${i}`));
    const report = await read(
      await onePage(page(`<script>${tools.join("") + tool("deep", { inputSchema: JSON.parse(deep) })}</script>`)),
    );
    expect(about(/deep/, report)).toEqual(["warning schema-large deep"]);
    expect(report.tools.find(({ name }) => name === "deep").inputSchema).toBeUndefined();
    expect([errorsOf(report).length, report.summary.errors]).toEqual([25, 40]);
  });
});

describe("around the page", () => {
  const soon = Math.round(Date.now() / 1000) + 86_400;
  test.each([
    ["none", () => [], ["warning token-missing"]],
    ["another origin's", () => [trialToken()], ["error token-invalid"]],
    ["one cut short", (origin) => [trialToken({ origin }).slice(0, 100)], ["error token-invalid"]],
    ["one about to end", (origin) => [trialToken({ origin, expiry: soon })], ["warning token-expiring"]],
    ["old and new", (origin) => [1, 4e9].map((expiry) => trialToken({ origin, expiry })), ["warning token-invalid"]],
  ])("tokens: %s", async (_, tokensFor, expected) => {
    const metas = () => tokensFor(url).map((token) => `<meta http-equiv="Origin-Trial" content="${token}">`);
    const url = await onePage((req, res) => html(page("", metas().join("")))(req, res));
    expect(about(/token-/, await read(url)).map((line) => line.split(" ", 2).join(" "))).toEqual(expected);
  });

  test("a site that answers every path with its home page has no extras, which are only warnings", async () => {
    const site = await startOrigin(html(page(""), { "permissions-policy": "tools=()" }));
    const report = await read(site.url);
    expect(report.findings.map(({ id }) => id).join(" ")).toBe(
      "no-tools permissions-policy token-missing llms-txt-missing markdown-missing sitemap-missing json-ld-missing mcp-missing " +
        "ai-catalog-missing api-catalog-missing skills-missing link-header-missing robots-missing",
    );
    expect(report.summary.errors).toBe(0);
    expect(site.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  const tag = (nonce) => page("", `<script type="module" src="/.webmcp/bridge.js" nonce="${nonce}"></script>`);
  const bridge = { "/.webmcp/bridge.js": script("") };
  const health = { "/.webmcp/health": send("application/json", '{"indexed":true,"enabled":true}') };
  test.each([
    ["the right nonce", tag("abc"), "script-src 'nonce-abc'", bridge, []],
    ["a stale nonce", tag("old"), "script-src 'nonce-abc'", bridge, ["error csp-blocks-bridge"]],
    ["no connect-src", tag(""), "default-src 'none'; script-src 'self'", bridge, ["error csp-blocks-fetch"]],
    ["a hidden dot folder", tag(""), "", {}, ["error bridge-broken"]],
    ["hashes only", page(""), "script-src 'sha256-AAAA'", health, ["error csp-blocks-bridge"]],
    ["no tag", page(""), "", health, ["warning bridge-absent"]],
  ])("Toolfront with %s", async (_, body, policy, routes, expected) => {
    const report = await read(await onePage(html(body, { "content-security-policy": policy }), routes));
    expect(about(/^\w+ (csp|bridge)/, report).map((line) => line.split(" ", 2).join(" "))).toEqual(expected);
  });

  test("plain http is an error away from localhost", () => {
    const findingsAt = (url) => {
      const found = new Findings();
      const fetched = { url: new URL(url), status: 200, headers: new Headers(), root: parseHtmlText("") };
      checkBlockers({ page: fetched, scripts: [], seen: { tools: [], refusals: [] }, usesWebMcp: true }, found);
      return errorsOf({ url, ...found.result() });
    };
    expect(findingsAt("http://tea.example/")).toEqual(["error insecure-context http://tea.example"]);
    expect(findingsAt("https://tea.example/")).toEqual([]);
  });

  test("what is no page is refused with the reason, and no redirect to an action is followed", async () => {
    const to = (location) => (_, res) => res.writeHead(302, { location }).end();
    const site = await startOrigin({
      "/loop": to("/loop"),
      "/out": to("/logout"),
      "/data": send("application/json", "{}"),
      "/gone": (_, res) => res.writeHead(410, { "content-type": "text/html" }).end(page("")),
    });
    await expect(read(`${site.url}/loop`)).rejects.toThrow("redirects more than 10 times");
    await expect(read(`${site.url}/out`)).rejects.toThrow(/logout, which looks as if it would change/);
    await expect(read(`${site.url}/data`)).rejects.toThrow("is application/json, not an HTML page");
    expect(errorsOf(await read(`${site.url}/gone`))).toEqual(["error page-status /gone"]);
    expect(site.requests.map(({ url }) => url)).not.toContain("/logout");
  });
});

test("docs/check.md lists every finding", () => {
  const manual = readFileSync(projectPath("docs/check.md"), "utf8");
  expect(Object.keys(CATALOG).filter((id) => !manual.includes(`\`${id}\``))).toEqual([]);
});
