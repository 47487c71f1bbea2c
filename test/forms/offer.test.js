import { beforeAll, expect, test } from "vitest";
import { CONTACT, form } from "./markup.js";
import { expectFormTools, startFormSite } from "./site.js";

const problems = ({ invalid }) => Object.fromEntries(invalid.map(({ field, message }) => [field, message]));

let site;
beforeAll(async () => {
  const list = [{ selector: "#internal", hidden: true }];
  site = await startFormSite({ exclude: ["/members"], packs: { forms: { list } } });
});

test("offers each visible, harmless form once, and changes no DOM", async () => {
  const text = '<input name="text">';
  const tab = await site.open(
    [
      CONTACT,
      CONTACT.replace('id="contact"', 'id="footer"'),
      form(
        "shadowed",
        [
          "id",
          "action",
          "elements",
          "submit",
          "getAttribute",
          "children",
          "childNodes",
          "parentElement",
          "matches",
          "localName",
          "shadowRoot",
        ]
          .map((name) => `<input name="${name}">`)
          .join(""),
      ),
      form("one", `${text}<input type="password" hidden>`),
      form("two", '<input autocomplete="cc-number">'),
      form("three", '<input autocomplete="one-time-code">'),
      form("four", text, "/members/save"),
      form("five", '<input name="email">', "/login"),
      form("internal", text),
      `<div hidden>${form("six", '<input name="six">')}</div>`,
      `<div style="height:0;overflow:hidden">${form("seven", '<input name="seven">')}</div>`,
      `<form toolname="own" tooldescription="The site's own">${text}</form>`,
      `<form class="stamped"><input type="password" name="secret">${text}</form>`,
      `<script>changes = 0; onload = () => new MutationObserver(() => changes++).observe(document, {subtree: true, childList: true, attributes: true})</script>`,
    ].join(""),
  );
  await expectFormTools(tab, ["prepare_contact", "prepare_shadowed"]);
  expect(await tab.page.evaluate("changes")).toBe(0);
  expect((await tab.call("prepare_shadowed", { id: "7", matches: "x" })).filled).toEqual(["id", "matches"]);
  expect(tab.errors).toEqual([]);
});

test("a schema holds what a visitor can fill, with its constraints", async () => {
  const hidden = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "height:0;overflow:hidden",
    "position:absolute;top:-999px",
    "position:absolute;clip:rect(0 0 0 0)",
  ];
  const tab = await site.open(
    `${form(
      "survey",
      `${hidden.map((style, i) => `<div style="${style}"><input name="trap${i}"></div>`).join("")}
      <label>Leave this field empty <input name="fax"></label><input type="file" name="cv"><input type="hidden" name="token">
      <input name="fixed" readonly><fieldset disabled><input name="off"></fieldset>
      <table><tr><td>Post code:</td><td><input name="address[zip]" pattern="\\d{5}" maxlength="5"></td></tr></table>
      <input type="number" name="guests" min="1" max="8" aria-label="Guests"><input type="date" placeholder="Arrival day" min="2030-01-01">
      <label><input type="checkbox" name="styled" style="display:none"> Styled</label>
      <p>Extras <label><input type="checkbox" name="extras[]" value="a"> Cot</label><label><input type="checkbox" name="extras[]" value="b"> Pet</label></p>
      <select name="room" title="Room" required><option value="">Choose…<option value="1">Twin<option value="2">Twin<option disabled>Suite</select>`,
    )}<label>Outside <input name="outside" form="survey"></label>`,
  );
  expect((await tab.tool("prepare_survey")).inputSchema.properties).toEqual({
    address_zip: { type: "string", description: "Post code", maxLength: 5, pattern: "^(?:\\d{5})$" },
    guests: { type: "integer", description: "Guests", minimum: 1, maximum: 8 },
    arrival_day: { type: "string", format: "date", description: "Arrival day. YYYY-MM-DD from 2030-01-01" },
    styled: { type: "boolean", description: "Styled" },
    extras: { type: "array", description: "Extras", items: { type: "string", enum: ["Cot", "Pet"] } },
    room: { type: "string", description: "Room", enum: ["Twin (1)", "Twin (2)"] },
    outside: { type: "string", description: "Outside" },
  });
  const result = await tab.call("prepare_survey", {
    address_zip: "123456",
    guests: 9,
    arrival_day: "tomorrow",
    styled: true,
    extras: ["Cot", "b"],
  });
  expect(result.filled).toEqual(["guests", "styled", "extras"]);
  expect(problems(result)).toEqual({
    address_zip: expect.stringContaining("at most 5"),
    guests: expect.stringContaining("8"),
    arrival_day: expect.stringContaining("YYYY-MM-DD"),
    room: expect.stringContaining("Required"),
  });
  expect(await tab.page.inputValue("[pattern]")).toBe("");
});

test("long texts and long lists stay out of schema and result", async () => {
  const towns = Array.from({ length: 3000 }, (_, i) => `<option value="${i}">Town ${i}`).join("");
  const article = "A line of the article.\n".repeat(5000);
  const tab = await site.open(
    form(
      "edit",
      `<textarea name="text">${article}</textarea><select name="town">${towns}<option value="z">Zürich</select>`,
    ),
  );
  expect(JSON.stringify((await tab.tool("prepare_edit")).inputSchema).length).toBeLessThan(500);
  expect(problems(await tab.call("prepare_edit", { text: "More.", append: true, town: "Zurch" })).town).toContain(
    "Zürich",
  );
  expect((await tab.call("prepare_edit", { text: "More.", append: true, town: "zurich" })).filled).toEqual([
    "text",
    "town",
  ]);
  expect(await tab.page.inputValue("textarea")).toBe(`${article}More.`);
  const replaced = await tab.call("prepare_edit", { text: "New.\r\n".repeat(9000) });
  expect(replaced).toMatchObject({ filled: ["text"], overwritten: ["text"], invalid: [] });
});

test("a tool stays the same while the visitor types, and keeps its name when its twin leaves", async () => {
  const note = (item) =>
    form(
      "",
      `<input type="hidden" name="item" value="${item}"><label>Text <input name="text" oninput="nextSibling.textContent = ' ' + value.length + '/200'"><b></b></label>`,
      "/note",
    );
  const tab = await site.open(note(1) + note(2));
  const before = (await tab.tool("prepare_note_2")).inputSchema;
  await tab.page.locator("[name=text]").last().fill("Hello");
  await tab.page.evaluate(() => document.forms[0].remove());
  await expectFormTools(tab, ["prepare_note_2"]);
  expect((await tab.tool("prepare_note_2")).inputSchema).toEqual(before);
});

test("a form that helps nobody gets no tool", async () => {
  const rows = Array.from(
    { length: 31 },
    (_, i) => `<tr><td><input type="checkbox" name="row${i}"><td><a href="/${i}">Order ${i}</a>`,
  ).join("");
  const topics = ["Tea", "Cake", "Jam"].map((name) => `<tr><td><input type="checkbox" name="${name}"><td>${name}`);
  const tab = await site.open(`
    <form id="palette"><label><input type="radio" name="p">Dark</label><label><input type="radio" name="p">Light</label></form>
    <form id="language"><select name="language" onchange="form.submit()"><option>English<option>Deutsch</select></form>
    <header><button>Search</button><button role="switch" aria-checked="false" title="Appearance">◐</button></header>
    <form id="posted" method="post" role="search"><input name="q"><button>Search</button></form>
    ${form("bulk", `<select name="do"><option>Archive</select><table>${rows}</table>`)}
    ${form("forward", `<input name="note"><table>${rows}</table>`)}
    ${form("topics", `<table>${topics.join("")}</table>`)}`);
  await expectFormTools(tab, ["prepare_forward", "prepare_topics"]);
  expect(Object.keys((await tab.tool("prepare_forward")).inputSchema.properties)).toEqual(["note"]);
});

test("a form around a list of thousands gets no tool, and its neighbour does", async () => {
  const tab = await site.open(form("orders", `<input name="note">${"<button>Delete</button>".repeat(2000)}`) + CONTACT);
  await expectFormTools(tab, ["prepare_contact"]);
});
