// CPU time to pass one 100 KB page with the tag, beside three peers. Needs nginx and wrk.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { gunzipSync, gzipSync } from "node:zlib";
import { siteFolder } from "../test/support/shared.js";
import { startNginxFilter, startProxyMiddleware, startWorkerd } from "./proxy-peers.js";
import { microsecondsPerRequest } from "./support/load.js";
import { judge, median, scratch, startNginx, startToolfront, writeScratch } from "./support/servers.js";

const ROUNDS = 5;
const REQUEST_ID = /<!-- [\da-f]{32} -->/;

const page = readFileSync(`${siteFolder("python")}/library/random.html`, "utf8");
writeScratch("index.html", page);
writeScratch("index.html.gz", gzipSync(page));
const origin = await startNginx(
  "",
  `root ${scratch}; log_not_found off; gzip_static on;
    location = /changing { try_files /index.html =404; gzip_static off; gzip on; sub_filter '</body>' '<!-- $request_id --></body>'; }`,
);
const proxies = {
  Toolfront: await startToolfront(origin.url, { crawl: { maxPages: 1 } }),
  nginx: await startNginxFilter(origin),
  workerd: await startWorkerd(origin),
  "http-proxy-middleware": await startProxyMiddleware(origin),
};
const loads = {
  uncompressed: { path: "/index.html", encoding: "identity", peers: ["nginx", "workerd", "http-proxy-middleware"] },
  "gzip, validator": { path: "/index.html", encoding: "gzip", peers: ["nginx", "workerd"] },
  "gzip, changing": { path: "/changing", encoding: "gzip", peers: ["nginx", "workerd"] },
};

async function download(server, { path, encoding }) {
  const [response] = await once(
    get(server.url + path, { agent: false, headers: { "accept-encoding": encoding } }),
    "response",
  );
  assert.equal(response.headers["content-encoding"] ?? "identity", encoding);
  const body = Buffer.concat(await response.toArray());
  return { bytes: body.length, html: (encoding === "gzip" ? gunzipSync(body) : body).toString() };
}

async function checkedBytes(server, load) {
  const { bytes, html } = await download(server, load);
  const parts = html
    .replace(REQUEST_ID, "")
    .split(/<script type="module" src="\/\.webmcp\/bridge\.js"[^>]*><\/script>/);
  assert.ok(parts.length === 2 && parts.join("") === page, "the body is not the page plus one tag");
  return bytes;
}

const results = {};
for (const [name, load] of Object.entries(loads)) {
  const names = ["Toolfront", ...load.peers];
  const runs = Object.fromEntries(names.map((proxy) => [proxy, []]));
  // Round 0 warms up.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const proxy of names) {
      await checkedBytes(proxies[proxy], load);
      const { url, pid } = proxies[proxy];
      const cost = await microsecondsPerRequest(
        { url: url + load.path, pids: [pid] },
        { "accept-encoding": load.encoding },
      );
      if (round > 0) runs[proxy].push(cost);
    }
  }
  results[name] = Object.fromEntries(names.map((proxy) => [proxy, Math.round(median(runs[proxy]))]));
}
console.log(`CPU µs per request, median of ${ROUNDS} interleaved rounds`);
console.table(results);

function lessThan(load, peer, factor) {
  const ratio = results[load][peer] / results[load].Toolfront;
  judge(`${load}, ${factor}x less than ${peer}`, `${ratio.toFixed(1)}x less`, ratio >= factor);
}
function atMost(load, peer, factor) {
  const ratio = results[load].Toolfront / results[load][peer];
  judge(`${load}, at most ${factor}x ${peer}`, `${ratio.toFixed(2)}x`, ratio <= factor);
}
lessThan("uncompressed", "workerd", 3);
lessThan("uncompressed", "http-proxy-middleware", 5);
atMost("uncompressed", "nginx", 4);
lessThan("gzip, validator", "nginx", 3);
lessThan("gzip, validator", "workerd", 10);
const growth =
  (await checkedBytes(proxies.Toolfront, loads["gzip, validator"])) /
  (await download(origin, loads["gzip, validator"])).bytes;
judge("gzip, validator, at most 1.02x the origin's bytes", `${growth.toFixed(3)}x`, growth <= 1.02);
atMost("gzip, changing", "nginx", 2);
atMost("gzip, changing", "workerd", 1);
