import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const PROMPT = "[data-toolfront-confirm] dialog[open]";
const NOTICE = "[data-toolfront-consent] [role=status]";

const redirect = (location) => (_, res) => res.writeHead(302, { location }).end();
const page = (title, body) => (_, res) => res.setHeader("content-type", "text/html").end(htmlPage(title, body));
const signedIn = (own, other) => (req, res) => (req.headers.cookie ? own : other)(req, res);
const own = (body) => signedIn(page("Yours", `<p>PRIVATE-TEXT</p>${body}`), redirect("/signin"));

let origin;
let site;
beforeAll(async () => {
  origin = await startOrigin({
    "/": htmlPage("Home", '<a href="/cart">Cart</a> <a href="/list">List</a>'),
    "/about": htmlPage("About"),
    "/list": htmlPage("List", '<p>One</p><nav><a href="/about">Imprint</a> <a rel="next" href="?page=2">›</a></nav>'),
    "/signin": htmlPage("Sign in", '<input type="password">'),
    "/cart": signedIn(page("Cart", "<p>PRIVATE-TEXT: two teas</p>"), page("Cart", "<p>Your cart is empty</p>")),
    "/cart-tips": own(""),
    "/orders": signedIn(redirect("/orders/"), redirect("/signin")),
    "/orders/": own(""),
    "/orders/7": signedIn(page("Order", "<p>PRIVATE-TEXT</p>"), (_, res) => res.writeHead(404).end()),
    "/orders/away": redirect("/cart"),
    "/orders/password": own('<form><input type="password"></form>'),
    "/orders/card": own('<div hidden><label>Card number <input name="n"></label></div>'),
    "/orders/code": own('<input autocomplete="one-time-code">'),
  });
  site = await serve(origin.url, { config: { exclude: ["/orders/closed"] } });
});

async function visit(at = site) {
  const tab = await openTab();
  await tab.context.addCookies([{ name: "session", value: "1", url: at.url }]);
  await tab.page.goto(at.url);
  await tab.page.waitForLoadState("networkidle");
  origin.requests.length = 0;
  const read = (path, more) => tab.call("read_markdown_page", { path, ...more });
  const asVisitor = (path) => read(path, { asVisitor: true });
  async function answering(button, work) {
    const question = await tab.page.locator(PROMPT).innerText();
    await tab.page.locator(PROMPT).getByRole("button", { name: button }).click();
    return { question, result: await work };
  }
  return { ...tab, read, asVisitor, answering };
}

const sentCookies = () => origin.requests.filter(({ headers }) => headers.cookie).map(({ url }) => url);

describe("asVisitor", () => {
  it("asks once for this tab, until the visitor takes it back", async () => {
    const { read, asVisitor, answering, page, context } = await visit();
    const anonymous = { markdown: expect.stringContaining("empty"), anonymous: true };
    expect(await read("/cart")).toMatchObject({ ...anonymous, note: expect.stringContaining("asVisitor") });
    expect((await read("/orders/7")).error.message).toContain("asVisitor");
    expect((await answering("Deny", asVisitor("/cart"))).result.error.code).toBe("denied");
    expect(sentCookies()).toEqual([]);

    const { question, result } = await answering("Allow", Promise.all([asVisitor("/cart"), asVisitor("/cart?a=1")]));
    expect(question).toContain("Look around this site as you");
    expect(result[0]).toEqual({
      url: `${site.url}/cart`,
      title: "Cart",
      markdown: expect.stringContaining("two teas"),
    });
    expect(await read("/cart")).toMatchObject(anonymous);
    expect((await asVisitor("/cart-tips")).markdown).toContain("PRIVATE-TEXT");

    const otherTab = await context.newPage();
    await otherTab.goto(site.url);
    expect(await otherTab.evaluate("sessionStorage.length")).toBe(0);
    await otherTab.close();

    await page.goto(`${site.url}/about`);
    expect((await asVisitor("/cart")).markdown).toContain("two teas");
    expect(await page.locator(NOTICE).innerText()).toContain("may look around");
    await page.locator(NOTICE).getByRole("button", { name: "Stop" }).click();
    expect((await answering("Deny", asVisitor("/cart"))).result.error.code).toBe("denied");
    await page.goBack({ waitUntil: "commit" });
    await expect.poll(() => page.evaluate("!!document.querySelector('[data-toolfront-consent]')")).toBe(false);
  });

  it("covers no closed path or page with a secret field, follows no redirect blindly, and stores nothing", async () => {
    const { asVisitor, answering } = await visit();
    expect((await answering("Allow", asVisitor("/orders/7"))).result.markdown).toContain("PRIVATE-TEXT");
    expect(await asVisitor("/orders")).toMatchObject({ url: `${site.url}/orders/` });
    expect(await asVisitor("/orders/away")).toMatchObject({ url: `${site.url}/cart` });
    const secrets = ["card", "code", "card.md"];
    for (const name of ["closed", ...secrets]) {
      expect((await asVisitor(`/orders/${name}`)).error?.code, name).toBe("not_allowed");
    }
    expect(JSON.stringify(await asVisitor("/orders/card?toolfront=md"))).not.toContain("PRIVATE-TEXT");
    expect((await asVisitor("/orders/password")).error.code).toBe("not_allowed");
    expect(sentCookies().filter((url) => url.includes("closed"))).toEqual([]);

    expect(await (await fetch(`${site.url}/orders/7.md`)).text()).not.toContain("PRIVATE-TEXT");
    const stored = readdirSync(site.cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(stored.length).toBeGreaterThan(0);
    const holdsPrivate = (file) =>
      /PRIVATE-TEXT|orders\/7/.test(readFileSync(join(file.parentPath, file.name), "latin1"));
    expect(stored.filter(holdsPrivate)).toEqual([]);
  });

  it("leaves the owner's withCookies the whole list", async () => {
    const listed = await serve(origin.url, { config: { packs: { content: { withCookies: ["/orders"] } } } });
    const { read, asVisitor } = await visit(listed);
    expect((await asVisitor("/orders/7")).markdown).toContain("PRIVATE-TEXT");
    expect((await asVisitor("/cart")).error.code).toBe("not_allowed");
    expect((await read("/cart")).note).not.toContain("asVisitor");
    expect(sentCookies()).toEqual(["/orders/7"]);
  });

  it("is refused by a server", async () => {
    expect((await site.call("read_markdown_page", { path: "/cart", asVisitor: true })).error.code).toBe("not_allowed");
  });
});

it("gives the next page and the whole page alike in the browser and on the server", async () => {
  const { read, page } = await visit();
  async function readOpen(path, more) {
    await page.goto(site.url + path);
    return read(path, more);
  }
  for (const reader of [read, (path, more) => site.call("read_markdown_page", { path, ...more }), readOpen]) {
    const main = await reader("/list");
    expect(main).toMatchObject({
      nextPage: `${site.url}/list?page=2`,
      markdown: expect.not.stringContaining("Imprint"),
    });
    expect((await reader("/list", { wholePage: true })).markdown).toContain("[Imprint](/about)");
  }
  origin.requests.length = 0;
  const input = encodeURIComponent('{"path":"/cart","wholePage":true}');
  const answer = await fetch(`${site.url}/.webmcp/call/read_markdown_page?input=${input}`, {
    headers: { cookie: "a=1" },
  });
  expect([(await answer.json()).markdown, sentCookies()]).toEqual([expect.stringContaining("empty"), []]);
});
