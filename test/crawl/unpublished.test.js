import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { guardOf } from "../../src/node/http/htaccess.ts";
import { contentsOf } from "../hosts/site.js";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { answering, changingSite, linksTo, operated } from "./changing-site.js";
import { indexFiles } from "./crawling.js";

const page = (title, body = "", head = "") => htmlPage(title, `<p>About ${title}.</p>${body}`, head);
const sitemap = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>https://example.com${path}</loc></url>`).join("")}</urlset>`;

describe("a folder", () => {
  const files = {
    "index.html": page("Home", linksTo(["linked"])),
    "linked.html": page("Linked", linksTo(["caf%c3%a9/index.html?from=here#top"])),
    "café/index.html": page("Deep"),
    "listed/index.html": page("Listed"),
    "draft.html": page("Draft", linksTo(["draft-2.html"])),
    "draft-2.html": page("Second draft"),
  };

  test.each([
    ["sitemap.xml", sitemap("/listed/")],
    ["sitemap.xml", sitemap("/project/", "/project/listed/")],
    ["sitemap-0.xml.gz", gzipSync(sitemap("/listed"))],
    ["Sitemap.txt", "\ufeffhttps://example.com/listed/index.html\r\n"],
  ])("with a %s publishes what it or a link names", async (name, content) => {
    const { indexed, why } = await indexFiles(tempFolder({ ...files, [name]: content }));
    expect(indexed).toEqual(["/", "/caf%C3%A9/", "/linked.html", "/listed/"]);
    expect(why).toEqual({ "/draft.html": "unlisted", "/draft-2.html": "unlisted" });
  });

  test("publishes every file where no sitemap lists any, and those that `crawl.start` leads to", async () => {
    expect((await indexFiles(tempFolder({ ...files, "sitemap.xml": sitemap() }))).indexed).toHaveLength(6);
    const mapped = tempFolder({ ...files, "sitemap.xml": sitemap("/listed/") });
    expect((await indexFiles(mapped, { crawl: { start: ["/draft"] } })).indexed).toHaveLength(6);
  });

  test("publishes a page outside it only if a link leads there", async () => {
    const outside = tempFolder({ "a.html": page("Shared"), "b.html": page("Private"), "c.html": page("Other") });
    const folder = tempFolder({ "index.html": page("Home", linksTo(["more/a.html"])) });
    symlinkSync(outside, join(folder, "more"));
    symlinkSync(join(outside, "c.html"), join(folder, "c.html"));
    const { indexed, skipped } = await indexFiles(folder);
    expect(indexed).toEqual(["/", "/more/a.html"]);
    const skip = { reason: "unlisted", detail: "a symbolic link leads out of the folder" };
    expect(skipped).toEqual(["/c.html", "/more/b.html", "/more/c.html"].map((path) => ({ path, ...skip })));
  });
});

describe("an .htaccess file", () => {
  const PASSWORD = "AuthType Basic\r\nAuthUserFile /etc/users\r\nRequire valid-user\r\n";

  test.each([
    [{ "a/.htaccess": PASSWORD }, "a/.htaccess"],
    [{ ".htaccess": "\ufeffREQUIRE USER ann" }, ".htaccess"],
    [{ "a/b/.htaccess": "Order deny,allow\nDeny from all\nAllow from 10.0.0.1" }, "a/b/.htaccess"],
    [{ "a/.htaccess": "<IfModule mod_authz_core.c>\n  Require ip 10.0.0.0/8\n</IfModule>" }, "a/.htaccess"],
    [{ "a/.htaccess": "<Limit GET POST>\nrequire group staff\n</Limit>" }, "a/.htaccess"],
    [{ ".htaccess": `<Files "p*.html">\n${PASSWORD}</Files>`, "a/.htaccess": "Require all granted" }, ".htaccess"],
    [{ ".htaccess": '<FilesMatch "(?i)^PAGE\\.">\nRequire all denied\n</FilesMatch>' }, ".htaccess"],
    [{ ".htaccess": '<FilesMatch "\\.(bak|sql)$">\nRequire all denied\n</FilesMatch>' }, undefined],
    [{ ".htaccess": "# Require valid-user\nRewriteEngine On" }, undefined],
    [{ ".htaccess": "<LimitExcept GET HEAD>\nRequire valid-user\n</LimitExcept>" }, undefined],
    [{ ".htaccess": "<RequireAll>\nRequire all granted\nRequire not ip 192.0.2.7\n</RequireAll>" }, undefined],
    [{ "a/.htaccess": PASSWORD, "a/b/.htaccess": "Require all granted" }, undefined],
  ])("%j guards a/b/page.html by %s", (files, guard) => {
    expect(guardOf(tempFolder({ ...files, "a/b/page.html": "" }), "a/b/page.html")).toBe(guard);
  });

  test("closes its folder to the server and the index, and the owner is told", async () => {
    const site = await serve({
      "index.html": page("Home", linksTo(["/staff/"])),
      ".htaccess": `<Files pay.html>\n${PASSWORD}</Files>`,
      "pay.html": page("CANARY-pay"),
      "staff/.htaccess": PASSWORD,
      "staff/index.html": page("CANARY-staff"),
      "staff/rota.csv": "CANARY-rota",
    });
    for (const path of ["/pay", "/staff/", "/st%61ff//rota.csv", "/staff%2frota.csv", "/staff/index.html.md"])
      expect(await raw(site.url + path), path).toMatchObject({ status: 403, text: expect.stringMatching(/htaccess/) });
    for (const path of ["/llms-full.txt", "/pay.md", "/staff.md", "/pay.html/", "/pay.html%2f", "/pay/."])
      expect((await raw(site.url, { path })).text, path).not.toContain("CANARY");
    await site.waitFor(/\.htaccess keeps strangers out.*2 pages/);
  });

  test.each(["serve", "build", "index"])("that closes the whole site stops %s", async (command) => {
    const folder = tempFolder({ ".htaccess": PASSWORD, "index.html": page("Home") });
    const more = { serve: ["--port", "0"], build: [], index: ["--out", join(tempFolder(), "out")] }[command];
    expect(await toolfront([command, folder, ...more])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(".htaccess keeps strangers out"),
    });
  });
});

describe("text that a page reserves", () => {
  const data = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
  const paid = { "@type": "NewsArticle", isAccessibleForFree: false };
  const part = (cssSelector) => ({ "@type": "WebPageElement", isAccessibleForFree: "False", cssSelector });
  const WALL = '<div class="wall"><p>CANARY text.</p></div>';
  const files = {
    "index.html": page("Home", "", data(["/a", "/b"].map((url) => ({ ...paid, url })))),
    "fair.html": page("Fair", "", data({ "@type": "Event", isAccessibleForFree: false })),
    "teaser.html": page("Teaser", WALL, data({ ...paid, articleBody: "CANARY body", hasPart: [part(".wall")] })),
    "snippet.html": page(
      "Snippet",
      "<p>Open <span DATA-NOSNIPPET>CANARY word</span></p><section data-nosnippet><details><summary>CANARY?</summary>CANARY.</details></section>",
    ),
    "paid.html": page("Paid", WALL, data({ "@graph": [{ ...paid, isAccessibleForFree: "http://schema.org/False" }] })),
    "astray.html": page("Astray", WALL, data({ ...paid, hasPart: part(".renamed") })),
    "micro.html": page(
      "Micro",
      `<article itemscope itemtype="https://schema.org/Article"><meta itemprop="isAccessibleForFree" content="false">${WALL}</article>`,
    ),
  };

  test("is in no file that a build writes", async () => {
    const folder = tempFolder(files);
    const { stdout } = await toolfront(["build", folder, "--verbose"]);
    const written = Object.entries(contentsOf(folder)).filter(([file]) => !(file in files));
    expect(written.filter(([, text]) => text.includes("CANARY")).map(([file]) => file)).toEqual([]);
    expect(stdout.match(/\S+(?=: marked as paid)/g).sort()).toEqual(["/astray.html", "/micro.html", "/paid.html"]);
    const fullText = Object.fromEntries(written)["llms-full.txt"];
    for (const text of ["About Home", "About Fair", "About Teaser", "for paying readers", "About Snippet"])
      expect(fullText).toContain(text);
  });

  test("is in no Markdown that a server makes, while the page is served whole", async () => {
    const site = await serve(files);
    for (const name of ["teaser", "snippet"]) {
      const whole = await site.call("read_markdown_page", { path: `/${name}.html`, wholePage: true });
      for (const text of [JSON.stringify(whole), (await raw(`${site.url}/${name}.html.md`)).text])
        expect(text).toMatch(/^(?!.*CANARY).*About/s);
    }
    expect(await raw(`${site.url}/paid.html.md`)).toMatchObject({ status: 403, text: expect.stringMatching(/paid/) });
    const negotiated = await raw(`${site.url}/paid.html`, { headers: { accept: "text/markdown, text/html" } });
    expect(negotiated).toMatchObject({ status: 200, text: expect.stringContaining(WALL) });
  });
});

test("the answer to a visitor with a cookie makes the crawler look for itself", async () => {
  const origin = await changingSite(6);
  const site = await operated(origin.url);
  const forMember = (req, res) => answering(req.headers.cookie ? 403 : 304)(req, res);
  origin.fault = (path) => ({ "/page/1": answering(410), "/page/3": forMember })[path];
  origin.texts.set("/page/2", "All about samovars.");
  for (const path of ["/page/3", "/page/2", "/page/1"]) await raw(site.url + path, { headers: { cookie: "_ga=1" } });
  await expect.poll(() => site.find("topic1")).not.toContain("/page/1");
  await expect.poll(() => site.find("samovars")).toEqual(["/page/2"]);
  expect(await site.find("topic3")).toEqual(["/page/3"]);
});

test("a list that quotes a withdrawn page loses the quotation with it", async () => {
  const origin = await changingSite(6);
  origin.texts.set("/page/0", `Our archive. ${linksTo(["/page/1"])} begins: All about topic1.`);
  const site = await operated(origin.url);
  origin.texts.delete("/page/1");
  origin.texts.set("/page/0", "Our archive is empty.");
  const answer = await (await site.post("/refresh", { paths: ["/page/1"] })).json();
  expect(answer.pages).toMatchObject([{ path: "/page/1", status: "removed" }]);
  expect((await raw(`${site.url}/llms-full.txt`)).text).toMatch(/^(?!.*topic1).*archive is empty/s);
});

test("an `exclude` that leaves out the base path still hides its page", async () => {
  const folder = tempFolder({ "index.html": page("Home"), "staff.html": page("CANARY"), "open.html": page("Open") });
  const cwd = tempFolder({ "toolfront.config.json": '{"exclude": ["/staff", "/"]}' });
  await toolfront(["build", folder, "--base", "/docs/"], { cwd });
  expect(contentsOf(folder)["llms-full.txt"]).toMatch(/^(?!.*CANARY).*About Open/s);
});
