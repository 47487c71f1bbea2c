// The limits of the config, the usage store and the check.
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { privateFolder } from "../../src/node/live/private-folder.ts";
import { UsageDatabase } from "../../src/node/usage/database.ts";
import { listMisses } from "../../src/node/usage/read.ts";
import { nowInSeconds, UsageStore } from "../../src/node/usage/store.ts";
import { writeCalls } from "../../src/node/usage/write.ts";
import { read } from "../check/check.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const custom = (tools) => ({ custom: { tools: Object.fromEntries(tools) } });
const CALL = { tool: "search_site", source: "page", path: "/", outcome: "empty", ms: 5, chars: 20 };

test.each([
  ["custom tools", 200, (count) => custom(times(count, (i) => [`t${i}`, { description: "A tool.", data: 1 }]))],
  ["a tool's data", 100_000, (size) => custom([["t", { description: "A tool.", data: "a".repeat(size - 2) }]])],
  ["listed forms", 200, (count) => ({ forms: { list: times(count, (i) => ({ selector: `#f${i}` })) } })],
])("%s: %d pass, and one more is a config error", (_, limit, packs) => {
  expect(parseConfig({ packs: packs(limit) }).enabled).toBe(true);
  expect(() => parseConfig({ packs: packs(limit + 1) })).toThrow(/packs\.(custom|forms)/);
});

test("20,000 calls wait to be stored", async () => {
  const store = new UsageStore(privateFolder(tempFolder()), () => 400, { info() {}, warn() {} });
  let dropped = 0;
  store.on("dropped", () => dropped++);
  times(20_001, () => store.count(CALL));
  expect(dropped).toBe(1);
  await store.close();
});

test("1,000 distinct unanswered texts in a day, which are still counted", () => {
  const [db, now] = [new UsageDatabase(":memory:"), nowInSeconds()];
  writeCalls(
    db,
    times(1002, (i) => ({ ...CALL, at: now, miss: `text ${i % 1001}` })),
  );
  const misses = listMisses(db, { days: 7, now, retentionDays: 400 });
  expect([misses.length, misses[0]]).toMatchObject([1000, { text: "text 0", calls: 2 }]);
});

test("check follows 10 redirects, reads 60 scripts and lists 500 tools", async () => {
  const register = (i) => `document.modelContext.registerTool({ name: "t${i}", description: "Does one thing well." });`;
  const scripts = times(61, (i) => `/script/${i}`);
  const origin = await startOrigin({
    "/0": htmlPage(
      "Home",
      `<script>${times(501, register).join("")}</script>${scripts.map((src) => `<script src="${src}"></script>`).join("")}`,
    ),
    ...Object.fromEntries(times(11, (i) => [`/${i + 1}`, (_, res) => res.writeHead(302, { location: `/${i}` }).end()])),
  });
  expect((await read(`${origin.url}/10`)).tools).toHaveLength(500);
  // Eight more are searched for a service worker.
  expect(origin.requests.filter(({ url }) => scripts.includes(url))).toHaveLength(60 + 8);
  await expect(read(`${origin.url}/11`)).rejects.toThrow(/redirects/);
});
