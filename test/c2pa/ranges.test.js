import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rangedSource } from "../../src/packs/c2pa/network/ranged-source.ts";
import { readCredentials, summaryOf } from "../../src/packs/c2pa/store/summary.ts";
import * as made from "./files.js";

const { join, jpeg, segment, png, pngChunk, manifest } = made;

describe("reading by ranges", () => {
  const SERVERS = {
    "keeps the rules": (file, from, to) => [from, to, file.length],
    "hides Content-Range": (_, from, to) => [from, to],
    "sends less than asked": (file, from, to) => [from, Math.min(to, from + 3000), file.length],
    "starts at the beginning": (file, _, to) => [0, to, file.length],
    "overstates the length": (_, from, to) => [from, to, 1e9],
    "understates the length": (_, from, to) => [from, to, 10],
    "ignores Range": () => undefined,
  };

  function sourceOf(file, server, log = []) {
    return rangedSource(async (range) => {
      const answer = server(file, ...range.match(/\d+/g).map(Number));
      if (!answer) return new Response(file);
      const [from, to, total] = answer;
      const body = file.subarray(from, to + 1);
      log.push(body.length);
      const headers = total && { "content-range": `bytes ${from}-${from + body.length - 1}/${total}` };
      return new Response(body, { status: body.length > 0 ? 206 : 416, headers });
    });
  }

  test.each(Object.keys(SERVERS))("gives the file's bytes from a server that %s", async (name) => {
    const file = Buffer.from(Uint32Array.from({ length: 25_000 }, (_, i) => i).buffer);
    const check = async (reads) => {
      const source = sourceOf(file, SERVERS[name]);
      const parts = [];
      for (const [at, length] of reads) parts.push(await source.read(at, length));
      expect(reads.every(([at, length], i) => file.subarray(at, at + length).equals(parts[i]))).toBe(true);
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.tuple(fc.nat(110_000), fc.nat(40_000))), check), {
      seed: 6,
      numRuns: 30,
    });
  });

  const pixels = Buffer.alloc(1e7, 7);
  const STORE = made.store(manifest());
  test.each([
    [
      "JPEG with a megabyte of other metadata",
      () => join(jpeg(...Array(16).fill(segment(0xe2, Buffer.alloc(65_000)))), pixels),
      false,
    ],
    [
      "PNG in 8 kB chunks",
      () => png(...Array(1220).fill(pngChunk("IDAT", pixels.subarray(0, 8192))), pngChunk("caBX", STORE)),
      true,
    ],
    ["WebP", () => made.webp({ "VP8 ": pixels, C2PA: STORE }), true],
    ["AVIF", () => made.bmff("avif", made.META, made.box("mdat", pixels)), false],
  ])("takes under 2 percent of a 10 MB %s", async (_, make, hasC2pa) => {
    const log = [];
    expect(summaryOf(await readCredentials(sourceOf(make(), SERVERS["keeps the rules"], log))).hasC2pa).toBe(hasC2pa);
    expect(log.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
  });
});
