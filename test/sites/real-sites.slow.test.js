import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { raw } from "../support/http.js";
import { LOGIN, servePhpSite, startPhpSite } from "../support/php-sites.js";
import { hasShared, siteFolder } from "../support/shared.js";

async function searchThenRead(tab, query) {
  const { results } = await tab.call("search_site", { query });
  return { url: results[0].url, ...(await tab.call("read_markdown_page", { path: results[0].url })) };
}

/** The text of every stored file and of both llms files. */
async function published(site) {
  const entries = readdirSync(join(site.cwd, ".toolfront"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map(({ parentPath, name }) => readFileSync(join(parentPath, name)));
  const llms = await Promise.all(
    ["llms.txt", "llms-full.txt"].map(async (name) => (await raw(`${site.url}/${name}`)).text),
  );
  return [...files.map((bytes) => (bytes[0] === 0x78 ? inflateSync(bytes) : bytes)), ...llms].join("\n");
}

describe.skipIf(!hasShared)("real sites", () => {
  test.each([
    ["python", "/", "os.makedirs exist_ok", "/library/os.html#os.makedirs", "Recursive directory creation"],
    ["apache", "/en/", "KeepAliveTimeout directive default", "/en/mod/core.html", "KeepAliveTimeout"],
    ["reference", "/index.en.html", "シェルのグロブ", "/ch01.ja.html", "グロブ"],
  ])("%s: search, then read", async (name, start, query, path, text) => {
    const site = await serve(siteFolder(name));
    const page = await searchThenRead(await openTab(site.url + start), query);
    expect(page).toMatchObject({ url: expect.stringContaining(path), markdown: expect.stringContaining(text) });
  });

  test("DokuWiki: the crawl ends with nothing private, and signing in and editing work", async () => {
    const site = await servePhpSite("dokuwiki");
    const tab = await openTab(`${site.url}/doku.php?id=start&do=login`);
    const { page } = tab;
    await page.fill("[name=u]", LOGIN.user);
    await page.fill("[name=p]", LOGIN.password);
    await Promise.all([page.waitForURL(`${site.url}/doku.php?id=start`), page.press("[name=p]", "Enter")]);
    expect(await searchThenRead(tab, "how do I add a footnote")).toMatchObject({
      url: expect.stringContaining("wiki:syntax#footnotes"),
      markdown: expect.stringContaining("double parentheses"),
    });
    expect(JSON.stringify(await tab.call("read_markdown_page", { path: "/doku.php?id=private:notes" }))).not.toContain(
      "CANARY",
    );
    expect((await tab.call("read_markdown_page", { path: "/doku.php?id=start&do=edit" })).anonymous).toBe(true);

    await page.goto(`${site.url}/doku.php?id=start&do=edit`);
    await page.fill("[name=wikitext]", "Edited through the proxy, perché");
    await Promise.all([page.waitForURL(`${site.url}/doku.php?id=start`), page.click("[name='do[save]']")]);
    expect((await raw(`${site.origin.url}/doku.php?id=start`)).text).toContain("Edited through the proxy, perché");
    expect(await published(site)).toMatch(/double parentheses/);
    expect(await published(site)).not.toMatch(/canary/i);
    expect(site.output()).not.toContain("warning");
  });

  test("WordPress: the crawl ends with nothing private, signing in and editing work, and a rewritten Host is explained", async () => {
    const site = await servePhpSite("wordpress");
    const tab = await openTab(`${site.url}/wp-login.php?redirect_to=${site.url}/`);
    const { page } = tab;
    // The page clears and focuses its fields shortly after it loads.
    await page.waitForFunction(() => document.activeElement.id === "user_login");
    await page.fill("#user_login", LOGIN.user);
    await page.fill("#user_pass", LOGIN.password);
    await Promise.all([page.waitForURL(`${site.url}/`), page.click("#wp-submit")]);
    expect(await searchThenRead(tab, "bike messenger by day")).toMatchObject({
      url: expect.stringContaining("/sample-page/"),
      markdown: expect.stringContaining("aspiring actor"),
    });

    await page.goto(`${site.url}/wp-admin/comment.php?action=editcomment&c=1`);
    expect(await page.content()).not.toContain("/.webmcp/");
    await page.fill("textarea#content", "Edited through the proxy");
    await Promise.all([page.waitForURL(/edit-comments\.php/), page.click("#save")]);
    expect(await (await fetch(`${site.url}/?p=1`)).text()).toContain("Edited through the proxy");
    expect(await published(site)).toMatch(/aspiring actor/);
    expect(await published(site)).not.toMatch(/canary/i);
    expect(site.output()).not.toContain("warning");

    await site.stop();
    const rewriting = await serve(site.origin.url, {
      port: new URL(site.url).port,
      args: ["--origin-host", "rewrite"],
    });
    await rewriting.waitFor(/warning: .*in a loop.*--origin-host keep/);
    expect(await raw(rewriting.url)).toMatchObject({
      status: 502,
      text: expect.stringContaining("--origin-host keep"),
    });
  });

  test("WordPress that does not know its public address gets the fix named, with Host kept or rewritten", async () => {
    const { url } = await startPhpSite("wordpress");
    const keeping = await serve(url);
    await keeping.waitFor(/warning: The site redirects to the origin's own address.*Set the site's own address/);
    expect(await raw(keeping.url)).toMatchObject({
      status: 502,
      text: expect.stringContaining("--origin-host rewrite"),
    });
    const rewriting = await serve(url, { args: ["--origin-host", "rewrite"] });
    await rewriting.waitFor(/warning: .*bypass the proxy.*Set the site's own address/);
    expect((await raw(rewriting.url)).status).toBe(200);
  });
});
