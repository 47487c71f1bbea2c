// Ranking quality beside the peers, as MRR@10 in percent, then on real sites. Exits with 1 when a target is missed.

import { readFileSync } from "node:fs";
import { parseHtmlText } from "../dist/text/html.js";
import { convertPage } from "../dist/text/page.js";
import { sharedPath } from "../test/support/shared.js";
import { catalogTask } from "./search-catalogs.js";
import { indexOf, searcherOf } from "./search-engine.js";
import { DEPTH, htmlOf, miniSearch, pagefindSearch, stemmedBm25 } from "./search-peers.js";

const TARGETS = { en: 95, zh: 94, ja: 91, it: 81 };
/** No constant was chosen on the last four. */
const CATALOG_LANGUAGES = ["de", "ru", "ar", "hi", "th", "tr", "fi", "hu", "fr", "ko"];

async function toolfront({ lang, docs }) {
  const pageOf = (doc) => convertPage(parseHtmlText(htmlOf(doc, lang)), new URL(`https://example.com/${doc.id}/`));
  const { search } = await searcherOf(await indexOf(docs.map(pageOf)));
  return { find: async (query) => (await search(query, DEPTH)).map(({ path }) => Number(path.split("/")[1])) };
}

function questionTask(lang) {
  const read = (name) =>
    readFileSync(sharedPath(`retrieval/${lang}/${name}.jsonl`), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const queries = read("queries").map(({ query, relevant }) => ({ query, relevant: [relevant] }));
  return { lang, docs: read("docs"), queries };
}

async function meanReciprocalRank(task, engine) {
  const { find, close } = await engine(task);
  let sum = 0;
  for (const { query, relevant } of task.queries) {
    const rank = (await find(query)).slice(0, DEPTH).findIndex((id) => relevant.includes(id)) + 1;
    if (rank > 0) sum += 1 / rank;
  }
  await close?.();
  return Number(((100 * sum) / task.queries.length).toFixed(1));
}

async function compare(title, tasks, engines, targetOf) {
  const table = {};
  for (const [name, engine] of Object.entries(engines)) {
    table[name] = {};
    for (const task of tasks) table[name][task.lang] = await meanReciprocalRank(task, engine);
  }
  table.queries = Object.fromEntries(tasks.map(({ lang, queries }) => [lang, queries.length]));
  console.log(`\n${title}: MRR@10`);
  console.table(table);
  for (const { lang } of tasks.filter(({ lang }) => table.Toolfront[lang] < targetOf(lang, table))) {
    console.log(`Missed in ${lang}: the target is ${targetOf(lang, table)}.`);
    process.exitCode = 1;
  }
}

await compare(
  "Whole questions on Wikipedia paragraphs",
  Object.keys(TARGETS).map(questionTask),
  {
    Toolfront: toolfront,
    "Stemmed BM25": stemmedBm25,
    "MiniSearch with Intl.Segmenter": miniSearch,
    "Pagefind, whole question": (task) => pagefindSearch(task, { byWord: false }),
    "Pagefind, a search for each word": (task) => pagefindSearch(task, { byWord: true }),
  },
  (lang) => TARGETS[lang],
);

await compare(
  "Word forms in LibreOffice's translations",
  CATALOG_LANGUAGES.map((lang) => catalogTask(lang)),
  { Toolfront: toolfront, "Stemmed BM25": stemmedBm25, "MiniSearch with Intl.Segmenter": miniSearch },
  (lang, table) => table["Stemmed BM25"][lang],
);

await import("./search-sites.js");
