import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { serialize } from "node:v8";
import fc from "fast-check";
import Database from "libsql";
import { expect, test } from "vitest";
import { openKeyValueStore } from "../../src/node/indexing/key-value-store.ts";
import { tempFolder } from "../support/files.js";

const VALUES = new Map(Array.from({ length: 150 }, (_, n) => [`/page/${n}`, { text: `Text ${n}. `.repeat(n * 4) }]));

function wholeFile() {
  const file = join(tempFolder(), "whole.sqlite");
  const values = openKeyValueStore(file);
  for (const [key, value] of VALUES) values.set("page", key, value);
  values.commit();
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
      const values = openKeyValueStore(file);
      read.push(...values.entries("page"), ...values.keys("page").map((key) => [key, values.get("page", key)]));
      values.set("page", "/new", {});
      values.commit();
      values.close();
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
  const values = openKeyValueStore(file);
  values.set("vector", "b", [3]);
  expect(Object.fromEntries(values.entries("vector"))).toEqual({ a: [1, 2], b: [3] });
});
