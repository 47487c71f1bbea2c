// Calendars that open and close in their own time, as animated ones do.
import { beforeAll, expect, test } from "vitest";
import { canSpell } from "../../src/text/forms/dates.ts";
import { startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

/** Runs in the page. Each calendar starts at January 2031. */
function addCalendars({ opensAfter = 0, closesAfter = 0, blinks = false, isShared = false, hasArchive = false }) {
  function calendar(onPick) {
    const box = document.body.appendChild(document.createElement("div"));
    box.innerHTML = '<button class="next">Later</button><p></p>';
    let month = 1;
    const draw = () => {
      box.lastChild.innerHTML = Array.from(
        { length: 28 },
        (_, i) => `<span data-date="2031-0${month}-${`${i + 1}`.padStart(2, "0")}">${i + 1}</span>`,
      ).join(" ");
    };
    draw();
    box.lastChild.onclick = ({ target }) => onPick(target.dataset.date, box);
    box.firstChild.onclick = () => {
      month++;
      draw();
      box.hidden = blinks;
      setTimeout(() => box.removeAttribute("hidden"), 200);
    };
  }
  window.picks = [];
  let active;
  const pickFor = (input) => (date, box) => {
    const field = input ?? active;
    field.value = date;
    window.picks.push(`${field.name} ${date}`);
    if (!isShared) setTimeout(() => box.remove(), closesAfter);
  };
  if (hasArchive) calendar((date) => window.picks.push(`archive ${date}`));
  for (const input of document.querySelectorAll("input"))
    input.onclick = () => {
      if (!isShared || !active) setTimeout(() => calendar(pickFor(isShared ? undefined : input)), opensAfter);
      active = input;
    };
}

test.each([
  ["that is unseen for a moment after a turn", { blinks: true }],
  ["that opens while the last field's is still closing", { opensAfter: 100, closesAfter: 1500 }],
  ["beside one that the page always shows", { opensAfter: 100, hasArchive: true }],
  ["that stays open for both ends of a range", { isShared: true }],
])("each day is picked in its field's calendar: one %s", async (_, behaviour) => {
  const tab = await site.open(`<form id="stay" method="post">
    <label>Arrival <input name="arrival" class="datepicker" readonly></label>
    <label>Departure <input name="departure" class="datepicker" readonly></label>
    <button>Book</button></form><script>(${addCalendars})(${JSON.stringify(behaviour)})</script>`);
  const result = await tab.call("prepare_stay", { arrival: "2031-03-09", departure: "2031-04-02" });
  expect(await tab.page.evaluate(() => window.picks)).toEqual(["arrival 2031-03-09", "departure 2031-04-02"]);
  expect(result).toMatchObject({ filled: ["arrival", "departure"], invalid: [] });
});

test("a picker that puts another day or time in place of the typed one is not reported as filled", async () => {
  const tab = await site.open(`<form id="visit" method="post">
    <label>Day <input name="day" class="datepicker" value="01.12.2030" onkeydown="this.value = '29.12.2030'"></label>
    <label>Hour <input name="hour" class="datepicker" onkeydown="this.value = '9:00 AM'"></label>
    <button>Book</button></form>`);
  expect(await tab.call("prepare_visit", { day: "2031-03-09", hour: "14:05" })).toMatchObject({
    filled: [],
    invalid: [
      { field: "day", message: expect.stringContaining('"29.12.2030"') },
      { field: "hour", message: expect.stringContaining('"9:00 AM"') },
    ],
  });
  expect(await tab.page.evaluate(() => [...new FormData(document.forms.visit).values()])).toEqual(["01.12.2030", ""]);
});

test.each([
  ["2031-03-09", ["09.03.2031", "3/9/31", "March 9, 2031", "Sun 9 Mar", "2031年3月9日", "09032031"], true],
  ["2031-03-09", ["10.03.2031", "09.04.2031", "09.03.2030", "March 19, 2031"], false],
  ["2031-03-03", ["03.12.2031"], false],
  ["14:05", ["14:05", "2:05 PM", "14h05", "1405", "14:05:00"], true],
  ["14:05", ["14:00", "9:05 AM", "2:05 AM", "2:05", "2:05 a. m.", "午前2:05", "2:05a"], false],
  ["14:05", ["2:05 p.m.", "午後2:05", "2:05p", "14:05 Uhr"], true],
  ["00:00", ["12:00 AM", "12 am", "0:00"], true],
  ["00:00", ["12:00 PM", "12:00"], false],
  [
    "2031-03-09",
    ["9. März 2031", "9 марта 2031 г.", "9 maaliskuuta 2031", "09.03.2031 12:00", "March 9th, 2031"],
    true,
  ],
  [
    "2031-03-09",
    ["September 9, 2031", "9. Oktober 2031", "2031年9月9日", "2031-09-03", "Sun 9/9/2031", "3/9/30"],
    false,
  ],
])("whether %s can be spelled as %j: %s", (wanted, texts, expected) => {
  expect(texts.filter((text) => canSpell(text, wanted) !== expected)).toEqual([]);
});
