// Page latency while the site is indexed again, and while a giant page is converted, against the idle server's.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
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

/** Milliseconds that the server's main thread has run, and has waited for a core. */
const scheduled = () =>
  readFileSync(`/proc/${site.pid}/schedstat`, "utf8")
    .split(" ", 2)
    .map((ns) => ns / 1e6);

async function sample(isBusy = async () => true) {
  const requests = [];
  for (const end = Date.now() + SAMPLE_MS; Date.now() < end; await sleep(PAUSE_MS)) {
    const [before, start] = [scheduled(), performance.now()];
    await download("/library/random.html");
    const ms = performance.now() - start;
    const [ran, waited] = scheduled().map((now, i) => now - before[i]);
    requests.push({ ms, ran, waited });
  }
  assert.ok(await isBusy(), "the background work ended before the sample did");
  const slowest = requests.sort((a, b) => a.ms - b.ms).slice(Math.floor(requests.length * 0.99));
  const mean = (key) => slowest.reduce((sum, request) => sum + request[key], 0) / slowest.length;
  return { p99: slowest[0].ms, "slowest 1%, running": mean("ran"), "slowest 1%, waiting for a core": mean("waited") };
}

const isIndexing = async () => (await site.health()).crawl === "running";
const phases = {
  idle: () => sample(),
  async "re-index"() {
    writeFileSync(join(folder, "changed.html"), `<!doctype html><title>Changed</title><p>${Date.now()}`);
    await until(isIndexing);
    const result = await sample(isIndexing);
    await until(async () => !(await isIndexing()));
    return result;
  },
  async "giant conversion"() {
    let isSampling = true;
    const converting = (async () => {
      while (isSampling) await download("/contents.html", { accept: "text/markdown" });
    })();
    const result = await sample();
    isSampling = false;
    await converting;
    return result;
  },
};

await sample();
const runs = Object.fromEntries(Object.keys(phases).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) for (const name in phases) runs[name].push(await phases[name]());
agent.destroy();

const medians = (samples) =>
  Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, Number(median(samples.map((one) => one[key])).toFixed(1))]),
  );
const { idle, ...busy } = Object.fromEntries(Object.entries(runs).map(([name, samples]) => [name, medians(samples)]));
console.log(`Milliseconds, median of ${ROUNDS} interleaved rounds`);
console.table({ idle, ...busy });
for (const [name, { p99 }] of Object.entries(busy))
  judge(`p99 during a ${name}, at most 2x`, `${(p99 / idle.p99).toFixed(1)}x`, p99 <= 2 * idle.p99);
