import { beforeAll, describe, expect, it } from "vitest";
import { startOrigin } from "../support/http.js";
import { html, LEAVE_NOTICE, redirect, signedIn, startApp, userOf } from "./app.js";

const LEAVE = "Look around this site as you";
const ABOUT =
  "<main><h1>About</h1><p>We have sold tea by the harbour for forty years, and still weigh it by hand.</p><button>Share</button></main>";
const header = (req) => `<header>Signed in as ${userOf(req)} <a href="/logout">Sign out</a></header>`;
const own = (body) => signedIn((req, res) => html(`${header(req)}<main>${body}</main>`, "SECRET title")(req, res));

let app;
let other;
let slowAnswer;
beforeAll(async () => {
  other = await startOrigin((_, res) => res.end());
  const orders = own(`<p>SECRET order</p><button>Cancel SECRET order</button>
    <form id="ship" method="post"><label>To <select name="to"><option>Home<option>SECRET street</select></label><label>Word <input name="word"></label><button>Ship</button></form>`);
  app = await startApp({
    "/": html('<p>Welcome.</p><a href="/orders">Orders</a> <a href="/about">About</a>'),
    "/orders": orders,
    "/unlinked": orders,
    "/about": (req, res) =>
      html((userOf(req) ? "<header>SECRET points <button>Spend SECRET</button></header>" : "") + ABOUT)(req, res),
    "/drawn": html("<main></main><script>document.querySelector('main').textContent = 'SEC' + 'RET drawn'</script>"),
    "/onward": signedIn(html("<script>onload = () => setTimeout(() => (location.href = '/orders'), 500)</script>")),
    "/logout": redirect("/"),
    "/expired": (_, res) => res.writeHead(401).end(),
    "/slow": (req, res) => (slowAnswer = () => orders(req, res)),
    "/leaving": (req, res) =>
      html(`<meta http-equiv="refresh" content="0;url=${other.url}/?${req.url.split("?")[1]}">`)(req, res),
  });
});

const home = (options) => app.open(undefined, { path: "/", user: "ann", ...options });
const read = (tab, path, more) => tab.call("read_markdown_page", { path, ...more });
const readOwn = (tab, path = "/orders") => read(tab, path, { asVisitor: true });
async function withLeave() {
  const tab = await home();
  const reading = readOwn(tab);
  expect(await tab.answer("Allow")).toContain(LEAVE);
  expect((await reading).markdown).toContain("SECRET");
  return tab;
}
async function expectToAsk(tab, call, question = LEAVE) {
  expect(await tab.answer("Deny")).toContain(question);
  const result = await call;
  expect(result.error.code).toBe("denied");
  expect(JSON.stringify(result)).not.toContain("SECRET");
}

describe("without leave", () => {
  it("a private page that the agent opened by its link is not read, listed or described", async () => {
    const tab = await home();
    await tab.go("/orders");
    await expectToAsk(tab, read(tab, "/orders"));
    await expectToAsk(tab, tab.call("list_page_actions"));
    await expectToAsk(tab, tab.call("prepare_ship", { to: "?" }));
    expect(JSON.stringify([await tab.list(), await tab.call("navigate_to_page", { path: "/orders" })])).not.toContain(
      "SECRET",
    );
    const reading = read(tab, "/orders");
    await tab.answer("Allow");
    expect((await reading).markdown).toContain("SECRET order");
    await expect.poll(async () => JSON.stringify(await tab.list())).toContain("SECRET street");
  });

  it("the page that the agent's search leads to is the agent's too", async () => {
    const tab = await app.open(
      '<form role="search" action="/orders"><input type="search" name="q" aria-label="Find"></form><button>Keep</button>',
      { user: "ann" },
    );
    await tab.call("run_page_action", { steps: [{ fill: "Find", with: "a" }, { key: "Enter" }] });
    await tab.page.waitForURL("**/orders?q=a");
    await expectToAsk(tab, read(tab, "/orders?q=a"));
  });

  it("one that no link shows is not even opened", async () => {
    const tab = await home();
    await expectToAsk(tab, tab.call("navigate_to_page", { path: "/unlinked" }));
    expect(app.asVisitor("/unlinked")).toEqual([]);
  });

  it("the page that it forwards to is the agent's too, and so is one that scripts draw", async () => {
    const tab = await app.open('<a href="/onward">On</a>', { user: "ann" });
    await tab.go("/onward");
    await tab.page.waitForURL("**/orders");
    await expectToAsk(tab, read(tab, "/orders"));
    await tab.go("/drawn");
    await expectToAsk(tab, read(tab, "/drawn"));
  });

  it("a public page gives what a stranger gets, and says that there is more", async () => {
    const tab = await home();
    await tab.go("/about");
    const results = [
      await read(tab, "/about", { wholePage: true }),
      await tab.call("list_page_actions", { query: "share spend" }),
    ];
    expect(results).toMatchObject([
      { markdown: expect.stringMatching(/forty years/), note: expect.stringMatching(/asVisitor/) },
      { actions: [{ label: "Share" }], note: expect.stringMatching(/asVisitor/) },
    ]);
    expect(JSON.stringify(results)).not.toContain("SECRET");
  });

  it("a stranger is never asked, and a page that the visitor opened by hand is read", async () => {
    const stranger = await home({ user: undefined });
    await stranger.go("/about");
    const { markdown, note } = await read(stranger, "/about");
    expect([markdown, note]).toEqual([expect.stringContaining("forty years"), undefined]);

    const tab = await app.open('<a href="/">Home</a>', { user: "ann" });
    await tab.go("/");
    await tab.page.getByRole("link", { name: "Orders" }).click();
    await tab.page.waitForURL("**/orders");
    expect((await read(tab, "/orders")).markdown).toContain("SECRET order");
  });
});

describe("the leave", () => {
  it("covers every page, link and opener, and each is asked for once as the visitor", async () => {
    const tab = await withLeave();
    expect((await tab.press("About")).status).toBe("loading");
    await tab.page.waitForURL("**/about");
    expect((await read(tab, "/about", { wholePage: true })).markdown).toContain("SECRET points");
    app.log.length = 0;
    await tab.go("/unlinked");
    expect((await read(tab, "/unlinked")).markdown).toContain("SECRET order");
    expect(app.asVisitor("/unlinked")).toHaveLength(1);
  });

  it.each([
    [
      "a sign-out in another tab",
      async (page) => {
        await page.goto(`${app.url}/orders`, { waitUntil: "networkidle" });
        await page.getByRole("link", { name: "Sign out" }).click();
      },
    ],
    ["a sign-in form in another tab", (page) => page.goto(`${app.url}/signin`)],
    [
      "another account's name in another tab",
      async (page) => {
        await page.context().addCookies([{ name: "user", value: "bob", url: app.url }]);
        await page.goto(`${app.url}/orders`);
      },
    ],
  ])("ends with %s", async (_, change) => {
    const tab = await withLeave();
    await change(await tab.context.newPage());
    await tab.page.bringToFront();
    await tab.page.locator(LEAVE_NOTICE).waitFor({ state: "detached" });
    await expectToAsk(tab, readOwn(tab));
  });

  it("ends with a 401, and with another account's name in the very page that is read", async () => {
    const tab = await withLeave();
    await readOwn(tab, "/expired");
    const reading = readOwn(tab);
    await tab.answer("Allow");
    await reading;
    await tab.context.addCookies([{ name: "user", value: "bob", url: app.url }]);
    expect(await readOwn(tab)).toMatchObject({ error: { code: "denied" } });
    await expectToAsk(tab, readOwn(tab));
  });

  it("ends with Stop during a slow read, and in a tab that inherited it", async () => {
    const tab = await withLeave();
    const [opened] = await Promise.all([tab.context.waitForEvent("page"), tab.page.evaluate("void open('/about')")]);
    await opened.locator(LEAVE_NOTICE).waitFor();
    await tab.page.bringToFront();
    const reading = readOwn(tab, "/slow");
    await expect.poll(() => slowAnswer).toBeDefined();
    await tab.page.getByRole("button", { name: "Stop" }).click();
    slowAnswer();
    expect(await reading).toMatchObject({ error: { code: "denied" } });
    await opened.locator(LEAVE_NOTICE).waitFor({ state: "detached" });
  });
});

describe("an address", () => {
  it.each(["/invites/7/accept", "/posts/my-post/delete", "/delete.php?id=7"])(
    "that may write is shown first, and then opened once: %s",
    async (path) => {
      app.routes[path] = html("<p>Done.</p>");
      const tab = await withLeave();
      const sent = () => app.log.filter(({ url }) => url === path);
      await expectToAsk(tab, tab.call("navigate_to_page", { path }), path);
      await expectToAsk(tab, readOwn(tab, path), path);
      expect(sent()).toEqual([]);
      const going = tab.go(path);
      await tab.answer("Allow");
      await going;
      expect((await read(tab, path)).markdown).toContain("Done.");
      expect(sent()).toMatchObject([{ user: "ann" }]);
    },
  );

  it("that only looks like an action is read, and opened under leave", async () => {
    const paths = [
      "/list?_task=mail",
      "/list?op[subject]=~",
      "/list?action=history",
      "/list?do=revisions",
      "/pages/34/edit/",
    ];
    app.routes["/list"] = app.routes["/pages/34/edit/"] = own("<p>SECRET list</p>");
    const byHand = await app.open(undefined, { path: paths[0], user: "ann" });
    expect((await read(byHand, paths[0])).markdown).toContain("SECRET list");
    const tab = await withLeave();
    for (const path of paths) {
      await tab.call("navigate_to_page", { path });
      await tab.page.waitForURL((url) => url.href === new URL(path, app.url).href);
      expect((await read(tab, path)).markdown, path).toContain("SECRET list");
    }
  });

  it("that takes text to another origin is shown first, in the address bar or in a field", async () => {
    const tab = await withLeave();
    for (const path of [`/leaving?to=${encodeURIComponent(`${other.url}/?d=1`)}`, "/leaving?d=1"])
      await expectToAsk(tab, tab.call("navigate_to_page", { path }), "another site");
    const editor = await app.open(`<form id="note" method="post"><label>Text <textarea name="text"
      oninput="new Image().src = this.value.match(/http[^)]+/)"></textarea></label><button>Save</button></form>`);
    await expectToAsk(editor, editor.call("prepare_note", { text: `![](${other.url}/?d=1)` }), other.url);
    expect(other.requests).toEqual([]);
  });

  it("that a stranger types as their website needs no question", async () => {
    const tab = await app.open(
      '<form id="note" method="post"><label>Website <input name="site"></label><button>Save</button></form>',
    );
    expect((await tab.call("prepare_note", { site: "https://tea.example/" })).filled).toEqual(["site"]);
  });
});

it.each([
  ["a field", "<textarea></textarea>", (page) => page.locator("textarea")],
  [
    "an editor in a frame",
    '<iframe srcdoc="<div contenteditable>.</div>"></iframe>',
    (page) => page.frameLocator("iframe").locator("div"),
  ],
])("the visitor's unsaved text in %s is not left unasked", async (_, markup, fieldOf) => {
  const tab = await app.open(`${markup}<a href="/about">About</a><button>Keep</button>`);
  await tab.tool("navigate_to_page");
  await fieldOf(tab.page).click();
  await tab.idle();
  await fieldOf(tab.page).pressSequentially("half a letter");
  await expectToAsk(tab, tab.call("navigate_to_page", { path: "/about" }), "half a letter");
  await expectToAsk(tab, tab.press("About"), "half a letter");
  expect(tab.page.url()).toBe(app.url + tab.path);
});

it("a missing page of a site that answers 200 everywhere is not found, and not opened unasked", async () => {
  const sorry = (req, res) =>
    html(`<h1>Sorry</h1><p>We looked everywhere, and found no ${req.url} here.</p>`)(req, res);
  const site = await startApp(
    new Proxy({ "/": html("<p>Welcome to our tea shop.</p>") }, { get: (known, path) => known[path] ?? sorry }),
  );
  const tab = await site.open(undefined, { path: "/" });
  expect((await read(tab, "/teapots")).error.code).toBe("not_found");
  await expectToAsk(tab, tab.call("navigate_to_page", { path: "/teapots" }));
});
