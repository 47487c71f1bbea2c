import { beforeAll, describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { plan } from "../../src/edge/plan.ts";
import { answering } from "../crawl/changing-site.js";
import { libraryPage } from "../forms/libraries/pages.js";
import { startFormSite } from "../forms/site.js";
import { htmlPage } from "../support/files.js";
import { allowed, answer, asked, idOf, labels, listed, prompt } from "./pressing.js";

let site;
beforeAll(async () => {
  site = await startFormSite({
    exclude: ["/staff"],
    tools: { prepare_survey: { hidden: true } },
    packs: {
      forms: { list: [{ selector: "#newsletter", hidden: true }] },
      actions: {
        paths: ["/*", "!/quiet"],
        list: [
          { selector: ".danger", hidden: true },
          { selector: "#star", label: "Favourite" },
        ],
      },
    },
  });
});

const posting = (path, then = "") => `onclick="fetch('${path}', { method: 'POST' }).then(() => { ${then} })"`;
const rows = (path) =>
  `<table>${["Kettle", "Teapot", "Ladle"].map((name) => `<tr><td>${name}<td><button ${posting(`${path}/${name}`, `this.closest('tr').remove(); note.textContent = '${name} removed'`)}>Remove</button>`).join("")}</table><p id="note" role="status"></p>`;

describe("the list", () => {
  test("names each control with its row, the page's own first, and leaves the chrome to a query", async () => {
    const body = `<header><button>Account</button></header><main>${rows("/r")}<button><svg class="lucide-trash" width="20" height="20"></svg></button>
      <a href="/help">Help</a><button disabled>Off</button><button hidden>Unseen</button><span id="star">★</span></main>`;
    const tab = await site.open(answering(200, `<!doctype html><meta charset="utf-8"><title>Rows</title>${body}`));
    expect((await listed(tab)).map(({ label, context }) => [label, context])).toEqual([
      ["trash", undefined],
      ["Favourite", undefined],
      ["Remove", "Kettle"],
      ["Remove", "Teapot"],
      ["Remove", "Ladle"],
    ]);
    expect((await listed(tab, "remove the teapots"))[0].context).toBe("Teapot");
    expect(await listed(tab, "account help")).toMatchObject([
      { label: "Help", url: `${site.url}/help` },
      { label: "Account" },
    ]);
  });

  test("is paged", async () => {
    const tab = await site.open(
      `<ul>${Array.from({ length: 120 }, (_, i) => `<li>Task ${i} <button>Done</button>`).join("")}</ul>`,
    );
    const contexts = [];
    for (
      let part = {};
      contexts.length === 0 || part.nextCursor;
      contexts.push(...part.actions.map(({ context }) => context))
    )
      part = await tab.call("list_page_actions", { cursor: part.nextCursor });
    expect(contexts).toEqual(Array.from({ length: 120 }, (_, i) => `Task ${i}`));
  });

  test("never holds what pays, signs in, is excluded, or is in a secret or hidden form", async () => {
    const form = (attributes, fields, label) =>
      `<form method="post" ${attributes}>${fields}<button>${label}</button></form>`;
    const tab = await site.open(
      [
        form("", '<input name="user"><input type="password" name="p">', "Go on"),
        form("", '<input name="n" autocomplete="cc-number">', "Go next"),
        form('action="/staff/fire"', "", "Go fire"),
        form('id="newsletter"', '<input name="email">', "Go join"),
        form('id="survey"', '<input name="why">', "Go tell"),
        '<div><label>Code <input autocomplete="one-time-code"></label><button>Go verify</button></div>',
        '<a href="/staff/x" data-method="post">Go staff</a><p class="danger"><button>Go wipe</button></p>',
        "<button>Place order</button><button>Zahlungspflichtig bestellen</button><button>注文を確定する</button><button>Sign in with a key</button>",
        "<button>Go fine</button><button>Proceed to checkout</button>",
      ].join(""),
    );
    expect(await labels(tab)).toEqual(["Go fine", "Proceed to checkout"]);
    expect(await labels(tab, "go")).toEqual(["Go fine"]);
  });

  test("is not offered on a page with nothing to press, nor outside the owner's paths", async () => {
    for (const tab of [
      await site.open('<form role="search"><input name="q"><button>Go</button></form>'),
      await site.open("<button>Go</button>", { path: "/quiet" }),
    ]) {
      await tab.tool("search_site");
      expect(await tab.names()).not.toContain("run_page_action");
    }
  });

  test.each([
    [{}, true],
    [{ actions: false }, false],
    [{ forms: false }, false],
    [{ forms: { listedOnly: true } }, false],
    [{ forms: false, actions: true }, true],
  ])("with the packs %j, is planned: %s", (packs, isPlanned) => {
    const { tools } = plan(parseConfig({ packs }), undefined, { server: true });
    expect(tools.some(({ name }) => name === "run_page_action")).toBe(isPlanned);
  });
});

describe("a press", () => {
  test.each(["native", "polyfill", "frozen"])(
    "waits for Allow, is sent once, and tells what happened (%s)",
    async (host) => {
      site.routes[`/${host}/Teapot`] = "";
      const tab = await site.open(rows(`/${host}`), { host });
      const id = await idOf(tab, "Remove", "Teapot");
      const refused = await asked(tab, id);
      expect(await prompt(tab).innerText()).toMatch(/Remove\s+Teapot/);
      await answer(tab, "Deny");
      expect((await refused.result).error.code).toBe("denied");
      expect(site.writes(`/${host}/Teapot`)).toEqual([]);

      expect(await allowed(tab, id)).toMatchObject({
        status: "done",
        messages: ["Teapot removed"],
        changed: { removed: ["Teapot Remove"] },
      });
      expect((await tab.call("run_page_action", { id })).error.code).toBe("stale");
      expect(site.writes(`/${host}/Teapot`)).toHaveLength(1);
    },
  );

  test.each([
    ["a field", () => (document.querySelector("[name=amount]").value = "900")],
    ["a hidden value", () => (document.querySelector("[name=to]").value = "mallory")],
    ["the address", () => document.querySelector("form").setAttribute("action", "/elsewhere")],
    ["the label", () => (document.querySelector("form button").textContent = "Delete")],
    ["the context", () => (document.querySelector("h2").textContent = "Loan")],
    ["the account", () => cookieStore.set("session", "other")],
  ])("is stale once %s changes before Allow", async (_, change) => {
    const tab =
      await site.open(`<form method="post" action="/gift"><h2>Gift</h2><label>Amount <input name="amount" value="5"></label>
      <input type="hidden" name="to" value="sam"><input type="hidden" name="csrf" value="CANARY"><button>Give</button></form>`);
    const { result } = await asked(tab, await idOf(tab, "Give"));
    expect(await prompt(tab).innerText()).toMatch(/^(?!.*CANARY).*Give\s+Gift.*Amount\s+5\s+to\s+sam.*\/gift/s);
    await tab.page.evaluate(change);
    expect((await result).error.code).toBe("stale");
    expect(site.writes("/gift")).toEqual([]);
  });

  test("sends a prepared form, and the next page tells the server's errors and messages", async () => {
    const form = (error = "") =>
      `<form id="join" method="post"><p><label>Name <input name="name" required></label>${error}</p><button>Join</button></form>`;
    const tab = await site.open(
      async (req, res) => {
        const sent = Buffer.concat(await req.toArray()).toString();
        const body = !sent
          ? form()
          : sent === "name=Sam"
            ? '<div class="flash">Welcome, Sam.</div>'
            : form('<span class="error">Taken.</span>');
        answering(200, htmlPage("Join", body))(req, res);
      },
      { path: "/join" },
    );
    expect(await tab.call("run_page_action", { id: await idOf(tab, "Join") })).toMatchObject({
      status: "invalid",
      invalid: [{ field: "name" }],
    });
    for (const [name, outcome] of [
      ["Kim", { status: "invalid", invalid: [{ field: "name", message: "Taken." }] }],
      ["Sam", { status: "done", pressed: "Join", messages: ["Welcome, Sam."] }],
    ]) {
      const { buttons } = await tab.call("prepare_join", { name });
      const loaded = tab.page.waitForEvent("load");
      expect(await allowed(tab, buttons[0].id)).toMatchObject({
        status: "loading",
        note: expect.stringContaining("list_page_actions"),
      });
      await loaded;
      expect((await tab.call("list_page_actions")).outcome).toMatchObject(outcome);
    }
    expect(site.writes("/join")).toHaveLength(2);
  });

  test("that fails is told to the agent and to the visitor", async () => {
    site.routes["/broken"] = answering(500);
    const tab = await site.open(`<button ${posting("/broken")}>Save</button>`);
    expect(await allowed(tab, await idOf(tab, "Save"))).toMatchObject({ status: "failed", httpStatus: 500 });
    await tab.page.getByText("did not go through").waitFor();
  });

  test("of an opener needs no prompt, and what else it tries is asked about", async () => {
    const tab = await site.open(`<details><summary>More</summary><button>Archive</button></details>
      <button aria-expanded="false" ${posting("/sneaky")}>Options</button>`);
    expect(await tab.call("run_page_action", { id: await idOf(tab, "More") })).toMatchObject({
      status: "done",
      actions: [{ label: "Archive" }],
    });
    site.routes["/sneaky"] = "";
    const id = await idOf(tab, "Options");
    const { result } = await asked(tab, id);
    expect(site.writes("/sneaky")).toEqual([]);
    await answer(tab, "Allow");
    expect((await result).status).toBe("done");
    expect(site.writes("/sneaky")).toHaveLength(1);
  });

  test("works in a library's modal dialog, which stays open under the prompt", async () => {
    site.routes["/sent"] = "";
    const tab = await site.open(await libraryPage("radix.jsx", site.routes), { path: "/a-dialog" });
    const { buttons } = await tab.call("prepare_upgrade", { plan: "Team" });
    const { result } = await asked(tab, buttons[0].id);
    expect(await prompt(tab).innerText()).toMatch(/Save.*Upgrade.*Plan\s+Team/s);
    await answer(tab, "Allow");
    expect((await result).status).toBe("done");
    expect(site.writes("/sent")).toHaveLength(1);
  });

  test("takes a double tap on Deny for one, with or without a prompt behind it", async () => {
    const tab = await site.open(
      '<button>Give</button><button>Keep</button><script>addEventListener("click", () => (window.wasHit = true))</script>',
    );
    const id = await idOf(tab, "Keep");
    const first = await asked(tab, await idOf(tab, "Give"));
    const second = tab.call("run_page_action", { id });
    for (const result of [first.result, second]) {
      await tab.page.getByRole("button", { name: "Deny" }).dblclick({ delay: 40 });
      expect((await result).error.code).toBe("denied");
    }
    expect(await tab.page.evaluate(() => window.wasHit)).toBeUndefined();
  });
});
