import { textContent } from "domutils";
import { expect, it } from "vitest";
import { readText } from "../../src/site/text-files.ts";
import { parseHtml } from "../../src/text/html.ts";

const CAFE = Uint8Array.of(0x63, 0x61, 0x66, 0xe9);

it.each([
  "text/plain; charset=latin1",
  'TEXT/Plain;CHARSET="latin1"',
  "text/plain; charset='latin1'",
  'text/plain; name="a;charset=utf-8"; charset=latin1',
  "text/html; charset=utf-8, text/plain; charset=latin1",
  "text/plain; charset=latin1, text/plain, */*",
])("reads a page and a text file alike under %s", async (type) => {
  expect(textContent(parseHtml(CAFE, type))).toBe("café");
  expect(await readText(new Response(CAFE, { headers: { "content-type": type } }))).toBe("café");
});
