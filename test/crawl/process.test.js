import { getPriority } from "node:os";
import { expect, test } from "vitest";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { childrenOf, isRunning } from "../support/process-stats.js";

const linuxTest = test.runIf(process.platform === "linux");

/** A server whose crawl waits for a page that does not answer. */
async function stalledCrawl() {
  let isWaiting = false;
  const routes = { "/": htmlPage("Home", '<a href="/slow">Slow</a>'), "/slow": () => (isWaiting = true) };
  const site = await serve((await startOrigin(routes)).url, { indexed: false });
  await expect.poll(() => isWaiting).toBe(true);
  const [crawler] = childrenOf(site.pid);
  expect(isRunning(crawler)).toBe(true);
  return { site, routes, crawler };
}

linuxTest("a crawl that dies is reported and tried again, while pages are served", async () => {
  const { site, routes, crawler } = await stalledCrawl();
  routes["/slow"] = htmlPage("Slow", "<p>Samovars</p>");
  process.kill(crawler, "SIGKILL");
  await site.waitFor(/ended with SIGKILL/);
  expect((await raw(site.url)).status).toBe(200);
  await site.waitFor(/Indexed 2 pages/);
});

linuxTest.each(["SIGTERM", "SIGKILL"])("the crawl ends with its server, on %s", async (signal) => {
  const { site, crawler } = await stalledCrawl();
  await site.stop(signal);
  await expect.poll(() => isRunning(crawler)).toBe(false);
  expect(site.output()).not.toMatch(/Cannot index/);
});

linuxTest("a background crawl gets a good share of a core that others want", async () => {
  const routes = { "/": htmlPage("Home") };
  const origin = await startOrigin(routes);
  const first = await serve(origin.url);
  await first.stop();
  let isWaiting = false;
  routes["/"] = () => (isWaiting = true);
  const site = await serve(origin.url, { cwd: first.cwd, indexed: false });
  await expect.poll(() => isWaiting).toBe(true);
  // Linux shares a core by weight, and each step of niceness divides the weight by 1.25.
  const weight = 1.25 ** (getPriority(site.pid) - getPriority(childrenOf(site.pid)[0]));
  expect(weight / (weight + 1)).toBeGreaterThan(0.2);
  expect(getPriority(childrenOf(site.pid)[0])).toBeGreaterThan(0);
});
