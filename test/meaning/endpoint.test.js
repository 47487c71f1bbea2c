import { json } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { embed } from "../../src/site/meaning/endpoint.ts";
import { startOrigin } from "../support/http.js";

const PATIENT = { timeoutMs: 60_000, retries: 4 };
const HASTY = { timeoutMs: 60_000, retries: 0 };
const numbers = (count) => Array.from({ length: count }, (_, n) => `${n}`);

/** `refuse` returns a status, headers and a body, or nothing. A text's vector shows the number that it starts with. */
async function endpointThat(refuse) {
  const batches = [];
  const { url } = await startOrigin(async (req, res) => {
    const { input } = await json(req);
    batches.push(input.length);
    const [status, headers, body] = refuse(input) || [];
    if (status) res.writeHead(status, headers).end(body);
    else res.end(JSON.stringify({ data: input.map((text) => ({ embedding: [parseInt(text, 10), 1] })) }));
  });
  return { url, model: "m", batches };
}

it.each([
  [400, "batch size is invalid, it should not be larger than 10"],
  [422, "Too many inputs."],
  [413, ""],
])("sends smaller batches from then on to an endpoint that answers %i past 10 texts", async (status, said) => {
  const endpoint = await endpointThat((texts) => texts.length > 10 && [status, {}, said]);
  const vectors = await embed(endpoint, numbers(32), PATIENT);
  expect(vectors.map(([n, one]) => `${Math.round(n / one)}`)).toEqual(numbers(32));
  endpoint.batches.length = 0;
  await embed(endpoint, numbers(32), PATIENT);
  expect(endpoint.batches).toEqual([8, 8, 8, 8]);
});

it("keeps its batches whole after one text that was too long", async () => {
  const endpoint = await endpointThat((texts) => texts.some(({ length }) => length > 200) && [400, {}, "too long"]);
  await embed(endpoint, [...numbers(7), "7".padEnd(300)], PATIENT);
  await embed(endpoint, numbers(8), PATIENT);
  expect(endpoint.batches.at(-1)).toBe(8);
});

it("gives up, with the cause, where a single text is refused too", async () => {
  const endpoint = await endpointThat(() => [400, {}, "no such model"]);
  await expect(embed(endpoint, numbers(4), PATIENT)).rejects.toThrow("answered 400: no such model");
  expect(endpoint.batches).toEqual([4, 2, 1]);
});

it("tries again no sooner than Retry-After says", async () => {
  let opensAt;
  const endpoint = await endpointThat(() => {
    opensAt ??= Date.now() + 1900;
    return Date.now() < opensAt && [429, { "retry-after": "2" }];
  });
  await embed(endpoint, ["1"], PATIENT);
  expect(endpoint.batches).toEqual([1, 1]);
});

it("asks nothing during a long pause, and says so", async () => {
  const endpoint = await endpointThat(() => endpoint.batches.length === 1 && [503, { "retry-after": "900" }]);
  await expect(embed(endpoint, ["1"], HASTY)).rejects.toThrow("answered 503");
  for (const patience of [HASTY, PATIENT]) await expect(embed(endpoint, ["1"], patience)).rejects.toThrow("a pause");
  expect(endpoint.batches).toEqual([1]);
  vi.setSystemTime(Date.now() + 901_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await embed(endpoint, ["1"], HASTY)).toHaveLength(1);
});
