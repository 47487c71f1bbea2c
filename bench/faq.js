// How often `answer_question` finds a reworded question in the Python FAQ, and declines one on another subject.
// Exits with 1 when a target is missed.
import { readdirSync, readFileSync } from "node:fs";
import MiniSearch from "minisearch";
import { createAccess } from "../dist/core/access.js";
import { DEFAULT_MAX_CHARS } from "../dist/core/tool.js";
import { facts } from "../dist/packs/facts/pack.js";
import { parseHtml } from "../dist/text/html.js";
import { convertPage } from "../dist/text/page.js";
import { sharedPath, siteFolder } from "../test/support/shared.js";

const TARGETS = { "right in top 3, %": 85, "fresh set, %": 85, "declined, %": 90 };
const ORIGIN = "https://example.com";

function surveyFaq() {
  const folder = `${siteFolder("python")}/faq`;
  const findings = new Map();
  const pages = readdirSync(folder)
    .sort()
    .map((name) => {
      const [root, url] = [parseHtml(readFileSync(`${folder}/${name}`)), new URL(`${ORIGIN}/faq/${name}`)];
      findings.set(url.pathname, facts.survey.page(root, url));
      return convertPage(root, url);
    });
  const files = new Map();
  facts.survey.finish({
    base: "/",
    pages,
    findings,
    write: (name, json) => files.set(`facts/${name}`, JSON.parse(json)),
  });
  return files;
}

function toolfront(files) {
  const snapshot = { load: async (name) => files.get(name) };
  const access = createAccess({ exclude: [], actions: [], safe: [] });
  const context = { origin: ORIGIN, base: "/", access, maxChars: DEFAULT_MAX_CHARS, snapshot: async () => snapshot };
  return async (question) =>
    (await facts.handlers.answer_question({ question }, context)).answers.map(({ url }) => url);
}

function miniSearch(files, combineWith) {
  const index = new MiniSearch({ idField: "source", fields: ["question", "answer"] });
  index.addAll(files.get("facts/question.json"));
  return (question) => index.search(question, { combineWith, boost: { question: 2 } }).map(({ id }) => ORIGIN + id);
}

async function percentOf(cases, passes) {
  const outcomes = await Promise.all(cases.map(passes));
  return Number(((100 * outcomes.filter(Boolean).length) / cases.length).toFixed(1));
}

const { test, fresh } = JSON.parse(readFileSync(new URL("faq-questions.json", import.meta.url), "utf8"));
const unrelated = readFileSync(sharedPath("retrieval/en/queries.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).query);
// The threshold was chosen on the other half.
const unseen = unrelated.filter((_, i) => i % 2 === 0);
const files = surveyFaq();
const engines = {
  Toolfront: toolfront(files),
  "MiniSearch, any word": miniSearch(files, "OR"),
  "MiniSearch, every word": miniSearch(files, "AND"),
};

const table = {};
for (const [name, ask] of Object.entries(engines)) {
  const isRightIn =
    (depth) =>
    async ({ question, answers }) =>
      (await ask(question)).slice(0, depth).some((url) => answers.includes(url.replace(`${ORIGIN}/faq/`, "")));
  const isDeclined = async (question) => (await ask(question)).length === 0;
  table[name] = {
    "right first, %": await percentOf(test, isRightIn(1)),
    "right in top 3, %": await percentOf(test, isRightIn(3)),
    "fresh set, %": await percentOf(fresh, isRightIn(3)),
    "declined, %": await percentOf(unrelated, isDeclined),
    "declined, unseen half, %": await percentOf(unseen, isDeclined),
  };
}
const entries = files.get("facts/question.json").length;
console.log(
  `\nPython FAQ: ${entries} entries, ${test.length} + ${fresh.length} reworded questions, ${unrelated.length} on other subjects`,
);
console.table({ ...table, target: TARGETS });
if (Object.entries(TARGETS).some(([column, target]) => table.Toolfront[column] < target)) process.exitCode = 1;
