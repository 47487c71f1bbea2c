import fc from "fast-check";
import { expect, test } from "vitest";
import { createPace } from "../../src/core/pace.ts";

/** Runs the jobs one after another, each as soon as the pace allows. */
function run(restAfter, costs, now = 0) {
  const rests = costs.map((cost) => {
    const rest = restAfter(now, now + cost);
    now += cost + rest;
    return rest;
  });
  return { rests, now };
}

test("a few slow runs cause no rest", () => {
  expect(run(createPace(2000), [300, 100, 50]).rests).toEqual([0, 0, 0]);
});

test("past the first half second, the work takes 2% of the time at most", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 100, maxLength: 300 }),
    (costs) => {
      const work = costs.reduce((sum, cost) => sum + cost);
      expect(work).toBeLessThanOrEqual(500 + run(createPace(2000), costs).now / 50);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a rest has a limit, and a calm half minute forgives any past", () => {
  const restAfter = createPace(2000);
  const { rests, now } = run(restAfter, Array(100).fill(1000));
  expect(new Set(rests)).toEqual(new Set([2000]));
  expect(run(restAfter, [400], now + 30_000).rests).toEqual([0]);
});
