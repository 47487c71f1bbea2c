// What a query costs on a snapshot of the Python docs, and on one ten times as large.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parseConfig } from "../dist/config/parse.js";
import { openSnapshot } from "../dist/core/snapshot.js";
import { plan } from "../dist/edge/plan.js";
import { callServerTool } from "../dist/edge/server-tools.js";
import { openStoredSnapshot } from "../dist/node/indexing/snapshot-folder.js";
import { judge, median } from "./support/servers.js";

const ROUNDS = 9;
const QUESTIONS = JSON.parse(readFileSync(new URL("faq-questions.json", import.meta.url))).test.map(
  ({ question }) => question,
);

function searcher(snapshot) {
  const site = {
    plan: plan(parseConfig(), snapshot.meta, { server: true }),
    snapshot,
    origin: "https://example.com",
    host: {},
  };
  const tool = site.plan.tools.find(({ id }) => id === "search_site");
  return async (query) => {
    const { count } = await callServerTool(site, tool, { query, limit: 5 }, new AbortController().signal);
    assert.ok(count > 0, `nothing was found for: ${query}`);
  };
}

async function millisecondsPerQuery(search) {
  const before = process.cpuUsage();
  for (const query of QUESTIONS) await search(query);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / QUESTIONS.length;
}

/** Each round opens the snapshot as a server does, and asks every question twice. */
async function judgeTime(folders) {
  const times = { "first time": [[], []], "asked again": [[], []] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, folder] of folders.entries()) {
      const search = searcher(await openStoredSnapshot(folder));
      for (const runs of Object.values(times)) runs[i].push(await millisecondsPerQuery(search));
    }
  }
  for (const [when, runs] of Object.entries(times)) {
    const [small, large] = runs.map(median);
    const measured = `${small.toFixed(1)} ms and ${large.toFixed(1)} ms, ${(large / small).toFixed(1)}x`;
    judge(`queries at most 3x slower, ${when}`, measured, large <= 3 * small);
  }
}

async function coldKilobytes(folder, query) {
  let bytes = 0;
  const snapshot = await openSnapshot(async (name) => {
    const content = readFileSync(join(folder, name));
    bytes += name.endsWith(".json") ? gzipSync(content).length : content.length;
    return content;
  });
  await searcher(snapshot)(query);
  return Math.round(bytes / 1000);
}

/** The scripts that a search loads on a static site, with their imports. */
function codeKilobytes() {
  const { assets } = plan(parseConfig(), undefined, { server: false });
  const entries = [...assets.keys()].filter((name) => /^(call|search-handlers)-/.test(name));
  const reached = new Set(["bridge.js", "runtime.js", ...entries]);
  for (const name of reached)
    for (const [, file] of assets.get(name).source.matchAll(/(?:from|import)"\.\/([^"]+)"/g)) reached.add(file);
  return Math.round([...reached].reduce((sum, name) => sum + gzipSync(assets.get(name).source).length, 0) / 1000);
}

export async function judgeQueries(small, large) {
  await judgeTime([small, large]);
  const code = codeKilobytes();
  const downloads = [];
  for (const query of QUESTIONS) downloads.push(code + (await coldKilobytes(large, query)));
  const most = Math.max(...downloads);
  const measured = `median ${median(downloads)} kB, at most ${most} kB, ${code} kB of it code`;
  judge("a cold static query at most 300 kB", measured, most <= 300);
}
