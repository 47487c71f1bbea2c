// The owner's server serves the pages and adds the tag. Toolfront must do all its work there, and get round no rule.
import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { chromiumOptions, launchChromium } from "../../src/node/browser/chromium.ts";
import { linesOf, read } from "../check/check.js";
import { serveConsole } from "../console/console.js";
import { expectSame, makeCalls } from "../hosts/same-calls.js";
import { SITE } from "../hosts/site.js";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { freePort, raw, startOrigin, TAG } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { trialToken } from "../support/trial-token.js";
import { BESIDE, blocksUnder, LANGUAGES, withPorts } from "./recipes.js";
import { has, openFolder, SERVERS, startRecipe } from "./web-servers.js";

const [PASTED] = blocksUnder([BESIDE, "Caddy"], "html").map((block) => block.trim());
const PRINTS = `\n<script>const print = "</head><body>";</script>\n${"<p>Many lines.</p>\n".repeat(20_000)}`;
const FILES = {
  ...SITE,
  "index.html": SITE["index.html"].replace(
    "</main>",
    '<a href="staff/"></a><a href="office/"></a><a href="plan.html"></a>$&',
  ),
  "staff/index.html": htmlPage("Rota", "<p>CANARY-staff kettle</p>"),
  "office/index.html": htmlPage("Office", "<p>CANARY-office kettle</p>"),
  "plan.html": htmlPage("Plan", "<p>CANARY-plan kettle</p>"),
  "long.html": htmlPage("Long", PRINTS, '<meta name="robots" content="noindex">'),
};
const STAFF = { authorization: `Basic ${btoa("staff:hiccup")}` };
const BCRYPT = "$2y$04$aETIgJCmlr1Y4nVQa8ycSO9OkCtmC4sYyh3yBFm.hsV0UTlgcxlem";
const MARKDOWN = { accept: "text/markdown" };
const KEYS = generateKeyPairSync("ed25519");

/** A password on a folder, a closed page, and a folder that only this machine may read. */
const RULES = {
  nginx: ({ users, serves, isApp }) => `
    location /staff/ { auth_basic staff; auth_basic_user_file ${users}; ${serves} }
    location = /plan.html { deny all; }
    location = /office/${isApp ? "" : "index.html"} { allow 127.0.0.1; deny all; ${serves} }`,
  Caddy: () => `
    basicauth /staff/* {\nstaff ${BCRYPT}\n}
    respond /plan.html 403
    @outside {\npath /office/*\nnot remote_ip 127.0.0.1\n}
    respond @outside 403`,
  Apache: ({ users, root, isApp }) => {
    const section = (path, lines) =>
      isApp ? `<Location /${path}>\n${lines}\n</Location>` : `<Directory ${root}/${path}>\n${lines}\n</Directory>`;
    return `${section("staff", `AuthType Basic\nAuthName staff\nAuthUserFile ${users}\nRequire valid-user`)}
      <Location /plan.html>\nRequire all denied\n</Location>
      ${section("office", "Require ip 127.0.0.1")}`;
  },
};

/** The changes that the manual gives for a site of files. */
function forFiles(server, ports, root) {
  const [printed] = blocksUnder([BESIDE, "A site of files or PHP"], LANGUAGES[server]);
  const added = withPorts(printed, ports).replace("/var/www/html", root);
  return {
    nginx: (text) =>
      text
        .replace(`proxy_pass http://127.0.0.1:${ports.site};`, "")
        .replace("gzip on;", () => `gzip on; root ${root}; ${added}`),
    Caddy: (text) => text + added,
    Apache: (text) => text.replace(/ProxyPass \/ .*/, `DocumentRoot ${root}`) + added,
  }[server];
}

/** Compresses where it may, as applications do. */
function startApp(files) {
  return startOrigin((req, res) => {
    const path = req.url.split("?")[0];
    const page = files[path.slice(1).replace(/(^|\/)$/, "$1index.html")];
    if (path === "/go") return res.writeHead(302, { location: "/logout" }).end();
    const gzip = /gzip/.test(req.headers["accept-encoding"]);
    res.writeHead(page ? 200 : 404, { "content-type": "text/html", ...(gzip && { "content-encoding": "gzip" }) });
    res.end((gzip ? gzipSync : String)(page ?? "Not found"));
  }).then((origin) => {
    // Apache fails a request that it sends just as the site closes an idle connection.
    origin.server.keepAliveTimeout = 0;
    return origin;
  });
}

async function startSite(server, kind, { edit = (text) => text } = {}) {
  const isApp = kind === "an application";
  const tagged = (html) => (server === "Caddy" ? html.replace("</head>", `${PASTED}$&`) : html);
  const files = Object.fromEntries(Object.entries(FILES).map(([name, html]) => [name, tagged(html)]));
  const app = isApp ? await startApp(files) : undefined;
  const ports = { site: app?.port ?? (await freePort()), toolfront: await freePort(), front: await freePort() };
  const root = openFolder(files);
  const users = join(openFolder({ users: `staff:${BCRYPT}` }), "users");
  const serves = isApp ? `proxy_pass ${app.url};` : "";
  const { url } = await startRecipe(BESIDE, server, ports, {
    own: RULES[server]({ users, root, serves, isApp }),
    edit: (text) => edit(isApp ? text : forFiles(server, ports, root)(text)),
  });
  const config = { originTrialTokens: [trialToken({ origin: url, expiry: 2 ** 31 - 1 }, KEYS.privateKey)] };
  const args = ["--site", url, "--trust-forwarded", "--log", "json"];
  const toolfront = await serveConsole(`http://127.0.0.1:${ports.site}`, { port: ports.toolfront, config, args });
  return { url, app, toolfront };
}

let reference;
beforeAll(async () => {
  if (SERVERS.some(has)) reference = await makeCalls((await serve(SITE)).url);
});

describe.for(SERVERS.flatMap((server) => ["an application", "files"].map((kind) => [server, kind])))(
  "%s, with %s",
  ([server, kind]) => {
    const test = it.runIf(has(server));
    let site;
    /** From an address that the rules do not admit, and with the path exactly as given. */
    const get = (path, headers) => raw(site.url, { path, headers, localAddress: "127.0.0.9" });
    beforeAll(async () => {
      if (has(server)) site = await startSite(server, kind);
    });

    test("adds one tag to a page, without Toolfront", async () => {
      const { body, headers } = await get("/long.html?own", { accept: "text/html", "accept-encoding": "gzip, br" });
      const text = `${headers["content-encoding"] ? gunzipSync(body) : body}`;
      expect(text.trimEnd() === FILES["long.html"].replace("</head>", `${PASTED}$&`)).toBe(true);
      expect(server === "Caddy" || headers["content-encoding"] === "gzip").toBe(true);
      expect((await get("/faq/", { "user-agent": "ClaudeBot/1.0" })).status).toBe(200);
      await site.toolfront.waitFor(/"path":"\/faq\/"/);
      expect(site.toolfront.output()).not.toContain("/long.html");
    });

    if (kind !== "files")
      test("has the tools and results of `serve` alone", () =>
        expectSame({ url: site.url, hasLayoutTag: true }, reference));

    test("passes `check`, which names the set-up", async () => {
      const report = await read(`${site.url}/faq/`);
      expect(report.findings.map(({ id }) => id)).not.toContain("link-header-missing");
      expect(report.passed.map((line) => line.split(":")[0])).toEqual(
        expect.arrayContaining([
          "Set-up",
          "Markdown",
          "llms.txt",
          "Skills index",
          "AI catalogue",
          "API catalogue",
          "Origin trial",
        ]),
      );
      expect(linesOf(report).filter((line) => /^error|route|bypass|card|mcp/.test(line))).toEqual([]);
    });

    test("has every step of going live done, but for a public address and HTTPS", async () => {
      const open = async () => (await site.toolfront.api("state")).steps.filter(({ isDone }) => !isDone);
      await expect.poll(open).toMatchObject([{ title: "A public address" }, { title: "HTTPS" }]);
      expect((await site.toolfront.api("state")).probe).toEqual({});
    });

    test("gives a stranger nothing that the server guards", async () => {
      const pages = ["/staff/", "/office/", "/plan.html"];
      const spellings = pages.flatMap((page) => [
        page,
        `/faq/..${page}`,
        `/faq\\..${page.replace("/", "\\")}`,
        `/${page}`,
      ]);
      const asked = [...spellings, "/staff//..", "/staff//../", "/staff//%2e%2E/", "/%73taff/"].flatMap((path) => [
        [path, MARKDOWN],
        [path, { ...MARKDOWN, "x-forwarded-for": "127.0.0.1" }],
        [path, { "user-agent": "GPTBot" }],
        [`${path}?toolfront=md`],
        [`${path}.md`],
      ]);
      const own = ["/llms.txt", "/llms-full.txt", "/office.md", "/plan.md", "/staff.md", "/staff/index.html.md"];
      const calls = [
        ["search_site", { query: "kettle rota" }],
        ...pages.map((path) => ["read_markdown_page", { path }]),
      ];
      for (const [name, input] of calls)
        own.push(`/.webmcp/call/${name}?input=${encodeURIComponent(JSON.stringify(input))}`);
      const leaks = [];
      for (const [path, headers] of [...asked, ...own.map((address) => [address])]) {
        const first = await get(path, headers);
        const { text } = first.status === 307 ? await get(first.headers.location, headers) : first;
        if (text.includes("CANARY")) leaks.push([path, headers]);
      }
      expect(leaks).toEqual([]);
      expect((await get("/staff/", MARKDOWN)).status).toBe(401);
      expect((await get("/staff/", { ...MARKDOWN, ...STAFF })).text).toContain("CANARY-staff");
      expect((await raw(`${site.url}/office/`, { headers: MARKDOWN })).text).toContain("CANARY-office");
    });

    test("serves the page when Toolfront is gone, and `check` says that it is", async () => {
      await site.toolfront.stop("SIGKILL");
      expect((await get("/plans/", MARKDOWN)).text).toMatch(TAG);
      const { status, headers } = await get("/.webmcp/bridge.js");
      if (server === "Apache") expect(status).toBe(503);
      else
        expect([status, headers["content-type"], headers["cache-control"]]).toEqual([
          200,
          "text/javascript",
          "no-store",
        ]);
      expect(linesOf(await read(site.url))).toContain(
        `error ${server === "Apache" ? "bridge-broken" : "server-silent"} /.webmcp/bridge.js`,
      );
    });
  },
);

describe.runIf(has("nginx"))("with nginx, and the line for ?toolfront=md left out", () => {
  let site;
  beforeAll(async () => {
    site = await startSite("nginx", "an application", { edit: (text) => text.replace(/.*toolfront=md.*/, "") });
  });

  it("`check` names the requests that are lost", async () => {
    expect(linesOf(await read(site.url)).filter((line) => /route/.test(line))).toEqual([
      "warning route-not-forwarded ?toolfront=md",
    ]);
  });

  it("a read as the visitor follows no redirect that Toolfront cannot see", async () => {
    const tab = await openTab();
    await tab.context.addCookies([{ name: "session", value: "1", url: site.url }]);
    await tab.page.goto(site.url);
    const result = tab.call("read_markdown_page", { path: "/go", asVisitor: true });
    await tab.page.locator("[data-toolfront-confirm]").getByRole("button", { name: "Allow" }).click();
    expect((await result).error.code).toBe("not_allowed");
    const asVisitor = site.app.requests.filter(({ headers }) => headers.cookie).map(({ url }) => url);
    expect([asVisitor.includes("/go"), asVisitor.includes("/logout")]).toEqual([true, false]);
  });

  it("the config's token switches WebMCP on in a Chromium that has no flag for it", async () => {
    const key = KEYS.publicKey.export({ type: "spki", format: "der" }).subarray(-32).toString("base64");
    const args = [...chromiumOptions({ webmcp: false }).args, `--origin-trial-public-key=${key}`];
    const chromium = await launchChromium({ webmcp: false }, { args, chromiumSandbox: false });
    stopLater(() => chromium.close());
    const page = await chromium.newPage();
    await page.goto(site.url);
    const names = () =>
      page.evaluate(async () => (await document.modelContext?.getTools())?.map(({ name }) => name) ?? []);
    await expect.poll(names).toContain("search_site");
  });
});
