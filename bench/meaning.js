// `toolfront serve` with and without `packs.search.meaning`: what it finds, what it declines, and what that costs.
// --tuning asks the tuning questions instead, --sites=a,b only some sites, --model=NAME and --url=URL use another
// model, --e5 adds E5's prefixes, and --keep=FOLDER keeps the vectors for the next run.
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { childrenOf, cpuMs } from "../test/support/process-stats.js";
import { sharedPath } from "../test/support/shared.js";
import { folderOf, linesOf } from "./meaning/sites.js";
import { CLI, judge, option, scratch, startServer, until } from "./support/servers.js";

const RETRIEVAL = ["en", "zh", "ja", "it"];
const isTuning = process.argv.includes("--tuning");
const keep = option("keep") ?? scratch;
const prefixes = process.argv.includes("--e5") && { queryPrefix: "query: ", textPrefix: "passage: " };
const meaning = option("model") ? { model: option("model"), url: option("url"), ...prefixes } : true;
const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const questions = read(isTuning ? "meaning/tuning.json" : "meaning/scoring.json");
const { test: first, fresh: second } = read("faq-questions.json");
// The constants were chosen on the other half.
const unrelated = linesOf("en/queries").flatMap(({ query }, i) => (i % 2 === Number(isTuning) ? query : []));

// The server looks for the model's runtime from the folder that it runs in.
symlinkSync(fileURLToPath(new URL("node_modules", import.meta.url)), join(scratch, "node_modules"), "junction");

/** By row of the table: for each question, its rank by words and with meaning. */
const rows = {};
const costs = {};

async function serve(site) {
  const config = join(scratch, `${site}.json`);
  const configure = (search) =>
    writeFileSync(config, JSON.stringify({ requestsPerMinute: 100_000, packs: { search } }));
  configure({});
  const args = ["serve", folderOf(site, keep), "--config", config, "--data", join(keep, "data")];
  const server = await startServer(process.execPath, (port) => [CLI, ...args, "--port", `${port}`]);
  const get = async (path) => (await fetch(`${server.url}/.webmcp/${path}`)).json();
  await until(() => get("health").then(({ indexed, crawl }) => indexed && crawl !== "running"));
  async function call(tool, input) {
    const result = await get(`call/${tool}?input=${encodeURIComponent(JSON.stringify(input))}`);
    if (result.error) throw new Error(`${tool}: ${result.error.message}`);
    return result;
  }
  async function addMeaning() {
    configure({ meaning });
    for (const deadline = Date.now() + 3_600_000; !(await get("health")).meaning; await sleep(500))
      if (Date.now() > deadline) throw new Error("There are no vectors after an hour.");
    return childrenOf(server.pid).find((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("meaning"));
  }
  return { ...server, call, addMeaning };
}

const rankOf = (places, isRight) => places.findIndex(isRight) + 1 || Infinity;

/** Each task is a row's name, and a function that gives a rank. */
function tasksOf(site, { call, url }) {
  const search = (pattern, query, limit) => async () => {
    const { results } = await call("search_site", { query, limit });
    return rankOf(results, (hit) =>
      [hit.url, `${hit.url} ${hit.section ?? hit.title}`].some((place) =>
        RegExp(pattern).test(place.slice(url.length)),
      ),
    );
  };
  const shop = (pattern, query) => async () =>
    rankOf((await call("search_catalog", { query })).products, (product) =>
      RegExp(pattern).test(product.url.slice(url.length, -".html".length)),
    );
  const declines = (tool, name) =>
    unrelated.map((query) => [
      `${site}: declined`,
      async () => ((await call(tool, { [name]: query })).count === 0 ? 1 : Infinity),
    ]);
  if (site === "faq") {
    const ask =
      ({ question, answers }) =>
      async () =>
        rankOf((await call("answer_question", { question })).answers, (answer) =>
          answers.includes(answer.url.slice(url.length + 1)),
        );
    return [
      ...questions.faq.map((asked) => ["faq: among 3", ask(asked)]),
      ...first.map((asked) => ["faq, the older first 50: among 3", ask(asked)]),
      ...second.map((asked) => ["faq, the older second 50: among 3", ask(asked)]),
      ...declines("answer_question", "question"),
    ];
  }
  if (RETRIEVAL.includes(site))
    return linesOf(`${site}/queries`).map(({ query, relevant }) => [
      `${site}: MRR@10`,
      search(`^/${relevant}\\.html`, query, 10),
    ]);
  const asked = (questions[site] ?? []).flatMap(([query, pattern, isOtherLanguage]) => {
    const task = site === "shop" ? shop(pattern, query) : search(pattern, query, 5);
    return [[[`${site}: among 3`, "all: among 3", `${isOtherLanguage ? "other" : "same"} language: among 3`], task]];
  });
  if (site === "shop") return [...asked, ...declines("search_catalog", "query")];
  if (site !== "python") return asked;
  const visitors = JSON.parse(readFileSync(sharedPath("retrieval/visitor-questions.json"), "utf8"));
  const isWeak = (query) => async () => ((await call("search_site", { query })).note ? 1 : Infinity);
  return [
    ...asked,
    ...visitors.map(([query, pattern]) => ["python, the 30 tuned on: among 3", search(pattern, query, 5)]),
    ...read("search-questions.json").python.map(([query, pattern]) => [
      "keywords and code names: among 2",
      search(pattern, query, 5),
    ]),
    ...unrelated.map((query) => ["python: other subjects marked weak", isWeak(query)]),
  ];
}

for (const site of option("sites")?.split(",") ?? ["faq", "shop", "reference", "apache", "python", ...RETRIEVAL]) {
  const server = await serve(site);
  const tasks = tasksOf(site, server);
  async function ask(column) {
    for (const [names, task] of tasks) {
      const rank = await task();
      for (const name of [names].flat()) {
        rows[name] ??= { words: [], meaning: [] };
        rows[name][column].push(rank);
      }
    }
  }
  async function cpuOfAQuery(...pids) {
    const used = () => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
    const before = used();
    for (const [query] of questions.python) await server.call("search_site", { query });
    return Math.round((used() - before) / questions.python.length);
  }
  await ask("words");
  const byWords = await cpuOfAQuery(server.pid);
  const model = await server.addMeaning();
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${model}/status`, "utf8"))[1]);
  costs[site] = { "embedding, CPU s": Math.round(cpuMs(model) / 1000), "peak MB": Math.round(peak / 1000) };
  await ask("meaning");
  Object.assign(costs[site], {
    "query by words, CPU ms": byWords,
    "with meaning": await cpuOfAQuery(server.pid, model),
  });
  server.stop();
}

const table = {};
for (const [name, { words, meaning: fused }] of Object.entries(rows)) {
  const worth = (rank) => (name.includes("MRR") ? 1 / rank : Number(rank <= (/among (\d)/.exec(name)?.[1] ?? 1)));
  const percent = (ranks) =>
    Number(((100 * ranks.reduce((sum, rank) => sum + worth(rank), 0)) / ranks.length).toFixed(1));
  table[name] = { questions: words.length, "words, %": percent(words), "with meaning, %": percent(fused) };
}
console.table(table);
console.table(costs);

for (const [name, { "words, %": before, "with meaning, %": now }] of Object.entries(table)) {
  const least = /MRR|code names/.test(name)
    ? before
    : { "all: among 3": 60, "faq: among 3": 90, "faq: declined": 90 }[name];
  if (least) judge(`${name}, at least ${least}`, now, now >= least);
}
if (costs.python) {
  const { "embedding, CPU s": seconds, "peak MB": megabytes, "with meaning": ms } = costs.python;
  judge("a query on the Python docs in under 50 ms of CPU", ms, ms < 50);
  judge(
    "their first embedding in under 600 s of CPU and 1,000 MB",
    `${seconds} s, ${megabytes} MB`,
    seconds < 600 && megabytes < 1000,
  );
}
