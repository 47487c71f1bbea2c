import { expect, it } from "vitest";
import { page, siteOf } from "./site.js";

const manual = await siteOf([
  page("/time", "Time", '<h2 id="sleep">sleep</h2><p>Suspend execution of the calling thread.</p>', { lang: "en" }),
  page("/program", "Program", "<p>A program is a list of steps.</p>", { lang: "en" }),
  page("/locks", "Locks", "<p>A thread holds a lock. A program may have many.</p>", { lang: "en" }),
]);

it("fuses the hits of several wordings, those of the best wording first", async () => {
  const query = "let my program nap a moment";
  expect(await manual.find(query)).not.toContain("/time#sleep");
  const found = await manual.find(query, { alternatives: ["suspend execution", "sleep", " "] });
  expect(found[0]).toBe("/time#sleep");
  expect(found).toContain("/program");
  expect(new Set(found).size).toBe(found.length);
  expect((await manual.find(undefined, { alternatives: ["sleep"] }))[0]).toBe("/time#sleep");
  expect((await manual.call({ query, alternatives: Array(6).fill("a") })).error.code).toBe("invalid_input");
});

it("advises on weak hits and on none, with headings and the site's language, and not on good ones", async () => {
  const note = expect.stringMatching(/alternatives in the site's own terms and language \(en\)/);
  expect(await manual.call({ query: "program siesta moment nap", limit: 1 })).toMatchObject({
    count: 1,
    note,
    headings: ["Locks"],
  });
  expect(await manual.call({ query: "待つ" })).toMatchObject({
    count: 0,
    note,
    headings: expect.arrayContaining(["Time"]),
  });
  expect(Object.keys(await manual.call({ query: "suspend execution" }))).toEqual(["count", "results"]);
});

it("names no heading of an excluded page", async () => {
  const site = await siteOf([page("/a", "Open", "<p>Yes.</p>"), page("/b", "Closed", "<p>No.</p>")], {
    exclude: ["/b"],
  });
  expect((await site.call({ query: "zebra" })).headings).toEqual(["Open"]);
});

it("gives the version that is asked for, and says so where there is none", async () => {
  const timeout = (path) => page(path, "Timeout", "<p>The timeout ends a request.</p>");
  const site = await siteOf(["/docs/timeout", "/docs/1.0/timeout", "/docs/v2.3/timeout"].map(timeout));
  expect(await site.find("timeout")).toEqual(["/docs/timeout"]);
  expect(await site.find("timeout", { version: "1.0" })).toEqual(["/docs/1.0/timeout"]);
  expect(await site.find("timeout in 1.0", { version: "v2" })).toEqual(["/docs/v2.3/timeout"]);
  expect(await site.call({ query: "timeout", version: "9" })).toMatchObject({
    results: [{ url: "https://example.com/docs/timeout" }],
    note: expect.stringContaining("1.0, 2.3"),
  });
});
