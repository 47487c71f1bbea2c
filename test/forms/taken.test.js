// Fields that hold their value somewhere else than in themselves.
import { beforeAll, expect, test } from "vitest";
import { htmlPage } from "../support/files.js";
import { form } from "./markup.js";
import { expectFormTools, startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite({ exclude: ["/members"] });
});

test("a box that only suggests takes any text, and one that insists on a choice does not", async () => {
  const box = (label, handler = "") =>
    `<div><input role="combobox" aria-autocomplete="list" aria-label="${label}" style="border:0" ${handler}></div>`;
  const chips = `onchange="this.before(...value.split(', ').map((to) => Object.assign(document.createElement('b'), { textContent: to }))); value = ''"`;
  const tab = await site.open(
    form("mail", box("Recipient") + box("Copy", chips) + box("Folder", `onblur="value = ''"`)),
  );
  await tab.page.bringToFront();
  const values = { recipient: "ada@example.com", copy: "ben@example.com, cy@example.com", folder: "Nowhere" };
  expect(await tab.call("prepare_mail", values)).toMatchObject({
    filled: ["recipient", "copy"],
    leftToVisitor: ["folder"],
  });
  expect(await tab.page.getByLabel("Recipient").inputValue()).toBe("ada@example.com");
  expect(await tab.page.locator("b").allInnerTexts()).toEqual(["ben@example.com", "cy@example.com"]);
});

test("a frame that holds only a field belongs to the form around it", async () => {
  const body = '<textarea name="body"></textarea>';
  site.routes["/members/body"] = htmlPage("Body", body);
  const frame = `<iframe srcdoc='${body}'></iframe>`;
  const tab = await site.open(`${form("note", `<input name="title">${frame}`)}
    ${form("closed", '<input name="subject"><iframe src="/members/body"></iframe>')}
    ${form("entry", `<input name="user"><iframe srcdoc='<input type="password">'></iframe>`)}
    <div id="draft"><div><input name="heading"><button>Save</button></div>${frame}</div>`);
  await expectFormTools(tab, ["prepare_draft", "prepare_note"]);
  expect((await tab.call("prepare_draft", { heading: "A", body: "B" })).filled).toEqual(["heading", "body"]);
  expect((await tab.call("prepare_note", { title: "Tea", body: "Green" })).filled).toEqual(["title", "body"]);
  const framed = tab.page.frameLocator("#note iframe");
  expect(await framed.locator("[data-toolfront-filled]").inputValue()).toBe("Green");
  await framed.locator("textarea").fill("My own");
  expect(await framed.locator("[data-toolfront-filled]").count()).toBe(0);
});

test("a field that hands its value on has taken it, and one that only resets has not", async () => {
  const menu = (name, onchange) =>
    `<p><select name="${name}" onchange="${onchange}; this.selectedIndex = 0"><option value="">Add…<option>${name} one</select></p>`;
  const complain = "this.insertAdjacentHTML('afterend', '<b role=alert>No ' + value + '</b>')";
  const tab = await site.open(
    form(
      "labels",
      `${menu("label", "this.before(this.value)")}${menu("mute", "")}${menu("sold", complain)}
      <input type="hidden" name="all"><input name="tag" onchange="form.all.value += value; value = ''">`,
    ),
  );
  const values = { label: "label one", mute: "mute one", sold: "sold one", tag: "tea" };
  expect(await tab.call("prepare_labels", values)).toMatchObject({
    filled: ["label", "tag"],
    moved: ["label", "tag"],
    invalid: [{ field: "mute" }, { field: "sold" }],
  });
});

test("an editor that is the body of a frame is a field", async () => {
  const editor = `<iframe srcdoc='<body contenteditable="true" aria-label="Story"><p>Old'></iframe>`;
  const tab = await site.open(form("article", `<input name="title">${editor}`));
  await expect.poll(async () => (await tab.tool("prepare_article")).inputSchema.properties).toHaveProperty("story");
  expect((await tab.call("prepare_article", { story: "New" })).filled).toEqual(["story"]);
  expect(await tab.page.frameLocator("iframe").locator("body").innerText()).toBe("New");
});
