import { expect, test } from "vitest";
import { page, siteOf } from "./site.js";

const site = await siteOf([
  page("/about", "About", "<p>This is the story of what the shop is, and how it came to be.</p>"),
  page("/contact", "Contact", "<p>0113 496 0000, weekdays from nine.</p>"),
  page("/tidy", "Tidying up", "<p>Remove a directory that you no longer need.</p>"),
  page("/beep", "Sounds", "<p>Disable the bell in the settings.</p>"),
]);

test.each([
  ["How do I delete a folder?", "/tidy"],
  ["turn off bell", "/beep"],
  ["What is the phone number?", "/contact"],
  ["What is this?", "/about"],
])("%s leads to %s", async (query, path) => {
  expect((await site.find(query))[0]).toBe(path);
});

test("a question on a subject that the site lacks finds nothing", async () => {
  expect(await site.find("What is the altitude?")).toEqual([]);
});

test("the word as asked comes before its synonym", async () => {
  const both = await siteOf([
    page("/a", "One", "<p>Remove the account.</p>"),
    page("/b", "Two", "<p>Delete the account.</p>"),
  ]);
  expect(await both.find("delete account")).toEqual(["/b", "/a"]);
});

test("prose comes before a table with the same words", async () => {
  const rows = ["split | cuts a file", "join | merges a file"].map((row) => row.split(" | "));
  const table = `<table>${rows.map((cells) => `<tr><td>${cells.join("<td>")}`).join("")}</table>`;
  const both = await siteOf([page("/a", "One", table), page("/b", "Two", `<p>${rows.flat().join(" ")}</p>`)]);
  expect(await both.find("cuts file")).toEqual(["/b", "/a"]);
});

test("release notes come last, unless the query asks what changed", async () => {
  const both = await siteOf([
    page("/changelog", "One", "<p>Exports can be zipped.</p>"),
    page("/guide", "Two", "<p>Exports can be zipped too, if large.</p>"),
  ]);
  expect(await both.find("zipped exports")).toEqual(["/guide", "/changelog"]);
  expect(await both.find("zipped exports added")).toEqual(["/changelog", "/guide"]);
});

test("the entry that other hits name comes first", async () => {
  const entry = (name, text) => `<dl><dt id="${name}">${name}(path)</dt><dd><p>${text}</p></dd></dl>`;
  const manual = await siteOf([
    page("/a", "One", `<p>Calls.</p>${entry("peek", "Reads an archive.")}`),
    page("/b", "Two", `<p>Calls.</p>${entry("scan", "Reads an archive.")}`),
    page("/c", "Three", "<p>There are many formats. Whatever reads such an archive goes through scan() first.</p>"),
  ]);
  expect((await manual.find("reads archive"))[0]).toBe("/b#scan");
});

test("a question for an amount prefers the section that names one", async () => {
  const both = await siteOf([
    page("/a", "One", "<p>The colour of seats is fixed.</p>"),
    page("/b", "Two", "<p>The number of seats is fixed.</p>"),
  ]);
  expect(await both.find("How many seats are there?")).toEqual(["/b", "/a"]);
});
