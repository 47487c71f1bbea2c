// Peak memory while 1 GB passes to a client that reads more slowly than the origin sends.
import assert from "node:assert/strict";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { residentMb } from "../test/support/process-stats.js";
import { judge, scratch, startNginx, startToolfront, writeScratch } from "./support/servers.js";

const SIZE = 2 ** 30;
const PAUSE_EVERY_BYTES = 2 ** 21;

writeScratch("index.html", "<!doctype html><title>Downloads</title><p>One large file.");
truncateSync(writeScratch("large.bin", ""), SIZE);
const origin = await startNginx("types { application/octet-stream bin; }", `root ${scratch}; log_not_found off;`);
const { url, pid } = await startToolfront(origin.url);

const [response] = await once(get(`${url}/large.bin`, { agent: false }), "response");
await sleep(3000);
let received = 0;
let peak = residentMb(pid);
for await (const { length } of response) {
  if ((received % PAUSE_EVERY_BYTES) + length >= PAUSE_EVERY_BYTES) {
    peak = Math.max(peak, residentMb(pid));
    await sleep(40);
  }
  received += length;
}
assert.equal(received, SIZE);
judge("1 GB to a slow client, under 200 MB", `${peak} MB resident at most`, peak < 200);
