import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { serialize } from "node:v8";
import fc from "fast-check";
import Database from "libsql";
import { expect, test } from "vitest";
import { openShelf } from "../../src/node/indexing/shelf.ts";
import { tempFolder } from "../support/files.js";

const VALUES = new Map(Array.from({ length: 150 }, (_, n) => [`/page/${n}`, { text: `Text ${n}. `.repeat(n * 4) }]));

function wholeFile() {
  const file = join(tempFolder(), "whole.sqlite");
  const shelf = openShelf(file);
  for (const [key, value] of VALUES) shelf.set("page", key, value);
  shelf.commit();
  new Database(file).exec("PRAGMA wal_checkpoint(TRUNCATE)");
  return readFileSync(file);
}

test("garbage anywhere in the file never yields a wrong value, and any failure names the file", () => {
  const [whole, folder] = [wholeFile(), tempFolder()];
  let [runs, noticed] = [0, 0];
  const place = fc.oneof(
    fc.nat(whole.length - 1),
    // The start of one of SQLite's pages holds its structure, and the end of the first the schema.
    fc.tuple(fc.nat(whole.length / 8192 - 1), fc.nat(120)).map(([page, at]) => page * 8192 + at),
    fc.integer({ min: 7950, max: 8191 }),
  );
  const property = fc.property(fc.noBias(place), fc.uint8Array({ minLength: 1, maxLength: 64 }), (at, garbage) => {
    const [file, bytes] = [join(folder, `${runs++}.sqlite`), Buffer.from(whole)];
    Buffer.from(garbage).copy(bytes, at);
    writeFileSync(file, bytes);
    const read = [];
    try {
      const shelf = openShelf(file);
      read.push(...shelf.entries("page"), ...shelf.keys("page").map((key) => [key, shelf.get("page", key)]));
      shelf.set("page", "/new", {});
      shelf.commit();
      shelf.close();
    } catch (error) {
      expect(error.message).toBe(`${file} is damaged`);
      noticed++;
    }
    expect(read.filter(([key, value]) => value && !isDeepStrictEqual(value, VALUES.get(key)))).toEqual([]);
  });
  fc.assert(property, { numRuns: 150, endOnFailure: true });
  expect(noticed).toBeGreaterThan(0);
});

test("a file of version 1 keeps its values", () => {
  const file = join(tempFolder(), "old.sqlite");
  const old = new Database(file);
  old.exec(`CREATE TABLE shelf (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (kind, key));
    PRAGMA user_version = 1`);
  old.prepare("INSERT INTO shelf VALUES (?, ?, ?)").run(["vector", "a", serialize([1, 2])]);
  old.close();
  const shelf = openShelf(file);
  shelf.set("vector", "b", [3]);
  expect(Object.fromEntries(shelf.entries("vector"))).toEqual({ a: [1, 2], b: [3] });
});
