// CPU time for one 100 KB page in the manual's nginx recipe for "beside the site", and in plain sub_filter. Needs nginx and wrk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BESIDE, recipe } from "../test/production/recipes.js";
import { siteFolder } from "../test/support/shared.js";
import { microsecondsPerRequest } from "./support/load.js";
import { freePort, judge, median, scratch, startNginx, startToolfront, writeScratch } from "./support/servers.js";

const ROUNDS = 9;
const TAG = '<script type="module" src="/.webmcp/bridge.js"></script>';
const BROWSER = {
  accept: "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8",
  "user-agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36",
};

const page = readFileSync(`${siteFolder("python")}/library/random.html`, "utf8");
writeScratch("index.html", page);
const origin = await startNginx("", `root ${scratch}; log_not_found off;`);
const toolfront = await startToolfront(origin.url, { crawl: { maxPages: 1, via: "origin" } });
const ports = { site: origin.port, toolfront: toolfront.port, front: await freePort() };
const { pid } = await startNginx(recipe(BESIDE, "nginx", ports), "return 204;");
const plain = await startNginx(
  "",
  `location / { proxy_pass ${origin.url}; proxy_http_version 1.1; proxy_set_header Connection "";
    proxy_set_header Accept-Encoding ""; sub_filter '</head>' '${TAG}</head>'; gzip on; }`,
);
const setUps = {
  recipe: { url: `http://127.0.0.1:${ports.front}/index.html`, pids: [pid, toolfront.pid] },
  plain: { url: `${plain.url}/index.html`, pids: [plain.pid] },
};

for (const encoding of ["identity", "gzip"]) {
  const headers = { ...BROWSER, "accept-encoding": encoding };
  for (const { url } of Object.values(setUps)) {
    const response = await fetch(url, { headers });
    assert.equal(response.headers.get("content-encoding") ?? "identity", encoding);
    assert.ok(
      (await response.text()) === page.replace("</head>", `${TAG}</head>`),
      "the body is not the page plus one tag",
    );
  }
  const rounds = [];
  // Round 0 warms up.
  for (let round = 0; round <= ROUNDS; round++) {
    const cost = {};
    const names = Object.keys(setUps);
    for (const name of round % 2 ? names : names.reverse())
      cost[name] = await microsecondsPerRequest(setUps[name], headers);
    if (round > 0) rounds.push({ ...cost, ratio: cost.recipe / cost.plain });
  }
  const [ours, theirs, ratio] = ["recipe", "plain", "ratio"].map((key) => median(rounds.map((round) => round[key])));
  const measured = `${ratio.toFixed(2)}x (${Math.round(ours)} and ${Math.round(theirs)} µs, median of ${ROUNDS} rounds)`;
  judge(`${encoding}, nginx and Toolfront together at most 1.1x plain sub_filter`, measured, ratio <= 1.1);
}
