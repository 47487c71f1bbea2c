// What the dashboard's switches, forms and buttons say, against what then runs.
import { beforeAll, describe, expect, test } from "vitest";
import { linksTo, productPage, staticShop } from "../shop/shop.js";
import { openTab } from "../support/browser.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin, TAG } from "../support/http.js";
import { serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

const form = (...fields) =>
  `<form method="post">${fields.map((field) => `<label>Your ${field} <input name="${field}"></label>`).join("")}<button>Send</button></form>`;

describe("a small site", () => {
  let site;
  let origin;
  let statusOfAll;
  const text = (words) => `<p>${words}</p>`;
  const pages = {
    "/": linksTo(["/hours", "/copy", "/a", "/b", "/c", "/desk", "/admin/"]),
    "/hours": htmlPage("Hours", text("We open at nine.")),
    "/copy": htmlPage("Copy", text("A page of its own, so far.")),
    "/a": htmlPage("A", text("Write to us.") + form("email", "topic")),
    "/b": htmlPage("B", text("Cast your vote.") + form("email", "vote")),
    "/c": htmlPage("C", text("Cast another vote.") + form("email", "vote")),
    "/desk": htmlPage(
      "Desk",
      `<button onclick="fetch('/desk', {method: 'POST'}); this.after('Starred.')">Star</button><a href="/hours">Hours</a>`,
    ),
    "/admin/": htmlPage("Application", text("The application.")),
    "/admin/users": htmlPage("Users", text("Everyone.")),
    "/terms.pdf": "%PDF",
  };
  const refusalOf = async (change) => (await site.change(change)).error?.message;

  beforeAll(async () => {
    origin = await startOrigin((req, res) => {
      const type = req.url.endsWith(".pdf") ? "application/pdf" : "text/html";
      res
        .writeHead(statusOfAll ?? (pages[req.url] ? 200 : 404), { "content-type": type })
        .end(statusOfAll ? "No." : pages[req.url]);
    });
    site = await serveConsole(origin.url, { config: { usage: { misses: true }, exclude: ["/admin/users", "/ghost"] } });
  });

  test("an answer is kept when a page is added to it, and a page that does not exist is refused", async () => {
    const answer = (fields) => refusalOf({ set: "answer", question: "sunday hours", answer: "", path: "", ...fields });
    const stored = async () => (await site.api("state")).answered;
    await site.beacon({ outcome: "empty", miss: "sunday hours" });
    await answer({ answer: "Ten to two." });
    const owner = await openDashboard(site.link);
    await owner.open("Usage");
    await owner.press("Answer “sunday hours”");
    expect(await owner.page.getByLabel("Your answer").inputValue()).toBe("Ten to two.");
    await owner.page.getByLabel("The page that has it").fill("/huors");
    await owner.press("Save");
    await owner.sees(/\/huors answers with status 404/);
    await owner.page.getByLabel("The page that has it").fill("/hours#sunday");
    await owner.press("Save");
    await expect.poll(stored).toEqual([{ question: "sunday hours", answer: "Ten to two.", source: "/hours#sunday" }]);

    await answer({ path: "/terms.pdf" });
    expect(await stored()).toEqual([{ question: "sunday hours", answer: "Ten to two.", source: "/terms.pdf" }]);
    for (const path of ["/a", "/b"]) await answer({ question: "voting", path });
    expect((await stored())[0]).toEqual({ question: "voting", answer: "See /b", source: "/b" });
  });

  test("a refresh says what the index did: of a duplicate, of a page while all answer 404, and of one that went", async () => {
    const refresh = async (path) => (await site.api("refresh", { path })).pages[0];
    const isFound = async () => (await site.call("search_site", { query: "open at nine" })).count > 0;
    pages["/hours/print"] = pages["/hours"];
    for (const _ of ["new", "known"])
      expect(await refresh("/hours/print")).toMatchObject({
        status: "skipped",
        detail: "repeats another page: /hours",
      });

    for (statusOfAll of [404, 403]) {
      expect(await refresh("/hours")).toMatchObject({
        status: "kept",
        detail: expect.stringMatching(/most pages no longer answer/),
      });
      expect(await isFound()).toBe(true);
    }
    statusOfAll = undefined;
    delete pages["/copy"];
    expect(await refresh("/copy")).toMatchObject({ status: "removed" });
  });

  test("run_page_action can be tried, with an id from the try before and with steps across a page load", async () => {
    const tryOut = (tool, input) => site.api("try", { tool, input, path: "/desk", mayWrite: true });
    const { actions } = (await tryOut("list_page_actions", {})).result;
    const { result } = await tryOut("run_page_action", { id: actions.find(({ label }) => label === "Star").id });
    expect(result).toMatchObject({ status: "done" });
    expect(origin.requests.filter(({ method, url }) => method === "POST" && url === "/desk")).toHaveLength(1);
    expect(await tryOut("run_page_action", { steps: [{ press: "Hours" }] })).toMatchObject({
      result: { status: "loading" },
      outcome: { status: "done" },
      movedTo: "/hours",
    });
  });

  test("unlike forms of one name each get their own switch, and a name that was given away is refused", async () => {
    const rows = async () => (await site.api("found")).find(({ title }) => title === "Forms").rows;
    const rowWith = async (field) => (await rows()).find((row) => row.text.includes(field));
    const flip = async (field, on) => {
      const { id, tool } = await rowWith(field);
      return refusalOf({ set: "tool", id: tool, row: id, on });
    };
    const tab = await openTab();
    async function formToolsOn(path) {
      await tab.page.goto(site.url + path);
      await tab.tool("search_site");
      await tab.page.waitForLoadState("networkidle");
      return (await tab.names()).filter((name) => name.startsWith("prepare_"));
    }
    expect(await rows()).toMatchObject([
      { tool: "prepare_form", place: "on /b" },
      { tool: "prepare_form", place: "on /a" },
    ]);

    await flip("vote", false);
    expect([(await rowWith("vote")).tool, (await rowWith("topic")).tool]).toEqual(["prepare_form_2", "prepare_form"]);
    expect([await formToolsOn("/a"), await formToolsOn("/c")]).toEqual([["prepare_form"], []]);

    await site.change({ set: "toolText", id: "prepare_form", name: "prepare_form_2", description: "" });
    expect(await flip("vote", true)).toMatch(/already named "prepare_form_2"/);
    await site.change({ set: "toolText", id: "prepare_form_2", name: "prepare_vote", description: "" });
    expect(await flip("vote", true)).toBeUndefined();
    expect(await formToolsOn("/b")).toEqual(["prepare_vote"]);

    await site.change({ set: "pack", id: "actions", on: false });
    await site.change({ set: "toolText", id: "prepare_form", name: "view_page", description: "" });
    expect(await refusalOf({ set: "pack", id: "actions", on: true })).toMatch(/you gave that name to prepare_form/);
  });

  test("the owner sees that /admin is closed and opens it, but not what they excluded themselves", async () => {
    const isTagged = async (path) => TAG.test((await raw(site.url + path)).text);
    const owner = await openDashboard(site.link);
    await owner.sees(
      /no tools under \/admin, which is closed by default[\s\S]*\/admin\s+Closed\s+Your site has \/admin\//,
    );
    expect(await isTagged("/admin/")).toBe(false);
    await owner.flip("Open /admin");
    expect([await isTagged("/admin/"), await isTagged("/admin/users")]).toEqual([true, false]);
    await owner.flip("Open /admin");
    expect(JSON.parse(site.configText()).exclude).toEqual(["/admin/users", "/ghost"]);
    for (const id of ["/ghost", "/hours"]) expect(await refusalOf({ set: "area", id, on: true })).toContain(id);

    for (const { area } of (await site.api("state")).areas.filter(({ isSetByHand }) => !isSetByHand)) {
      const { areas } = await site.change({ set: "area", id: area, on: true });
      expect(areas.filter(({ isOpen }) => isOpen).at(-1).area).toBe(area);
    }
  });
});

test("the switches of forms, actions, shop and cart show what runs, whatever was switched before", async () => {
  const site = await serveConsole(staticShop());
  const flip = (id, on, option) => site.change({ set: "pack", id, on, option });
  function shown({ packs, tools }) {
    const [actions, shop] = ["actions", "shop"].map((wanted) => packs.find(({ id }) => id === wanted));
    const switches = { actions: actions.on, shop: shop.on, cart: shop.part.on };
    const has = (name) => tools.some(({ id }) => id === name);
    expect(switches).toEqual({
      actions: has("run_page_action"),
      shop: has("search_catalog"),
      cart: has("add_to_cart"),
    });
    return switches;
  }
  const following = await flip("forms", false);
  expect(shown(following)).toEqual({ actions: false, shop: true, cart: false });
  expect(following.packs.find(({ id }) => id === "actions").why).toMatch(/because forms are off/);
  expect(shown(await flip("actions", true)).actions).toBe(true);
  for (const cart of [false, true]) {
    if (cart) shown(await flip("shop", true, "cart"));
    expect(shown(await flip("shop", false)).cart).toBe(false);
    await flip("shop", true);
    await expect.poll(async () => (await site.api("state")).tools.some(({ id }) => id === "search_catalog")).toBe(true);
    expect(shown(await site.api("state")).cart).toBe(cart);
  }
  expect(shown(await flip("shop", false, "cart"))).toMatchObject({ shop: true, cart: false });
  expect((await flip("shop", true, "cartPath")).error.message).toMatch(/no such switch/);
});

test("a catalogue of 527 products lists them all, the faulty ones first", async () => {
  const disputed = `<script type="application/ld+json">{"@type":"Product","name":"Item","offers":{"@type":"Offer","price":"9999","priceCurrency":"USD"}}</script>`;
  const faulty = [0, 1, 2, 526];
  const pageOf = (i) =>
    productPage(
      i,
      { name: `Item ${i}`, price: i + 1, stock: 1, category: "Items" },
      faulty.includes(i) ? disputed.replace("Item", `Item ${i}`) : "",
    );
  const pages = Array.from({ length: 527 }, (_, i) => [`p/${i}.html`, pageOf(i)]);
  const site = await serveConsole({
    ...Object.fromEntries(pages),
    "index.html": linksTo(pages.map(([path]) => `/${path}`)),
  });
  const { rows, note } = (await site.api("found")).find(({ title }) => title === "Catalogue");
  expect(new Set(rows.map(({ title }) => title)).size).toBe(527);
  expect(rows.slice(0, 4).map(({ title }) => title)).toEqual(faulty.map((i) => `Item ${i}`));
  expect(note).toContain("4 of 527 products");
});
