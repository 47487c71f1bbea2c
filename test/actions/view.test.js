import { beforeAll, describe, expect, test } from "vitest";
import { ACTION_WORDS, wordTest } from "../../src/text/action-words.ts";
import { bare, startApp } from "../visitor/app.js";

let app;
beforeAll(async () => {
  app = await startApp({}, { page: bare });
});

const withoutIds = (view) => view.replace(/\[[a-z]\d+ /g, "[");
const viewOf = async (tab, input) => withoutIds((await tab.call("view_page", input)).view);
const listOf = async (tab, query) => (await tab.call("list_page_actions", { query })).actions;

const VIRTUAL = `<div style="display:flex"><div style="width:150px">Payee</div><div style="width:90px">Notes</div><div style="width:90px">Paid</div><div style="width:90px">Day</div></div>
  <div id="list" style="height:200px;overflow:auto;position:relative"><div id="rows" style="height:1800px"></div></div><button>Add</button>
  <script>(list.onscroll = () => {
    const first = Math.floor(list.scrollTop / 30);
    rows.innerHTML = Array.from({ length: Math.min(9, 60 - first) }, (_, i) => first + i).map((n) =>
      '<div style="display:flex;position:absolute;height:30px;top:' + n * 30 + 'px"><div style="width:150px">Payee ' + n +
      '</div><div style="width:90px"></div><div style="width:90px">' + n + '.50</div><div style="width:90px">Monday</div></div>').join("");
  })()</script>`;

describe("the view", () => {
  test("has the main content first, fields with their values, states, tables, frames, and the chrome in one line", async () => {
    const tab =
      await app.open(`<nav><a href="/">Home</a><ul><li><a href="/help">Help</a></ul></nav><aside>Tip of the day</aside>
      <main><h1>Mail</h1><table><tr><th>From<th>Subject<th>Size<tr class="unread"><td>Ann<td><a href="/m/1">Lunch</a><td>1 kB<tr><td>Bob<td><td>2 kB</table>
      <p><label>Body <textarea>Dear Ann,\nsee you.</textarea></label><p><label><input type="checkbox" checked> Urgent</label>
      <p><label>Secret <input type="password" value="CANARY"></label><p style="font-size:0">CANARY</p>
      <iframe srcdoc="<p>The door code is 12.</p>"></iframe></main>`);
    expect((await viewOf(tab)).replaceAll("visitor only: ", "").split("\n")).toEqual([
      "# Mail",
      "From | Subject | Size",
      "(unread) Ann | [Lunch] | 1 kB",
      "Bob | | 2 kB",
      '[Body: "Dear Ann,',
      'see you."]',
      "[☑ Urgent]",
      "[Secret]",
      "The door code is 12.",
      "Tip of the day",
      "Site: Home · Help",
    ]);
    expect(await viewOf(tab, { query: "bob" })).toBe("# Mail\nFrom | Subject | Size\nBob | | 2 kB");
  });

  test("shows a virtual list as rows under their names, says that there are more, and finds them", async () => {
    const tab = await app.open(VIRTUAL);
    const first = await tab.call("view_page");
    expect(first.view).toContain("Payee | Notes | Paid | Day\nPayee 0 | | 0.50 | Monday");
    expect(first.note).toContain("more rows");
    expect(await viewOf(tab, { cursor: first.nextCursor })).toContain("Payee 12");
    expect(await viewOf(tab, { query: "payee 57" })).toBe("Payee | Notes | Paid | Day\nPayee 57 | | 57.50 | Monday");
  });

  test("is paged, and its ids are those of the list", async () => {
    const tab = await app.open(
      `<ul>${Array.from({ length: 300 }, (_, i) => `<li>Task ${i} <button>Done</button>`).join("")}</ul>`,
    );
    const lines = [];
    for (let part = {}; lines.length === 0 || part.nextCursor; lines.push(...part.view.split("\n")))
      part = await tab.call("view_page", { cursor: part.nextCursor });
    expect(lines.map(withoutIds)).toEqual(Array.from({ length: 300 }, (_, i) => `Task ${i} [Done]`));
    const [{ id }] = await listOf(tab, "done task 299");
    expect(lines.at(-1)).toBe(`Task 299 [${id} Done]`);
  });
});

describe("a control", () => {
  test("is whatever takes a click, also if it shows only under the pointer", async () => {
    const tab =
      await app.open(`<style>.card{cursor:pointer} tr .drop{display:none} tr:hover .drop{display:inline}</style>
      <div class="card">Open the box</div><table><tr><td><input type="checkbox"><td>Kettle<td><button class="drop">Drop</button></table>`);
    expect((await listOf(tab)).map(({ label, context }) => [label, context])).toEqual([
      ["Open the box", undefined],
      ["Select", "Kettle"],
      ["Drop", "Kettle"],
    ]);
  });

  test("under a backdrop is out of reach, though the panel over it has no role", async () => {
    const tab = await app.open(`<button>Behind</button><div style="position:fixed;inset:0;background:#0008"></div>
      <div style="position:fixed;top:200px;left:300px;background:#fff">Sure? <button>Yes</button></div>`);
    expect(await listOf(tab)).toMatchObject([{ label: "Yes" }]);
    expect(await viewOf(tab)).toBe("<panel>\nSure? [Yes]\n</panel>");
  });

  test("is as ARIA says", async () => {
    const tab =
      await app.open(`<div aria-disabled="true"><button>Off</button></div><div role="checkbox" aria-checked="mixed">All</div>
      <label for="go">Launch</label><button id="go"></button><input type="submit">`);
    expect(await listOf(tab)).toMatchObject([
      { label: "All", checked: "mixed" },
      { label: "Launch" },
      { label: "Submit" },
    ]);
  });

  test("that is a scripted menu outside a form is called by its own words", async () => {
    const tab = await app.open(
      '<p>No branch</p><div class="ui dropdown" role="combobox"><b>Labels</b></div><button>Go</button>',
    );
    expect(await listOf(tab, "labels")).toMatchObject([{ label: "Labels" }]);
  });

  test("belongs to the heading that holds it, and to the page's title where nothing is nearer", async () => {
    const section = (name, n) => `<h2>${name} [<a href="?action=edit&s=${n}">edit</a>]</h2><p>Text.</p>`;
    const tab =
      await app.open(`<header><h1>Delete Test page</h1></header><main><div><form method="post"><button>Yes, delete it</button></form></div>
      ${section("Equipment", 1)}${section("Training", 2)}</main>`);
    expect((await listOf(tab, "edit")).map(({ context }) => context)).toEqual(["Equipment", "Training"]);
    expect((await listOf(tab, "yes"))[0].context).toBe("Delete Test page");
  });

  test("is found among 20,000", async () => {
    const tab = await app.open(
      `<table>${Array.from({ length: 20_000 }, (_, i) => `<tr><td>Order ${i}<td><button>Delete</button>`).join("")}</table>`,
    );
    expect((await listOf(tab, "Delete Order 14999"))[0].context).toBe("Order 14999");
  });
});

describe("the step that places an order", () => {
  const checkout = (labels) =>
    `<p>Total: 49,00 €</p>${labels.map((label) => `<form method="post"><input name="terms" type="checkbox"><button>${label}</button></form>`).join("")}`;

  test("is left to the visitor, by its words or by the page's structure", async () => {
    const labels = [
      "Place binding order",
      "Confirm booking",
      "Jetzt bestellen",
      "Оформить заказ",
      "주문하기",
      "Tilaa nyt",
    ];
    const tab = await app.open(`${checkout(labels)}<button>Apply voucher</button>
      <form method="post"><label>Número de tarjeta <input name="n"></label><button>Go</button></form>`);
    expect(await listOf(tab)).toMatchObject([{ label: "Apply voucher" }]);
    expect(await tab.call("run_page_action", { steps: [{ press: "Confirm booking" }] })).toMatchObject({
      status: "stopped",
      reason: expect.stringContaining("left to the visitor"),
    });
    const pressing = tab.press("Apply voucher");
    expect(await tab.answer("Deny")).toContain("Total: 49,00 €");
    await pressing;
  });

  test("is neither a guest's way past a sign-in, nor a button under a small cart", async () => {
    const tab =
      await app.open(`<header>Basket total: £53.78</header><form method="post"><label>Email <input type="email" name="username"></label>
      <label><input type="radio" name="way" checked> As a guest</label><label><input type="radio" name="way"> With my account</label>
      <input type="password" name="password" autocomplete="current-password" disabled><button>Confirm</button></form>`);
    const pressing = tab.press("Confirm");
    expect(await tab.answer("Deny")).not.toContain("53.78");
    await pressing;
  });

  test.each(Object.keys(ACTION_WORDS))("has words for every concept in %s", (language) => {
    for (const concept of ["pays", "commits", "goesOn", "total", "signsIn"]) {
      const plainWord = ACTION_WORDS[language][concept]
        .replace(/\([^()]*\)/g, "?")
        .split("|")
        .findLast((word) => !/[()?\\]/.test(word));
      expect(wordTest(concept)(plainWord.replace("^", "")), `${concept}: ${plainWord}`).toBe(true);
    }
  });
});

test("a listed link has no key to the account", async () => {
  const tab = await app.open('<button>Add</button> <a href="/feed?key=0a1b2c&sort=id">Follow</a>');
  expect(await listOf(tab, "Follow")).toMatchObject([{ url: `${app.url}/feed?sort=id` }]);
});
