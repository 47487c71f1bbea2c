import { beforeAll, expect, test } from "vitest";
import { form } from "../forms/markup.js";
import { startFormSite } from "../forms/site.js";

const MIB = 2 ** 20;
const times = (length, make) => Array.from({ length }, (_, i) => make(i)).join("");
const echo = {
  description: "Takes any text.",
  inputSchema: { properties: { text: { type: "string" } } },
  event: "echo",
  effect: "page",
};

let site;
beforeAll(async () => {
  site = await startFormSite({ packs: { custom: { tools: { echo } } } });
});
const fieldsOf = async (fields) =>
  (await (await site.open(form("big", fields))).tool("prepare_big")).inputSchema.properties;

test("100 fields of a form", async () => {
  expect(Object.keys(await fieldsOf(times(101, (i) => `<input name="f${i}">`)))).toHaveLength(100);
});

test("50 listed choices, a label of 150 characters and a pattern of 300", async () => {
  const select = (name, count) => `<select name="${name}" required>${times(count, (i) => `<option>c${i}`)}</select>`;
  const patterned = (name, length) => `<input name="${name}" pattern="${"a".repeat(length)}">`;
  const fields = await fieldsOf(`${select("few", 50)}${select("many", 51)}${patterned("short", 290)}
    ${patterned("long", 301)}<label>${"Word ".repeat(40)}<input name="labelled"></label>`);
  expect([fields.few.enum?.length, fields.many.enum]).toEqual([50, undefined]);
  expect([!!fields.short.pattern, !!fields.long.pattern]).toEqual([true, false]);
  expect(fields.labelled.description.length).toBeGreaterThan(140);
  expect(fields.labelled.description.length).toBeLessThanOrEqual(150);
});

test("5 forms that differ only in hidden values", async () => {
  const tab = await site.open(
    times(6, (i) => form("", `<input type="hidden" name="product" value="${i}"><input name="quantity">`)),
  );
  await expect.poll(async () => (await tab.names()).filter((name) => name.startsWith("prepare_")).length).toBe(5);
});

test("a tool's input: 1,000,000 characters; a text file: 4 MiB", async () => {
  const tab = await site.open("<p>Nothing here.</p>");
  const sending = async (size) => (await tab.call("echo", { text: "a".repeat(size - 11) })).error?.code;
  expect([await sending(1_000_000), await sending(1_000_001)]).toEqual([undefined, "invalid_input"]);

  async function reading(size) {
    site.routes[`/${size}.txt`] = (_, res) =>
      res.setHeader("content-type", "text/plain").end("a\n".repeat(size).slice(size));
    return (await tab.call("read_markdown_page", { path: `/${size}.txt` })).error?.code;
  }
  expect([await reading(4 * MIB), await reading(4 * MIB + 1)]).toEqual([undefined, "too_large"]);
});
