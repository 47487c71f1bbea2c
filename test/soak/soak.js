// Mixed load through the proxy while the origin and the clients misbehave. The tests run it briefly, bench/soak.js at length.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import fc from "fast-check";
import { openSockets, residentMb } from "../support/process-stats.js";
import { CODINGS, FAULTS, pageFor, startFaultyOrigin } from "./faulty-origin.js";

/** Three standard streams, the listener, three that SQLite's library keeps to itself, and two to spare. */
export const OWN_SOCKETS = 9;
const CLIENTS = 12;
const HEAP_CAP_MB = 192;
const TAG = /<script type="module" src="\/\.webmcp\/bridge\.js"[^>]*><\/script>/;
const DECODERS = { gzip: gunzipSync, br: brotliDecompressSync, identity: (bytes) => bytes };

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const visits = fc.record({
  id: fc.nat(400),
  size: weighted({ 2000: 10, 60000: 8, 700000: 1 }),
  visitor: fc.constantFrom("a=1", "a=2", "a=3"),
  coding: fc.constantFrom(...CODINGS),
  chunked: fc.constantFrom("", "1"),
  fault: weighted({
    "": 150,
    ...Object.fromEntries(FAULTS.map((fault) => [fault, fault === "cut" || fault === "broken" ? 8 : 1])),
  }),
  client: weighted({ reads: 20, vanishes: 3, trickles: 2, markdown: 3, uploads: 2, searches: 3 }),
});

async function exchange(url, agent, { client, ...page }) {
  const path =
    { searches: '/.webmcp/call/search_site?input={"query":"kettles"}', uploads: "/upload" }[client] ??
    `/page?${new URLSearchParams(page)}`;
  const headers = {
    cookie: page.visitor,
    "accept-encoding": "gzip, br",
    accept: client === "markdown" ? "text/markdown" : "text/html",
  };
  const req = request(url + path, { agent, headers, method: client === "uploads" ? "POST" : "GET" });
  const responded = once(req, "response");
  responded.catch(() => {});
  req.on("error", () => {});
  if (client === "uploads") {
    req.write(pageFor(page).slice(0, 100));
    await sleep(10);
  }
  req.end(client === "uploads" ? pageFor(page).slice(100) : undefined);
  if (client === "vanishes") setTimeout(() => req.destroy(new Error("gone")), page.id % 8);
  const [response] = await responded;
  const chunks = [];
  for await (const chunk of response) {
    chunks.push(chunk);
    if (client === "trickles") await sleep(15);
  }
  // Throws on broken data, as a browser would.
  return {
    status: response.statusCode,
    text: DECODERS[response.headers["content-encoding"] ?? "identity"](Buffer.concat(chunks)).toString(),
  };
}

/** "right", "refused" (the client can tell that it failed) or "wrong". */
function verdict(visit, { status, text }) {
  if ([502, 504].includes(status)) return "refused";
  if (visit.client === "searches") return /Kettles, edition|"unavailable"|"not_ready"/.test(text) ? "right" : "wrong";
  const page = pageFor(visit);
  const isRight =
    visit.client === "markdown" ? text.includes(/<p>(\w+)/.exec(page)[1]) : text.replace(TAG, "") === page;
  return status === 200 && isRight ? "right" : "wrong";
}

async function startProxy(origin, folder) {
  const cli = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
  const child = spawn(process.execPath, [`--max-old-space-size=${HEAP_CAP_MB}`, cli, "serve", origin, "--port", "0"], {
    cwd: folder,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  while (!output.includes("Indexed") && child.exitCode === null) await sleep(50);
  return { child, url: / at (http:\/\/[^/]+)/.exec(output)[1], output: () => output };
}

/** Runs until `seconds` have passed and `isEnough` holds for the counts so far. */
export async function soak({ seconds, seed, folder, isEnough = () => true }) {
  const configure = (turn) => {
    const proxy = { timeoutSeconds: 2, idleSeconds: 2 };
    const config = { proxy, requestsPerMinute: 1e9, crawl: { refreshMinutes: 0.05 }, packs: { c2pa: turn % 2 === 0 } };
    writeFileSync(join(folder, "toolfront.config.json"), JSON.stringify(config));
  };
  configure(0);
  const origin = await startFaultyOrigin();
  const { child, url, output } = await startProxy(origin.url, folder);
  const agent = new Agent({ keepAlive: true });
  const result = { right: 0, refused: 0, wrong: [], restarts: 0, tags: new Set(), snapshots: new Set(), samples: [] };
  const started = Date.now();
  const isAlive = () => child.exitCode === null && child.signalCode === null;
  const goesOn = () =>
    isAlive() && (Date.now() - started < seconds * 1000 || (!isEnough(result) && Date.now() - started < 90_000));

  async function client(number) {
    for (let batch = 0; goesOn(); batch++) {
      for (const visit of fc.sample(visits, { seed: seed * 1e6 + number * 1e4 + batch, numRuns: 50, unbiased: true })) {
        if (!goesOn()) return;
        // Only gzip has a checksum, so only there can anyone tell broken data from a strange page.
        if (visit.fault === "broken") visit.coding = "gzip";
        const answer = await exchange(url, agent, visit).catch(() => undefined);
        const outcome = answer ? verdict(visit, answer) : "refused";
        if (outcome === "wrong") result.wrong.push({ visit, status: answer.status, start: answer.text.slice(0, 200) });
        else result[outcome]++;
        for (const tag of answer?.text.match(TAG) ?? []) result.tags.add(tag);
        if (outcome === "refused") await sleep(20);
      }
    }
  }

  async function disturb() {
    for (await sleep(2500); goesOn(); await sleep(2500)) {
      result.samples.push({ residentMb: residentMb(child.pid), sockets: openSockets(child.pid) });
      result.snapshots.add((await (await fetch(`${url}/.webmcp/health`)).json()).snapshot);
      await origin.stop();
      configure(++result.restarts);
      await sleep(100);
      await origin.start();
    }
  }

  try {
    await Promise.all([disturb(), ...Array.from({ length: CLIENTS }, (_, number) => client(number))]);
    agent.destroy();
    // What is left once clients have gone and idle connections to the origin have lapsed is a leak.
    let socketsAfter = Infinity;
    for (let waited = 0; isAlive() && socketsAfter > OWN_SOCKETS && waited < 30_000; waited += 200) {
      socketsAfter = openSockets(child.pid);
      await sleep(200);
    }
    return { ...result, survived: isAlive(), socketsAfter, output: output() };
  } finally {
    child.kill("SIGKILL");
    await origin.stop();
  }
}
