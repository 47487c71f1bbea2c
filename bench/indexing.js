// Indexing the Python docs beside Pagefind, then a site ten times as large, then a thousand ordinary pages over HTTP.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { hash32 } from "../dist/core/hash.js";
import { listFolderPages } from "../dist/node/indexing/crawl/folder-pages.js";
import { siteFolder } from "../test/support/shared.js";
import { judgeQueries } from "./indexing-queries.js";
import { CLI, judge, median, scratch, startNginx } from "./support/servers.js";

const ROUNDS = 3;
const COPIES = 10;
const PAGEFIND = fileURLToPath(new URL("node_modules/pagefind/lib/runner/bin.cjs", import.meta.url));

/** Needs GNU time, which counts the process's children too. */
async function measure(...args) {
  const { stdout, stderr } = await promisify(execFile)(
    "/usr/bin/time",
    ["-f", "%U %S %e %M", process.execPath, ...args],
    { cwd: scratch },
  );
  const [user, system, seconds, kilobytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return {
    cpu: Number((user + system).toFixed(1)),
    seconds,
    megabytes: Math.round(kilobytes / 1024),
    pages: Number(/Indexed (\d+) pages/.exec(stdout)[1]),
  };
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Each copy spells a third of the longer words in its own way, so pages and vocabulary both grow. */
function respell(html, copy) {
  const shifted = (word) =>
    word.replace(/./g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + copy) % 26)));
  return html.replace(/<script.*?<\/script>|<[^>]*>|&\w+;|[a-z]{5,}/gs, (part) =>
    /^[a-z]/.test(part) && hash32(copy + part) % 3 === 0 ? shifted(part) : part,
  );
}

const docs = siteFolder("python");
const files = listFolderPages(docs);
const runs = { Toolfront: [], Pagefind: [] };
for (let round = 0; round < ROUNDS; round++) {
  runs.Toolfront.push(await measure(CLI, "index", docs, "--out", `once-${round}`));
  runs.Pagefind.push(
    await measure(PAGEFIND, "--site", docs, "--root-selector", "[role=main]", "--output-path", `pagefind-${round}`),
  );
}
const [once, pagefind] = Object.values(runs).map((list) =>
  list.find(({ cpu }) => cpu === median(list.map((run) => run.cpu))),
);

for (const { file, realPath } of files) {
  const html = readFileSync(realPath, "utf8");
  for (let copy = 0; copy < COPIES; copy++)
    write(join(scratch, "large", `${copy}`, file), copy ? respell(html, copy) : html);
}
const tenfold = await measure(CLI, "index", "large", "--out", "tenfold");
console.table({ Toolfront: once, Pagefind: pagefind, "Toolfront, ten times the site": tenfold });
assert.ok(once.pages === files.length && tenfold.pages >= 0.99 * COPIES * files.length);
judge("at most 1.5x Pagefind's CPU", `${(once.cpu / pagefind.cpu).toFixed(2)}x`, once.cpu <= 1.5 * pagefind.cpu);
judge("under 500 MB", `${once.megabytes} MB`, once.megabytes < 500);
judge(
  "ten times the site in at most 12x the CPU",
  `${(tenfold.cpu / once.cpu).toFixed(1)}x`,
  tenfold.cpu <= 12 * once.cpu,
);
judge("ten times the site under 1.5 GB", `${tenfold.megabytes} MB`, tenfold.megabytes < 1500);

await judgeQueries(join(scratch, "once-0"), join(scratch, "tenfold"));

const ordinary = files
  .map(({ realPath }) => readFileSync(realPath, "utf8"))
  .filter(({ length }) => length > 15_000 && length < 100_000);
const thousand = Array.from({ length: 1000 }, (_, i) => `p${i}.html`);
for (const [i, name] of thousand.entries()) {
  write(
    join(scratch, "www", name),
    respell(ordinary[i % ordinary.length], Math.floor(i / ordinary.length)).replace(/ href="[^"#]*/g, ' href="'),
  );
}
write(
  join(scratch, "www/index.html"),
  `<!doctype html><title>All</title>${thousand.map((name) => `<a href="${name}">${name}</a>`)}`,
);
const origin = await startNginx("", `root ${scratch}/www; log_not_found off;`);
const crawled = await measure(CLI, "index", origin.url, "--out", "thousand");
judge(
  "a thousand pages over HTTP in under a minute",
  `${crawled.pages} pages in ${crawled.seconds} s`,
  crawled.pages >= 1000 && crawled.seconds < 60,
);
