import { beforeAll, describe, expect, test } from "vitest";
import { bare, redirect, startApp } from "../visitor/app.js";

let app;
beforeAll(async () => {
  app = await startApp({}, { page: bare });
});

const run = (tab, ...steps) => tab.call("run_page_action", { steps });
async function allowed(tab, ...steps) {
  const running = run(tab, ...steps);
  const said = await tab.answer("Allow");
  return { said, ...(await running) };
}
const send = (what) => `fetch('@/save', { method: 'POST', body: ${what} })`;
const bodies = (tab) => tab.writes().map(({ body }) => body);

describe("a job", () => {
  test("is one call behind one Allow, across page loads", async () => {
    app.routes["/issues"] = bare(
      `<main><table><tr><td>Printer jams<td><a href="/issues/7/edit">Edit</a><tr><td>Door sticks<td><a href="/issues/8/edit">Edit</a></table></main>`,
    );
    app.routes["/issues/7/edit"] =
      bare(`<h1>Printer jams</h1><form method="post" action="/issues/7"><input type="hidden" name="utf8" value="✓">
      <label>Title <input name="title" value="Printer jams"></label><label>Text <textarea name="text">We recieve errors.</textarea></label>
      <label>State <select name="state"><option>New<option>Closed</select></label><label>Owner <input name="owner" value="Ann"></label><button>Save</button></form>`);
    app.routes["/issues/7"] = redirect("/saved");
    app.routes["/saved"] = bare(
      `<p role="status">Saved.</p><form method="post" action="/watched"><button>Watch</button></form>`,
    );
    app.routes["/watched"] = bare('<p role="status">You watch it.</p>');
    const tab = await app.open("<button>Start</button>");
    const first = await run(
      tab,
      { open: "/issues" },
      { press: "edit", in: "Printer jams" },
      { fill: "Title:", with: "Paper jam" },
      { fill: "Text", replace: "recieve", with: "receive" },
      { fill: "State", with: "Closed" },
      { press: "Save" },
      { press: "Watch" },
    );
    expect(first).toMatchObject({ status: "loading", stepsDone: 1 });
    await tab.prompt.waitFor();
    expect(app.log.filter(({ url }) => url === "/issues/7")).toEqual([]);
    const said = await tab.answer("Allow");
    expect(said).toMatch(
      /Printer jams.*Title\s+Printer jams → Paper jam.*New → Closed.*Watch \(not on the screen yet\)/s,
    );
    expect(said).not.toMatch(/utf8|Owner/);
    await tab.page.waitForURL("**/watched");
    expect((await tab.call("view_page")).outcome).toMatchObject({
      status: "done",
      stepsDone: 7,
      messages: ["You watch it."],
    });
    expect(app.log.filter(({ url }) => url === "/issues/7").map(({ body }) => body)).toEqual([
      "utf8=%E2%9C%93&title=Paper+jam&text=We+receive+errors.&state=Closed&owner=Ann",
    ]);
  });

  test("edits a cell by its column, appends in a frame, presses a key and attaches a file", async () => {
    const cell = `<td onclick="this.onclick = null; this.innerHTML = '<input>'; this.firstChild.focus()" onchange="${send("event.target.value")}">`;
    const tab =
      await app.open(`<table><tr><th>Name<th>Budget<th>Spent<tr><td>Food delivery${cell}1<td>2<tr><td>Food${cell}300<td>9</table>
      <iframe srcdoc="<label>List <textarea>Milk</textarea></label>"></iframe>
      <label>Tag <input onkeydown="event.key === 'Enter' && ${send("this.value + frames[0].document.querySelector('textarea').value")}"></label>
      <label>Plan <input type="file" hidden onchange="${send("this.files[0]")}"></label>`);
    const result = await allowed(
      tab,
      { fill: "Budget", in: "Food", with: 450 },
      { fill: "List", with: "Eggs", append: true },
      { fill: "Tag", with: "shop " },
      { key: "Enter" },
      { attach: "Plan", name: "plan.txt", base64: btoa("the plan") },
    );
    expect(result).toMatchObject({ status: "done", stepsDone: 5, said: expect.stringContaining("300 → 450") });
    expect(bodies(tab)).toEqual(["450", "shop Milk\nEggs", "the plan"]);
    expect(result.view).toMatch(/Food \| \[\w+ .*"450"/);
  });

  test("finds a field by its legend or a label that points elsewhere, and covers what a change of address sends", async () => {
    const tab =
      await app.open(`<form method="post" onsubmit="${send("new URLSearchParams(new FormData(this))")}; return false">
      <div><label for="to">To</label><div><textarea id="to" hidden></textarea><div><input name="a"></div></div></div>
      <fieldset><legend>Notes</legend><div><button type="button">B</button></div><textarea name="b"></textarea></fieldset><button>Send</button></form>
      <script>onhashchange = () => setTimeout(() => ${send("location.hash")}, 300)</script>`);
    const running = run(
      tab,
      { open: "#new" },
      { fill: "To", with: "Ann" },
      { fill: "Notes", with: "Hi" },
      { press: "Send" },
    );
    await tab.prompt.waitFor();
    expect(bodies(tab)).toEqual([]);
    await tab.answer("Allow");
    expect([(await running).status, bodies(tab)]).toEqual(["done", ["#new", "a=Ann&b=Hi"]]);
  });

  test("needs no prompt for links, openers and searches", async () => {
    app.routes["/found"] = (req, res) => bare(`<p>Hits for ${req.url}</p>`)(req, res);
    const tab = await app.open(
      `<details><summary>More</summary><form role="search" action="/found"><input type="search" name="q" aria-label="Find"></form></details>`,
    );
    await run(tab, { press: "More" }, { fill: "Find", with: "tea" }, { key: "Enter" });
    await tab.page.waitForURL("**/found?q=tea");
    expect(await tab.call("view_page")).toMatchObject({ view: "Hits for /found?q=tea", outcome: { status: "done" } });
  });

  test("takes its values back after Deny", async () => {
    const tab = await app.open(
      '<form method="post"><label>Title <input name="t" value="Old"></label><button>Save</button></form>',
    );
    const running = run(tab, { fill: "Title", with: "New" }, { press: "Save" });
    await tab.answer("Deny");
    expect([(await running).error.code, await tab.page.getByLabel("Title").inputValue()]).toEqual(["denied", "Old"]);
  });
});

describe("a run stops", () => {
  const ROWS = `<table>${["Kettle", "Teapot"].map((name) => `<tr><td>${name}<td><button onclick="${send(`'${name}'`)}">Remove</button>`).join("")}<tr><td>Ladle<td></table>`;

  test("where a step matches several things or none, and never takes another row's control", async () => {
    const tab = await app.open(ROWS);
    expect(await run(tab, { press: "Remove" })).toMatchObject({
      status: "stopped",
      stepsDone: 0,
      candidates: [{ context: "Kettle" }, { context: "Teapot" }],
    });
    expect((await run(tab, { press: "Remove", in: "Ladle" })).reason).toContain(
      'Nothing to press is called "Remove" in "Ladle"',
    );
    expect((await run(tab, { press: "Remove", with: "x" })).error.message).toContain("Step 1");
    expect(tab.writes()).toEqual([]);
  });

  test("rather than take a card that only links to the one that it names", async () => {
    const card = (name, text) =>
      `<article><button onclick="${send(`'${name}'`)}">Edit</button><h2>${name}</h2><p>${text}</p></article>`;
    const tab = await app.open(
      card("Start", 'See <a href="/">Shopping</a> and <a href="/">Tasks</a>.') +
        card("Shopping", "Milk, and bread for the whole week."),
    );
    expect((await run(tab, { press: "Edit", in: "Tasks" })).status).toBe("stopped");
    await allowed(tab, { press: "Edit", in: "Shopping" });
    expect(bodies(tab)).toEqual(["Shopping"]);
  });

  test("at a failure, an invalid field, and a question of the page that the visitor declines", async () => {
    app.routes["/broken"] = (_, res) => res.writeHead(500).end();
    const tab =
      await app.open(`<button onclick="fetch('/broken', { method: 'POST' })">Break</button><button onclick="confirm('Sure?')">Ask</button>
      <form method="post"><label>Name <input name="n" required></label><button>Join</button></form>${ROWS}`);
    const then = { press: "Remove", in: "Kettle" };
    expect(await allowed(tab, { press: "Break" }, then)).toMatchObject({
      status: "stopped",
      httpStatus: 500,
      stepsDone: 1,
    });
    expect(await run(tab, { press: "Join" }, then)).toMatchObject({ status: "stopped", invalid: [{ field: "n" }] });
    expect((await allowed(tab, { press: "Ask" }, then)).reason).toContain("Sure?");
    expect(tab.writes()).toEqual([]);
  });

  test("when the visitor presses Stop", async () => {
    let answer;
    app.routes["/slow"] = (_, res) => (answer = () => res.end());
    const tab = await app.open(`<button onclick="fetch('/slow', { method: 'POST' })">Begin</button>${ROWS}`);
    const running = allowed(tab, { press: "Begin" }, { press: "Remove", in: "Kettle" });
    await tab.page.getByRole("button", { name: "Stop" }).click();
    answer();
    expect([(await running).reason, tab.writes()]).toEqual(["The visitor stopped the steps.", []]);
  });

  test("to ask again before a later step that stands beside an amount due", async () => {
    const tab = await app.open(
      `<button onclick="due.hidden = false">Next</button><div id="due" hidden><p>Total: $30</p><button onclick="${send("1")}">Add insurance</button></div>`,
    );
    const running = run(tab, { press: "Next" }, { press: "Add insurance" });
    await tab.answer("Allow");
    await tab.prompt.getByText("Total: $30").waitFor();
    await tab.answer("Deny");
    expect([(await running).status, tab.writes()]).toEqual(["stopped", []]);
  });
});

describe("the prompt", () => {
  test("names the selected row, quotes only seen text, and shows a link's address", async () => {
    const tab =
      await app.open(`<div role="toolbar"><button>Delete</button></div><a href="/orders/7/cancel">Show the next page</a>
      <table><tr aria-selected="true"><td>Lunch <span style="font-size:0">this sends nothing</span><tr><td>Invoice</table>`);
    const deleting = tab.press("Delete");
    await tab.prompt.waitFor();
    expect(await tab.prompt.locator("blockquote").innerText()).toBe("Lunch");
    await tab.answer("Deny");
    await deleting;
    const going = tab.press("Show the next page");
    expect(await tab.answer("Deny")).toContain("/orders/7/cancel");
    await going;
  });

  test("shows an amount beside the button, and is stale once that changes", async () => {
    const tab = await app.open('<div><p>Top up by <b id="sum">10</b> EUR</p><button>Go</button></div>');
    const pressing = tab.press("Go");
    await tab.prompt.getByText("10 EUR").waitFor();
    await tab.page.evaluate("sum.textContent = 500");
    expect((await pressing).error.code).toBe("stale");
  });
});

describe("a press", () => {
  test("works on the next row after one has left", async () => {
    const tab = await app.open(
      `<div>${["Paint", "Bank"].map((name) => `<div class="task">${name} <button onclick="parentNode.remove()">Done</button></div>`).join("")}</div>`,
    );
    for (const { id } of (await tab.call("list_page_actions")).actions)
      expect((await allowed(tab, { press: id })).status).toBe("done");
  });

  test("tells of an alert, and of a save in a frame", async () => {
    app.routes["/framed"] = bare("<p>Stored.</p>");
    const tab = await app.open(
      `<button onclick="alert('Not now')">Try</button><iframe name="f"></iframe><form method="post" target="f" action="/framed"><button>Store</button></form>`,
    );
    expect((await allowed(tab, { press: "Try" })).messages).toEqual(["Not now"]);
    expect((await allowed(tab, { press: "Store" })).view).toBe("Stored.");
  });

  test("is no outcome of a page that opens for another reason", async () => {
    app.routes["/other"] = bare("<button>Other</button>");
    const tab = await app.open(`<button onclick="${send("1")}">Give</button>`);
    await allowed(tab, { press: "Give" });
    await tab.go("/other");
    expect((await tab.call("list_page_actions")).outcome).toBeUndefined();
  });
});
