import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import jsonc from "jsonc-parser";
import { expect, test } from "vitest";
import { applyChange } from "../../src/node/admin/changes.ts";
import { removeValue } from "../../src/node/admin/edit-jsonc.ts";
import { parseConfigText, readConfigText, writeConfigText } from "../../src/node/live/config-file.ts";
import { tempFolder } from "../support/files.js";

const BY_HAND = `// Our shop
{
\t"version": 1, // format
\t"exclude": ["/members"], /* private */
\t"packs": {
\t\t// why we list forms
\t\t"forms": { "listedOnly": true },
\t\t"c2pa": false // no photos
\t},
\t"tools": {
\t\t"search_site": {
\t\t\t"paths": ["/docs"], // docs only
\t\t\t"hidden": true // for now
\t\t}
\t} // last
}
`;
const commentsOf = (text) => text.match(/\/\/ [^\r\n]*|\/\*.*?\*\//g);
const applyAll = (text, changes) => changes.reduce((edited, change) => applyChange(edited, change, []), text);

const on = fc.boolean();
const id = fc.constantFrom("search_site", "prepare_order");
const anyChange = fc.oneof(
  fc.record({ set: fc.constantFrom("enabled", "usage", "misses"), on }),
  fc.record({ set: fc.constant("pack"), id: fc.constantFrom("forms", "c2pa", "search"), on }),
  fc.record({ set: fc.constant("tool"), id, on }),
  fc.record({
    set: fc.constant("toolText"),
    id,
    name: fc.constantFrom("", "find"),
    description: fc.constantFrom("", 'A "b"\n語'),
  }),
);

test("any changes keep a hand-written file's comments, line ends, indentation and other keys", () => {
  const property = fc.property(
    fc.array(anyChange, { maxLength: 12 }),
    fc.constantFrom("\n", "\r\n"),
    (changes, eol) => {
      const text = applyAll(BY_HAND.replaceAll("\n", eol), changes);
      expect(commentsOf(text)).toEqual(commentsOf(BY_HAND));
      expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([eol]));
      expect(text).not.toMatch(/^ +"/m);
      expect(parseConfigText(text, "config")).toMatchObject({
        exclude: ["/members"],
        packs: { forms: { listedOnly: true } },
        tools: { search_site: { paths: ["/docs"] } },
      });
    },
  );
  fc.assert(property, { seed: 8, numRuns: 80 });
});

test("plain JSON stays plain JSON", () => {
  const plain = jsonc.parse(BY_HAND);
  const property = fc.property(fc.array(anyChange, { maxLength: 12 }), fc.constantFrom(0, 2), (changes, indent) => {
    const text = applyAll(JSON.stringify(plain, null, indent), changes);
    expect(JSON.parse(text)).toEqual(jsonc.parse(applyAll(BY_HAND, changes)));
  });
  fc.assert(property, { seed: 8, numRuns: 80 });
});

test("a pack that is switched off and on again has its options", () => {
  const off = applyAll(BY_HAND, [{ set: "pack", id: "forms", on: false }]);
  expect(jsonc.parse(off).packs.forms).toEqual({ enabled: false, listedOnly: true });
  expect(jsonc.parse(applyAll(off, [{ set: "pack", id: "forms", on: true }]))).toEqual(jsonc.parse(BY_HAND));
});

test("opting in to unanswered text does not switch counting on", () => {
  expect(JSON.parse(applyAll('{"usage": false}', [{ set: "misses", on: true }]))).toEqual({
    usage: { enabled: false, misses: true },
  });
});

test.each([
  ['{"a": 1, // one\n"b": 2}', ["b"], '{"a": 1 // one\n}'],
  ['{\n  "a": 1,\n  "b": 2,\n}', ["b"], '{\n  "a": 1,\n}'],
  ["[1 /* , */ ,2]", [0], "[ /* , */ 2]"],
  ['{"a": 1}', ["b"], '{"a": 1}'],
])("removing from %j", (text, path, expected) => {
  expect(removeValue(text, path)).toBe(expected);
});

test.each(["utf-8", "utf-16le", "utf-16be"])("a %s file with a byte order mark stays one", (encoding) => {
  const saved = (text) => iconv.encode(text, encoding, { addBOM: true });
  const file = join(tempFolder({ "c.json": saved('{"enabled": true} // café') }), "c.json");
  writeConfigText(file, applyAll(readConfigText(file), [{ set: "enabled", on: false }]));
  expect(readFileSync(file)).toEqual(saved('{"enabled": false} // café'));
});

test.each(["", " \r\n"])("an empty file is a mistake, not the defaults: %j", (text) => {
  expect(() => parseConfigText(text, "c.json")).toThrow("c.json: the file is empty. Write {} for the defaults.");
});

test("a linked file stays linked, with its permissions", () => {
  const folder = tempFolder({ "real.json": "{}" });
  const [real, link] = [join(folder, "real.json"), join(folder, "link.json")];
  chmodSync(real, 0o640);
  symlinkSync(real, link);
  writeConfigText(link, '{"enabled": false}');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([readFileSync(real, "utf8"), statSync(real).mode & 0o777]).toEqual(['{"enabled": false}', 0o640]);
});
