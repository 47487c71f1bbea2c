import { expect, test } from "vitest";
import { createRateLimiter } from "../../src/edge/rate-limit.ts";
import { isPrivateHost } from "../../src/node/http/listen.ts";

test.each([
  ["192.0.2.1", "192.0.2.1", true],
  ["192.0.2.1", "192.0.2.2", false],
  ["::ffff:192.0.2.1", "::ffff:192.0.2.2", false],
  ["2001:db8::1", "2001:db8:0:0:ffff::2", true],
  ["2001:db8::1", "2001:db8:0:1::1", false],
])("%s and %s share an allowance: %s", (first, second, shared) => {
  const limiter = createRateLimiter();
  expect([limiter(first, 1), limiter(second, 1) > 0]).toEqual([0, shared]);
});

test("private hosts are told from public ones by name", () => {
  const hosts = ["localhost", "10.1.2.3", "169.254.0.9", "[fd00::1]", "192.0.2.1", "site.test"];
  expect(hosts.filter(isPrivateHost)).toEqual(hosts.slice(0, 4));
});
