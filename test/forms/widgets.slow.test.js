// The real npm packages. The application's own state judges each fill.
import { beforeAll, expect, test } from "vitest";
import { libraryPage } from "./libraries/pages.js";
import { startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

async function open(file, path) {
  const tab = await site.open(await libraryPage(file, site.routes), { path, viewport: { width: 1000, height: 1100 } });
  return { ...tab, state: () => tab.page.evaluate(() => window.state) };
}

async function expectFilled(tab, tool, values) {
  const result = await tab.outcome(tool, values);
  expect(result).toMatchObject({ filled: Object.keys(values), invalid: [] });
  expect(result.leftToVisitor).toBeUndefined();
  expect(site.writes("/sent")).toEqual([]);
  return result;
}

test("MUI", async () => {
  const tab = await open("mui.jsx");
  expect((await tab.call("prepare_booking", {})).invalid).toEqual([
    { field: "room", message: "Required, and still empty." },
  ]);
  expect((await tab.call("prepare_booking", { room: "Attic" })).invalid[0].message).toMatch(
    /"Single", "Double", "Suite"/,
  );
  await expectFilled(tab, "prepare_booking", {
    ...{
      guest: "Sam",
      notes: "One\nTwo",
      room: "double",
      meals: ["Breakfast", "Dinner"],
      city: "Oslo",
      stops: ["Rome", "Lisbon"],
    },
    ...{
      arrival: "2031-03-09",
      departure: "2031-12-31",
      hour: "14:05",
      budget: 250,
      stars: "4 Stars",
      bed: "Hard",
      terms: true,
      news: false,
    },
  });
  expect(await tab.state()).toEqual({
    ...{
      guest: "Sam",
      notes: "One\nTwo",
      room: "double",
      meals: ["breakfast", "dinner"],
      city: "Oslo",
      stops: ["Rome", "Lisbon"],
    },
    ...{
      arrival: "2031-03-09",
      departure: "2031-12-31",
      hour: "14:05",
      budget: 250,
      stars: 4,
      bed: "hard",
      terms: true,
      news: false,
    },
  });
});

test.each(["/radix-form", "/radix-dialog"])("Radix, at %s", async (path) => {
  const tab = await open("radix.jsx", path);
  await expectFilled(tab, "prepare_upgrade", {
    plan: "Business",
    [path.endsWith("form") ? "terms" : "accept_terms"]: true,
    news: false,
    billing: "Yearly",
    align: "Right",
    seats: 145,
  });
  expect(await tab.state()).toEqual({
    plan: "business",
    terms: true,
    news: false,
    billing: "yearly",
    align: "right",
    seats: [145],
  });
});

test("Ant Design", async () => {
  const tab = await open("antd.jsx");
  await expectFilled(tab, "prepare_trip", {
    ...{
      email: "sam@example.com",
      city: "Oslo",
      town: "Town 47",
      home: "Town 52",
      stops: ["Rome"],
      day: "2031-03-09",
      back: "2024-02-29",
    },
    ...{
      stay: "2027-05-01",
      end_date: "2027-05-08",
      hour: "14:05",
      guests: 3,
      budget: 35,
      pets: true,
      class: "Second",
    },
  });
  expect(await tab.state()).toMatchObject({
    ...{
      city: "oslo",
      town: "town 47",
      home: "town 52",
      stops: ["rome"],
      day: expect.stringMatching(/^2031-03-09/),
      back: expect.stringMatching(/^2024-02-29/),
    },
    ...{
      stay: [expect.stringMatching(/^2027-05-01/), expect.stringMatching(/^2027-05-08/)],
      hour: expect.stringMatching(/14:05$/),
      guests: 3,
      budget: 35,
      pets: true,
      class: "second",
    },
  });
});

test("react-select and Tiptap", async () => {
  const tab = await open("react-widgets.jsx");
  await tab.call("prepare_travel", { story: "More.", append: true });
  expect((await tab.state()).story).toMatch(/<strong>draft<\/strong>.*More\./);
  await expectFilled(tab, "prepare_travel", {
    city: "oslo",
    stops: ["Rome", "Lisbon"],
    home: "Lisbon",
    base: "Rome",
    story: "One <b>\nTwo",
  });
  expect(await tab.state()).toEqual({
    city: "oslo",
    stops: ["rome", "lisbon"],
    home: "lisbon",
    base: "rome",
    story: "<p>One &lt;b&gt;</p><p>Two</p>",
  });
});

test("Tom Select, flatpickr and IMask", async () => {
  const tab = await open("plain-widgets.js");
  expect((await tab.call("prepare_order", { day: "2020-01-01" })).invalid.map(({ field }) => field)).toEqual([
    "day",
    "back",
  ]);
  const values = {
    colour: "Green",
    sizes: ["M", "L"],
    day: "2031-03-09",
    back: "2031-04-01",
    phone: "2025550123",
    amount: "1234.5",
  };
  expect((await expectFilled(tab, "prepare_order", values)).reformatted).toMatchObject({
    day: "09.03.2031",
    phone: "+1 (202) 555-0123",
  });
  expect(await tab.page.evaluate(() => [...new FormData(document.forms.order).values()])).toEqual([
    "Green",
    "M",
    "L",
    "09.03.2031",
    "2031-04-01",
    "+1 (202) 555-0123",
    "1,234.50",
  ]);
  expect(await tab.page.locator(".ts-control .item").allInnerTexts()).toEqual(["Green", "M", "L"]);
});

test.each(["/choices", "/selectize", "/tom-select"])("menus drawn for a <select>, at %s", async (path) => {
  const tab = await open("select-menus.js", path);
  await expectFilled(tab, "prepare_order", { colour: "Green", town: "Town 207", shirts: ["M", "L"], coats: ["S"] });
  const held = await tab.page.evaluate(() => [...new FormData(document.forms.order)].map((pair) => pair.join(" ")));
  expect(held).toEqual(["colour Green", "town Town 207", "shirts M", "shirts L", "coats S"]);
  expect(await tab.page.locator(".is-open, .dropdown-active").count()).toBe(0);
});

test.each(["/jquery-ui", "/bootstrap-datepicker"])("jQuery's date pickers, at %s", async (path) => {
  const tab = await open("jquery-pickers.js", path);
  const held = () => tab.page.evaluate(() => [...new FormData(document.forms.stay).values()]);
  await expectFilled(tab, "prepare_stay", { arrival: "2031-03-10", departure: "2031-05-02" });
  expect(await held()).toEqual(["10.03.2031", "02.05.2031"]);
  expect((await tab.call("prepare_stay", { departure: "2031-05-03" })).invalid).toEqual([
    { field: "departure", message: "The calendar does not offer this day." },
  ]);
  expect(await held()).toEqual(["10.03.2031", "02.05.2031"]);
});

test("CodeMirror 5, Ace and TinyMCE", async () => {
  const tab = await open("editors.js");
  await tab.page.waitForFunction(() => window.held);
  await expectFilled(tab, "prepare_article", { style: "b {\n}", script: "run();", story: "One <b>" });
  expect(await tab.page.evaluate(() => window.held())).toEqual({
    style: "b {\n}",
    script: "run();",
    story: "<p>One &lt;b&gt;</p>",
  });
});

test("Chosen and Fomantic UI", async () => {
  const tab = await open("jquery-menus.js");
  await expectFilled(tab, "prepare_order", { chosen: "Green", fomantic: "Green" });
  expect(await tab.page.evaluate(() => [...new FormData(document.forms.order).values()])).toEqual(["Green", "Green"]);
  expect(await tab.page.locator(".chosen-single, .ui.dropdown > .text").allInnerTexts()).toEqual(["Green", "Green"]);
});

test("react-datepicker", async () => {
  const tab = await open("react-datepicker.jsx");
  await expectFilled(tab, "prepare_stay", { arrival: "2031-03-09" });
  expect(await tab.page.evaluate(() => window.state.day.toDateString())).toBe("Sun Mar 09 2031");
});
