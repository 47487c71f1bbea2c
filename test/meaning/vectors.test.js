import { json } from "node:stream/consumers";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { embed } from "../../src/site/meaning/endpoint.ts";
import { cosines, packVector, unitVector } from "../../src/site/meaning/vectors.ts";
import { startOrigin } from "../support/http.js";

it("keeps cosines to within 0.02 when vectors are packed, at any offset in a buffer", () => {
  const vector = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 33, maxLength: 33 }).map(unitVector);
  const property = fc.property(vector, fc.array(vector, { minLength: 1 }), (query, texts) => {
    const found = cosines(query, Buffer.concat([Buffer.of(0), ...texts.map(packVector)]).subarray(1));
    for (const [n, text] of texts.entries())
      expect(Math.abs(found[n] - text.reduce((sum, value, i) => sum + value * query[i], 0))).toBeLessThan(0.02);
  });
  fc.assert(property, { seed: 17, numRuns: 200 });
});

it.each([
  ["a page", (_, res) => res.end("<html>"), /one embedding for each text/],
  ["too few", (_, res) => res.end('{"data":[{"embedding":[1]}]}'), /one embedding for each text/],
  ["unlike lengths", (_, res) => res.end('{"data":[{"embedding":[1]},{"embedding":[1,2]}]}'), /one embedding for each/],
  ["a redirect", (_, res) => res.writeHead(307, { location: "/elsewhere" }).end(), /answered 307/],
  ["silence", () => {}, /did not answer within 0.3 s/],
])("refuses %s from an endpoint", async (_, route, cause) => {
  const { url } = await startOrigin(route);
  await expect(embed({ url, model: "m" }, ["a", "b"], { timeoutMs: 300, retries: 0 })).rejects.toThrow(cause);
});

it("cuts only the texts that a server finds too long, as llama.cpp reports it", async () => {
  const { url } = await startOrigin(async (req, res) => {
    const { input } = await json(req);
    if (input.some((text) => text.length > 500)) return res.writeHead(500).end("input is too large to process");
    res.end(JSON.stringify({ data: input.map((text) => ({ embedding: [text.length, 480] })) }));
  });
  const texts = [480, 800, 0].map((length) => "a".repeat(length));
  const vectors = await embed({ url, model: "m" }, texts, { timeoutMs: 30_000, retries: 0 });
  expect(vectors.map(([length, unit]) => Math.round((480 * length) / unit))).toEqual([480, 480, 0]);
});

it.each([
  [{ url: "https://example.com/v1" }, /meaning.model: missing/],
  [{ model: "m", url: "https://me:secret@example.com" }, /Leave the password out/],
  [{ model: "m", url: "https://example.com", apiKeyEnv: "sk-abc" }, /not the key/],
  [{ model: "m", apiKeyEnv: "KEY" }, /needs a url/],
])("refuses the setting %j", (meaning, cause) => {
  expect(() => parseConfig({ packs: { search: { meaning } } })).toThrow(cause);
});
