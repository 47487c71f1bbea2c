import { expect, test } from "vitest";
import { memorySource } from "../../src/packs/c2pa/containers/reader.ts";
import { decodeCbor } from "../../src/packs/c2pa/encodings/cbor.ts";
import { childrenOf } from "../../src/packs/c2pa/encodings/der.ts";
import { readCredentials } from "../../src/packs/c2pa/store/summary.ts";
import { app11, be, box, join, jpeg, manifest, png, pngChunk, store } from "../c2pa/files.js";

/** Throws what a manifest reports too. */
async function read(bytes) {
  const credentials = await readCredentials(memorySource(bytes));
  if (credentials.manifests[0]?.error) throw credentials.manifests[0].error;
  return credentials;
}

const repeated = (count, bytes) => Buffer.concat(Array(count).fill(join(bytes)));
const tiffPage = (tags, next) => join(be(tags, 2), Buffer.alloc(12 * tags), be(next, 4));
const tiff = (pages) => join("MM", be(42, 2), be(8, 4), Buffer.concat(pages));
const emptyTiff = (length) => tiff(Array.from({ length }, (_, i) => tiffPage(0, i + 1 < length ? 14 + 6 * i : 0)));
const MANIFEST = manifest();
const padded = (size) => store(MANIFEST, box("free", Buffer.alloc(size - store(MANIFEST).length - 8)));

test.each([
  ["TIFF pages", 10_000, (count) => read(emptyTiff(count))],
  ["tags on a TIFF page", 1000, (count) => read(tiff([tiffPage(count, 0)]))],
  ["manifests", 1000, (count) => read(jpeg(app11(store(repeated(count, MANIFEST)))))],
  ["boxes in a box", 10_000, (count) => read(jpeg(app11(store(MANIFEST, repeated(count - 1, box("free"))))))],
  ["bytes of a store", 32 * 2 ** 20, (size) => read(png(pngChunk("caBX", padded(size))))],
  ["DER elements", 1000, (count) => childrenOf({ content: repeated(count, [5, 0]) })],
  ["levels of CBOR", 32, (depth) => decodeCbor(join(repeated(depth, [0x81]), [0]))],
  ["CBOR items", 100_000, (count) => decodeCbor(join([0x9a], be(count - 1, 4), Buffer.alloc(count - 1)))],
])("%s: %d pass, and one more is refused", async (_, limit, attempt) => {
  expect(await attempt(limit)).toBeDefined();
  await expect(async () => attempt(limit + 1)).rejects.toMatchObject({ code: "too_large" });
});

test("a container of endless segments is refused", async () => {
  await expect(read(jpeg(repeated(300_001, [0xff, 0xfe, 0, 2])))).rejects.toMatchObject({ code: "too_large" });
});
