// Chromium visits one origin directly and through each host, and must meet the same site.
import { beforeAll, expect, test, vi } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { startOrigin, TAG } from "../support/http.js";
import { HOSTS, indexedProject, snapshotOf } from "./every-host.js";
import { REPLIES, seededOrigin } from "./seeded-origin.js";

const site = seededOrigin();

/** Runs in the page: each reply is fetched, fetched again from the browser's cache, and asked for in part. */
async function fetchReplies([count, tag]) {
  const seen = [];
  for (let number = 0; number < count; number++) {
    for (const options of [
      {},
      {},
      { method: "HEAD", cache: "no-store" },
      { headers: { range: "bytes=5-24" }, cache: "no-store" },
    ]) {
      const response = await fetch(`/reply/${number}`, options);
      const headers = ["content-type", "cache-control", "last-modified", "content-range"].map((name) =>
        response.headers.get(name),
      );
      const varies = response.headers.get("vary")?.replace(/,? ?accept-encoding/i, "") ?? "";
      const text = (await response.text()).replace(new RegExp(tag), "");
      seen.push({ number, status: response.status, path: new URL(response.url).pathname, headers, varies, text });
    }
  }
  return seen;
}

async function visit(url) {
  const { page } = await openTab(`${url}/plain`);
  const isTagged = (await page.locator("script[src$='bridge.js']").count()) > 0;
  site.answered = [];
  const replies = await page.evaluate(fetchReplies, [REPLIES.length, TAG.source]);

  await page.click("a");
  await page.waitForURL(/other/);
  await page.evaluate(() => history.back());
  await vi.waitUntil(() => page.evaluate(() => document.title === "Plain").catch(() => false), { timeout: 30_000 });
  const wasKept = await page.evaluate(() => window.wasKept);

  await page.evaluate(async () => {
    const { installing } = await navigator.serviceWorker.register("/offline/sw.js");
    await new Promise((resolve) =>
      installing.addEventListener("statechange", () => installing.state === "activated" && resolve()),
    );
  });
  site.isDown = true;
  const offline = await (await page.context().newPage())
    .goto(`${url}/offline/guide`)
    .finally(() => (site.isDown = false));
  return { isTagged, replies, answered: site.answered, wasKept, offline: offline.status() };
}

let parts;
let direct;
beforeAll(async () => {
  parts = { listener: site.listener, origin: await startOrigin(site.listener), project: await indexedProject() };
  direct = await visit(parts.origin.url);
});

test("the direct visit revalidates, takes ranges, goes back from memory and works offline", () => {
  expect(direct).toMatchObject({ isTagged: false, wasKept: true, offline: 200 });
  for (const status of [206, 304])
    expect(direct.answered.filter((line) => line.endsWith(status)).length).toBeGreaterThan(3);
});

const proxy = ({ origin, project }) =>
  serve(origin.url, { config: { packs: { facts: false } }, args: ["--snapshot", snapshotOf(project)], indexed: false });

test.each(Object.entries({ "the proxy": proxy, ...HOSTS }))("%s changes nothing but the tag", async (_, start) => {
  expect(await visit((await start(parts)).url)).toEqual({ ...direct, isTagged: true });
});
