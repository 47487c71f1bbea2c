import { beforeAll, describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { toolfront } from "../support/cli.js";
import { bare, redirect, signedIn, startApp } from "../visitor/app.js";

const text = (...names) => ({
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  required: names.slice(0, 1),
});
const tool = (steps, more) => ({ description: "A job.", steps, ...more });
const ADD_NOTE = tool(
  [{ open: "/notes/new" }, { fill: "Note", with: "{text}" }, { fill: "Tag", with: "{tag}" }, { press: "Save" }],
  { title: "Add a note", inputSchema: text("text", "tag"), expect: { text: "Note saved", url: "/notes$" } },
);
const TOOLS = {
  add_note: ADD_NOTE,
  save: tool(
    [
      { fill: "Note", with: "{text}", role: "field", selector: "[name=note]" },
      { press: "Save", role: "button", selector: "#save" },
    ],
    { inputSchema: text("text"), expect: { text: "{text}" } },
  ),
  archive: tool([{ press: "Archive", in: "{order}", role: "button", selector: "[name=archive]" }], {
    inputSchema: text("order"),
  }),
  pick: tool([{ press: "{order}", role: "link" }], { inputSchema: text("order") }),
  show_order: tool([{ open: "/orders/{id}?tab={tab}" }], { inputSchema: text("id", "tab") }),
  find_orders: tool([{ open: "/orders" }, { fill: "State", with: "{state}" }, { press: "Apply" }], {
    inputSchema: text("state"),
    effect: "read",
    query: "Lamp",
  }),
  peek: tool([{ press: "Show" }], { effect: "read" }),
  post: {
    description: "A request.",
    inputSchema: text("reply"),
    http: { method: "POST", path: "/reply/{reply}" },
    expect: { text: "Page saved" },
  },
};
const HINT = '<p class="required-message">Required fields have a star.</p>';
const NOTES = {
  "/notes/new": bare(`<form method="post" action="/notes/new/save"><label>Note <input name="note"></label>
    <label>Tag <input name="tag" value="none"></label>${HINT}<button>Save</button></form>`),
  "/notes/new/save": redirect("/notes"),
  "/notes": bare(`<p role="status">Note saved.</p><form>${HINT}</form>`),
};

let app;
beforeAll(async () => {
  app = await startApp({ ...NOTES }, { page: bare, config: { packs: { custom: { tools: TOOLS } } } });
});

async function allowed(tab, name, input) {
  const running = tab.call(name, input);
  const said = await tab.answer("Allow");
  return { said, ...(await running) };
}

/** Calls on while pages load. */
async function toEnd(tab, first, ...again) {
  let result = first;
  while (result.status === "loading") {
    if (result.url) await tab.page.waitForLoadState("load");
    await tab.page.waitForTimeout(400);
    result = await tab.call(...again);
    if (typeof result.status !== "string" && !result.url) result = { status: "loading" };
    if (/^(Error|Canceled)$/.test(result.status)) result = { status: "loading" };
  }
  return result;
}
const saved = ({ log }) => log.filter(({ url }) => url === "/notes/new/save").map(({ body }) => body);

describe("a tool of steps", () => {
  test("asks once, before the first step, and goes on across page loads", async () => {
    const tab = await app.open("<p>Start</p>");
    const opened = app.log.length;
    const running = tab.call("add_note", { text: "Buy {tag} & milk" });
    await tab.prompt.waitFor();
    expect(app.log.slice(opened).map(({ url }) => url)).not.toContain("/notes/new");
    expect(await tab.answer("Allow")).toMatch(/Add a note.*Buy \{tag\} & milk/s);
    const seen = await toEnd(tab, await running, "view_page");
    expect(seen).toMatchObject({ outcome: { status: "done", stepsDone: 4, messages: ["Note saved."] } });
    expect(saved(app)).toEqual(["note=Buy+%7Btag%7D+%26+milk&tag=none"]);
  });

  test("does nothing after Deny", async () => {
    const tab = await app.open(EDITOR);
    const running = tab.call("save", { text: "No" });
    await tab.answer("Deny");
    expect((await running).error.code).toBe("denied");
    expect(await tab.page.inputValue("input")).toBe("");
  });

  test("needs no other pack: the same call again has the outcome, and does not act twice", async () => {
    const alone = await startApp(
      { ...NOTES },
      { page: bare, config: { packs: { actions: false, forms: false, custom: { tools: { add_note: ADD_NOTE } } } } },
    );
    const tab = await alone.open("<p>Start</p>");
    const first = await allowed(tab, "add_note", { text: "Once" });
    expect(first.note).toContain("again with the same input");
    expect(await toEnd(tab, first, "add_note", { text: "Once" })).toMatchObject({ status: "done", stepsDone: 4 });
    expect(saved(alone)).toEqual(["note=Once&tag=none"]);
  });

  test("is run to its end by toolfront call", async () => {
    const { stdout } = await toolfront(["call", `${app.url}/`, "add_note", '{"text":"From a shell"}', "--yes"]);
    expect(JSON.parse(stdout)).toMatchObject({ status: "done", stepsDone: 4, messages: ["Note saved."] });
    expect(saved(app)).toContain("note=From+a+shell&tag=none");
  });
});

const send = "fetch('@/save', { method: 'POST', body: note.value })";
const editor = (button) => `<h1>Save</h1><label>Note <input name="note" id="note"></label>${button}<p id="out"></p>`;
const EDITOR = editor(`<button id="save" onclick="${send}.then(() => out.textContent = note.value)">Save</button>`);

describe("a blog's lists", () => {
  const link = (title, hash = "") => `<a href="/posts/${title.split(" ")[0]}${hash}">${title}</a>`;
  const SIDE = `<ul><li>${link("Hello all")}<li>${link("Tea time")}</ul><ul><li>Ann on ${link("Hello all", "#comment-1")}</ul>`;
  const articles = ["Tea time", "Hello all"].map((title) => `<article><h2>${link(title)}</h2><p>Text.</p></article>`);

  test.each([SIDE, articles.join("")])("a link does not stand in its neighbour: %#", async (html) => {
    const tab = await app.open(`${html}<button>More</button>`);
    const steps = [{ press: "Hello all", in: "Tea time" }];
    expect(await tab.call("run_page_action", { steps })).toMatchObject({ status: "stopped", stepsDone: 0 });
  });

  test.each([
    ["Hello all", SIDE],
    ["Hello", '<a href="/posts/Hello"><span>Hello</span> <span>7,740.22</span></a>'],
  ])("%s leads to its post, and to no comment", async (order, html) => {
    expect((await allowed(await app.open(html), "pick", { order })).url).toBe(`${app.url}/posts/Hello`);
  });

  test("a tool that stops is an error", async () => {
    expect(await allowed(await app.open(SIDE), "pick", { order: "Gone" })).toMatchObject({
      status: "stopped",
      isError: true,
    });
  });
});

describe("a page that has changed", () => {
  test("is still worked by its labels, or else by a selector, which the result says", async () => {
    const restyled = await app.open(EDITOR.replace('id="save"', 'id="x"').replace('name="note"', 'name="y"'));
    expect(await allowed(restyled, "save", { text: "One" })).toMatchObject({ status: "done", stepsDone: 2 });
    const reworded = await app.open(EDITOR.replace(">Save</button>", ">Keep</button>"));
    expect(await allowed(reworded, "save", { text: "Two" })).toMatchObject({
      status: "done",
      note: "The label of step 2 has changed, so its selector was used.",
    });
    expect([...restyled.writes(), ...reworded.writes()].map(({ body }) => body)).toEqual(["One", "Two"]);
  });

  test("stops before a button that has gone, though a heading and a link have its words", async () => {
    const tab = await app.open(editor(`<a href="@/saved">Save</a><button onclick="${send}">Delete</button>`));
    expect(await allowed(tab, "save", { text: "Three" })).toMatchObject({
      status: "stopped",
      stepsDone: 1,
      reason: 'Stopped before step 2 of 2. Nothing to press is called "Save".',
    });
    expect(tab.writes()).toEqual([]);
  });

  test("that refuses with a 200 is unconfirmed, though the field holds the words", async () => {
    const tab = await app.open(
      editor(
        `<button id="save" onclick="${send}.then(() => { out.role = 'alert'; out.textContent = 'Too many notes' })">Save</button>`,
      ),
    );
    const { error, isError } = await allowed(tab, "save", { text: "Four" });
    expect({ ...error, isError }).toEqual({
      code: "unconfirmed",
      message: expect.stringContaining('It says: "Too many notes"'),
      isError: true,
    });
  });
});

describe("an argument", () => {
  const row = (name) =>
    `<tr><td><a href="@/${name.length}">${name}</a><td>Open<td><button name="archive" onclick="fetch('@/archive', { method: 'POST', body: '${name}' })">Archive</button>`;
  const ORDERS = `<table>${["Red lamp", "Red lamp shade", "Blue desk"].map(row).join("")}</table>`;

  test("picks its row, and no other where it names none or several", async () => {
    const tab = await app.open(ORDERS);
    expect((await allowed(tab, "archive", { order: "Green" })).reason).toContain('"Archive" in "Green"');
    expect((await allowed(tab, "archive", { order: "Red" })).reason).toContain("matches 2 things");
    expect((await tab.call("archive", { order: " " })).error.code).toBe("invalid_input");
    expect((await allowed(tab, "archive", { order: "red lamp" })).status).toBe("done");
    expect(tab.writes().map(({ body }) => body)).toEqual(["Red lamp"]);
  });

  test("is neither an id nor a control of another role", async () => {
    const tab = await app.open(`<table>${row("Lamp")}</table>`);
    const [{ id }] = (await tab.call("list_page_actions")).actions;
    for (const order of [id, "Archive"]) expect((await allowed(tab, "pick", { order })).status).toBe("stopped");
    expect(tab.writes()).toEqual([]);
  });

  test("stays text in an address, and cannot lead to one that acts", async () => {
    app.routes["/orders/7%20a%3F"] = bare("<p>Order seven.</p>");
    const tab = await app.open("<p>Start</p>");
    expect((await tab.call("show_order", { id: "../admin" })).error.code).toBe("invalid_input");
    expect((await tab.call("show_order", { id: "logout" })).error.code).toBe("not_allowed");
    const seen = await toEnd(tab, await tab.call("show_order", { id: "7 a?", tab: "x&do=delete#" }), "view_page");
    expect(seen).toMatchObject({ url: `${app.url}/orders/7%20a%3F?tab=x%26do%3Ddelete%23` });
  });
});

describe("a tool that only reads", () => {
  test("asks for the leave to look and no more, and returns its part of the view", async () => {
    app.routes["/orders"] = signedIn(
      bare(`<a href="/logout">Sign out</a><form><label>State <select name="state"><option>All<option>Sent</select></label></form>
        <button onclick="document.forms[0].submit()">Apply</button>`),
    );
    app.routes["/orders?state=Sent"] = signedIn(
      bare(
        '<a href="/logout">Sign out</a><table><tr><th>Item<th>Day<tr><td>Lamp<td>Monday<tr><td>Desk<td>Friday</table>',
      ),
    );
    const tab = await app.open('<a href="/logout">Sign out</a>', { user: "ann" });
    expect((await tab.tool("find_orders")).annotations.readOnly).toBe(true);
    const first = await allowed(tab, "find_orders", { state: "Sent" });
    expect(first.said).toContain("Look around");
    expect(await toEnd(tab, first, "view_page")).toMatchObject({
      outcome: { status: "done" },
      view: "Item | Day\nLamp | Monday",
    });
  });

  test("still asks before a write that the owner did not expect", async () => {
    const tab = await app.open(`<button onclick="fetch('@/seen', { method: 'POST' })">Show</button>`);
    const running = tab.call("peek");
    await tab.answer("Deny");
    expect(JSON.stringify(await running)).toMatch(/denied|stopped/);
    expect(tab.writes()).toEqual([]);
  });
});

test("an http tool's 200 is a success only with the expected words", async () => {
  app.routes["/reply/yes"] = bare("<header><p>Page <b>saved</b>!</p></header><main><p>Text.</p></main>");
  app.routes["/reply/no"] = bare("<main><p>Wrong token.</p><textarea>Page saved</textarea></main>");
  const tab = await app.open("<p>Start</p>");
  expect((await allowed(tab, "post", { reply: "yes" })).status).toBe(200);
  expect((await allowed(tab, "post", { reply: "no" })).error).toEqual({
    code: "unconfirmed",
    message: expect.stringContaining("Wrong token."),
  });
});

test.each([
  [[{ open: "/" }, { fill: "Note" }], "steps[1]: Step 2: with needs a value"],
  [[{ press: "A", fill: "B" }], "Step 1: give one of open, press"],
  [[{ open: "/" }, { press: "{nmae}" }], 'Step 2: add "nmae" to inputSchema.properties'],
  [[{ press: "Edit", in: "{tag}" }], "Step 1: it cannot do without {tag}"],
  [[{ press: "{text}", selector: "#a" }], 'Remove "selector"'],
  [[{ open: "//other.test/" }], "steps[0].open: Give a path on this site"],
  [[{ open: "/" }, { pres: "Save" }], 'steps[1].pres: unknown key. Did you mean "press"?'],
])("a config error names the step: %j", (steps, message) => {
  const tools = { job: tool(steps, { inputSchema: text("text", "tag") }) };
  expect(() => parseConfig({ packs: { custom: { tools } } })).toThrow(message);
});
