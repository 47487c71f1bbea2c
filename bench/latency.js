// Page latency while the site is indexed again, and while a giant page is converted, against the idle server's.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { siteFolder } from "../test/support/shared.js";
import { judge, median, scratch, startToolfront, until } from "./support/servers.js";

const ROUNDS = 5;
const SAMPLE_MS = 4000;
const PAUSE_MS = 4;

const folder = join(scratch, "site");
cpSync(siteFolder("python"), folder, { recursive: true, filter: (path) => !/_sources|_static/.test(path) });
const site = await startToolfront(folder);
const agent = new Agent({ keepAlive: true });

async function download(path, headers) {
  const [response] = await once(get(site.url + path, { agent, headers }), "response");
  assert.equal(response.statusCode, 200);
  await once(response.resume(), "end");
}

async function p99(isBusy = async () => true) {
  const times = [];
  for (const end = Date.now() + SAMPLE_MS; Date.now() < end; await sleep(PAUSE_MS)) {
    const start = performance.now();
    await download("/library/random.html");
    times.push(performance.now() - start);
  }
  assert.ok(await isBusy(), "the background work ended before the sample did");
  return times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
}

const isIndexing = async () => (await site.health()).indexing;
const phases = {
  idle: () => p99(),
  async "re-index"() {
    writeFileSync(join(folder, "changed.html"), `<!doctype html><title>Changed</title><p>${Date.now()}`);
    await until(isIndexing);
    const result = await p99(isIndexing);
    await until(async () => !(await isIndexing()));
    return result;
  },
  async "giant conversion"() {
    let isSampling = true;
    const converting = (async () => {
      while (isSampling) await download("/contents.html", { accept: "text/markdown" });
    })();
    const result = await p99();
    isSampling = false;
    await converting;
    return result;
  },
};

await p99();
const runs = Object.fromEntries(Object.keys(phases).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) for (const name in phases) runs[name].push(await phases[name]());
agent.destroy();

const idle = median(runs.idle);
console.log(`idle: p99 ${idle.toFixed(1)} ms, median of ${ROUNDS} interleaved rounds`);
for (const name of ["re-index", "giant conversion"]) {
  const busy = median(runs[name]);
  judge(`p99 during a ${name}, at most 2x`, `${busy.toFixed(1)} ms, ${(busy / idle).toFixed(1)}x`, busy <= 2 * idle);
}
