import { describe, expect, test } from "vitest";
import { createAccess, resolveOnSite } from "../../src/core/access.ts";
import { pathMatcher } from "../../src/core/paths.ts";

const at = (path) => new URL(`https://site.test${path}`);
const access = createAccess({ exclude: ["/private"], actions: ["/go/*"], safe: ["/docs/logout"] });

describe("path patterns", () => {
  test.each([
    [["/a"], ["/a", "/a/", "/a/b", "/a?x=1", "/A/B"], ["/ab", "/b/a", "/"]],
    [["/"], ["/"], ["/a"]],
    [["/blog/*"], ["/blog/", "/blog/2024/post/"], ["/blog", "/blogs/x"]],
    [["/blog/**", "!/blog/$"], ["/blog/post"], ["/blog/"]],
    [["*.php"], ["/a/b.php", "/b.php/c"], ["/a.phpx"]],
    [["/*?*print=1"], ["/a?x=2&print=1"], ["/a?print=10", "/a"]],
    [["/会員"], ["/%E4%BC%9A%E5%93%A1/x", "/%e4%bc%9a%e5%93%a1"], ["/会"]],
    [["/a.b(c)"], ["/a.b(c)"], ["/axbc"]],
  ])("%j", (patterns, matching, others) => {
    const matches = pathMatcher(patterns);
    expect([...matching, ...others].filter((path) => matches(at(path)))).toEqual(matching);
  });

  test.each([
    "//private",
    "/%70rivate",
    "/x/..%2fprivate",
    "/private;a=1/x",
    "/x/..;/private",
    "/.%2fprivate",
    "/PRIVATE/%ff",
    "/%5cprivate",
  ])("%s does not slip past /private", (path) => expect(access.isExcluded(at(path))).toBe(true));
});

describe("action URLs", () => {
  test.each([
    "/logout",
    "/users/sign_out",
    "/account/Log-Off.aspx",
    "/index.php?action=logout",
    "/wiki.php?id=start&do=edit",
    "/wiki.php?id=start&do[save]=1",
    "/wiki.php?id=start&rev=17",
    "/w/index.php?title=Special:UserLogout",
    "/shop/?add-to-cart=7",
    "/cart/add?id=7",
    "/posts/7/delete",
    "/x?_wpnonce=abc",
    "/index.php?route=account/logout",
    "/post/?replytocom=3",
    "/go/anything",
    "/account/delete",
    "/subscription/cancel",
    "/support/tickets/12/cancel",
    "/support/logout",
    "/wiki.php?id=start&sectok=abc",
  ])("%s is one", (path) => expect(access.isAction(at(path))).toBe(true));

  test.each([
    "/",
    "/wiki.php?id=wiki:syntax",
    "/index.php?action=view&id=3",
    "/?p=1",
    "/blog/how-to-logout",
    "/reference/logout.html",
    "/sql/delete",
    "/2024/05/update/",
    "/search?q=logout",
    "/docs/logout",
    "/help/subscription/cancel",
    "/en/docs/api/cart/add",
    "/support/delete/account",
  ])("%s is a page", (path) => expect(access.isAction(at(path))).toBe(false));
});

describe("an address that may write", () => {
  test.each([
    "/logout",
    "/invites/7/accept",
    "/posts/my-post/delete",
    "/delete.php?id=7",
    "/tasks/7/done",
    "/wiki.php?id=start&do[save]=1",
    "/index.php?action=frobnicate",
    "/?_task=logout",
    "/?task=article.delete",
    "/x?_wpnonce=abc",
    "/go/anything",
  ])("%s is one", (path) => expect(access.mayWrite(at(path))).toBe(true));

  test.each([
    "/?_task=mail&_action=search&_unlock=loading1",
    "/issues?op[subject]=~",
    "/?action=history",
    "/?do=revisions",
    "/?rev=17",
    "/pages/34/edit/",
    "/docs/cli/delete",
    "/newsletter/subscribe",
    "/blog/archive",
    "/2024/05/update/",
  ])("%s is none", (path) => expect(access.mayWrite(at(path))).toBe(false));
});

describe("a path from an agent", () => {
  const resolve = (path) => resolveOnSite(path, { origin: "https://site.test", base: "/", access });

  test("resolves on the site", () => {
    expect(["a#b", "/a#b", "https://site.test/a#b"].map((path) => resolve(path).href)).toEqual(
      Array(3).fill("https://site.test/a#b"),
    );
  });

  test.each([
    "//other.test/",
    "/\\other.test",
    "http://site.test/",
    "https://u:p@site.test/",
    "javascript:1",
    "blob:https://site.test/1",
    "/private/x",
  ])("%s is refused", (path) => expect(() => resolve(path)).toThrow(expect.objectContaining({ code: "not_allowed" })));
});
