// What looking at the screen costs the page: the longest task on a page of 20,000 controls, and a view of ordinary
// pages beside Playwright's ARIA snapshot of the same. Exits with 1 when a target is missed.
import { once } from "node:events";
import { createServer } from "node:http";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { siteFolder } from "../test/support/shared.js";
import { judge, median, startToolfront, until } from "./support/servers.js";

const CONTROLS = 20_000;
const TARGET_MS = { task: 100, view: 50 };
const ROUNDS = 9;
const ORDINARY = ["/library/json.html", "/tutorial/classes.html", "/library/pathlib.html"];

const rows = Array.from({ length: CONTROLS }, (_, i) => `<tr><td>Order ${i}<td><button>Delete</button>`).join("");
const origin = createServer((_, res) =>
  res.setHeader("content-type", "text/html").end(`<!doctype html><title>Orders</title><table>${rows}</table>`),
);
await once(origin.listen(0, "127.0.0.1"), "listening");
const browser = await launchChromium({}, { proxy: { server: "http://127.0.0.1:9", bypass: "127.0.0.1" } });

async function open(url) {
  const page = await browser.newPage();
  await page.goto(url);
  // A manual has nothing to press, and so no view.
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("button"), { textContent: "Print" })),
  );
  await until(() =>
    page.evaluate(async () => (await document.modelContext.getTools()).some(({ name }) => name === "view_page")),
  );
  await page.waitForTimeout(2000);
  return page;
}

/** The call's time, and the longest task while it ran. */
const timed = (page, name, input) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((other) => other.name === name);
      const tasks = new PerformanceObserver((list) =>
        durations.push(...list.getEntries().map(({ duration }) => duration)),
      );
      const durations = [];
      tasks.observe({ type: "longtask" });
      const started = performance.now();
      const result = JSON.parse(await document.modelContext.executeTool(tool, input));
      const ms = performance.now() - started;
      await new Promise((resolve) => setTimeout(resolve, 100));
      tasks.disconnect();
      if (result.error) throw new Error(result.error.message);
      return { ms: Math.round(ms), longestTask: Math.round(Math.max(0, ...durations)) };
    },
    [name, input],
  );

const large = await startToolfront(
  `http://127.0.0.1:${origin.address().port}`,
  { crawl: { maxPages: 1 } },
  undefined,
  1,
);
const page = await open(large.url);
const calls = {
  view_page: await timed(page, "view_page", {}),
  "view_page, with a query": await timed(page, "view_page", { query: "Order 14999" }),
  list_page_actions: await timed(page, "list_page_actions", {}),
  "list_page_actions, with a query": await timed(page, "list_page_actions", { query: "Delete Order 14999" }),
  "run_page_action, which finds no row": await timed(page, "run_page_action", {
    steps: [{ press: "Delete", in: "Order none" }],
  }),
};
console.table(calls);
await Promise.all([page.close(), large.stop()]);

const docs = await startToolfront(siteFolder("python"), { crawl: { maxPages: 1 } });
const views = {};
for (const path of ORDINARY) {
  const tab = await open(docs.url + path);
  const [ours, peers] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await timed(tab, "view_page", {})).ms);
    const started = performance.now();
    await tab.locator("body").ariaSnapshot();
    peers.push(Math.round(performance.now() - started));
  }
  views[path] = { elements: await tab.locator("*").count(), view_page: median(ours), "ARIA snapshot": median(peers) };
  await tab.close();
}
console.table(views);
await Promise.all([browser.close(), docs.stop(), origin.close()]);

const longest = Math.max(...Object.values(calls).map(({ longestTask }) => longestTask));
judge(
  `no task over ${TARGET_MS.task} ms among ${CONTROLS} controls`,
  longest ? `${longest} ms` : "none over 50 ms",
  longest <= TARGET_MS.task,
);
const [ours, peers] = ["view_page", "ARIA snapshot"].map((key) =>
  median(Object.values(views).map((view) => view[key])),
);
judge(
  `a view in under ${TARGET_MS.view} ms`,
  `${ours} ms, ${(ours / peers).toFixed(2)} of the snapshot's time`,
  ours < TARGET_MS.view,
);
