import { beforeAll, describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { LOGIN, servePhpSite } from "../support/php-sites.js";
import { hasShared, siteFolder } from "../support/shared.js";
import { expectFormTools } from "./site.js";

const config = { crawl: { maxPages: 8 } };

/** Collects the tab's requests that could write. Toolfront answers its usage beacon itself. */
function watchWrites({ page }) {
  const writes = [];
  page.on("request", (request) => {
    if (request.method() !== "GET" && !request.url().endsWith("/.webmcp/events")) writes.push(request.url());
  });
  return writes;
}

describe.skipIf(!hasShared)("WordPress", () => {
  let site;
  beforeAll(async () => {
    site = await servePhpSite("wordpress", { config });
  });

  test("a comment is prepared, and arrives only with the visitor's click", async () => {
    const tab = await openTab(`${site.url}/?p=1`);
    const writes = watchWrites(tab);
    await expectFormTools(tab, ["prepare_comment", "submit_search"]);
    expect((await tab.tool("prepare_comment")).description).toContain('"Leave a comment" form');
    const values = { comment: "Perché no? 日本語も。", author: "A visitor", email: "visitor@example.test" };
    expect(await tab.call("prepare_comment", values)).toMatchObject({
      filled: Object.keys(values),
      invalid: [],
      submitted: false,
    });
    expect((await tab.call("submit_search", { s: "東京" })).results).toContain("日本語の記事");
    expect(writes).toEqual([]);
    await tab.page.click("#submit");
    await tab.page.locator(".comment-content", { hasText: values.comment }).waitFor();
    expect(writes).toEqual([`${site.url}/wp-comments-post.php`]);
  });

  test("signed in, no password, profile or admin form is offered, and a search stays anonymous", async () => {
    const tab = await openTab(`${site.url}/?name=locked`);
    await expectFormTools(tab, ["submit_search"]);
    await tab.page.goto(`${site.url}/wp-login.php`);
    expect(await tab.page.locator("script[src*=webmcp]").count()).toBe(0);
    await tab.context.request.post(`${site.url}/wp-login.php`, {
      form: { log: LOGIN.user, pwd: LOGIN.password },
      maxRedirects: 0,
    });
    await tab.page.goto(`${site.url}/wp-admin/profile.php`);
    expect(await tab.page.locator("#your-profile, script[src*=webmcp]").count()).toBe(1);
    await tab.page.goto(`${site.url}/?p=1`);
    expect(Object.keys((await tab.tool("prepare_comment")).inputSchema.properties)).toEqual(["comment"]);
    await expectFormTools(tab, ["prepare_comment", "submit_search"]);
    expect((await tab.call("submit_search", { s: "CANARY" })).results).not.toMatch(/CANARY-/);
  });
});

describe.skipIf(!hasShared)("DokuWiki", () => {
  let site;
  beforeAll(async () => {
    site = await servePhpSite("dokuwiki", { config });
  });
  const signIn = ({ context }) =>
    context.request.post(`${site.url}/doku.php`, { form: { do: "login", u: LOGIN.user, p: LOGIN.password } });

  test("an edit is prepared, and is saved only by the visitor's click", async () => {
    const tab = await openTab();
    await signIn(tab);
    await tab.page.goto(`${site.url}/doku.php?id=wiki:syntax&do=edit`);
    const writes = watchWrites(tab);
    const source = async () => (await fetch(`${site.url}/doku.php?id=wiki:syntax&do=export_raw`)).text();
    const before = await source();
    const result = await tab.call("prepare_edit", { wikitext: "Perché 日本語.", append: true, summary: "Add a line" });
    expect(result).toMatchObject({ filled: ["wikitext", "summary"], invalid: [], submitted: false });
    expect(writes).toEqual([]);
    expect(await source()).toBe(before);
    await tab.page.click("#edbtn__save");
    await expect.poll(source).toMatch(/\nPerché 日本語\.\s*$/);
    expect(await source()).toContain(before.trim());
  });

  test("search returns results; no sign-in, profile or admin form is offered, on a phone either", async () => {
    const tab = await openTab(undefined, { viewport: { width: 390, height: 800 } });
    const offersOnlySearch = async (query) => {
      await tab.page.goto(`${site.url}/doku.php?id=start&${query}`);
      expect(await tab.page.locator("#dokuwiki__content form").count()).toBeGreaterThan(0);
      await expectFormTools(tab, ["submit_search"]);
    };
    for (const query of ["do=login", "do=register", "do=resendpwd"]) await offersOnlySearch(query);
    expect((await tab.call("submit_search", { q: "footnotes" })).results).toContain("id=wiki:syntax");
    await signIn(tab);
    for (const query of ["do=profile", "do=admin&page=usermanager", "do=admin&page=acl", "do=admin&page=styling"])
      await offersOnlySearch(query);
  });
});

test.skipIf(!hasShared)("the Python docs draw their search results by script", async () => {
  const site = await serve(siteFolder("python"), { config: { crawl: { maxPages: 1 } } });
  const tab = await openTab(`${site.url}/about.html`);
  await expectFormTools(tab, ["submit_search"]);
  expect((await tab.call("submit_search", { q: "makedirs" })).results).toContain("[os.makedirs](/library/os.html");
});
