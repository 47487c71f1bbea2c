// Main content of the labelled pages of ../shared/extraction, beside Defuddle, Readability and trafilatura.
// trafilatura needs Python with that package. `--alone` leaves the peers out.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { parseHTML } from "linkedom";
import MarkdownIt from "markdown-it";
import TurndownService from "turndown";
import { parseHtmlText } from "../dist/text/html.js";
import { convertPage } from "../dist/text/page.js";
import { addressOf, isKeptAside, overlap, pages, visibleText, words } from "./extraction/pages.js";
import { judge, writeScratch } from "./support/servers.js";

/** rs-trafilatura's F1 as WCXB gives it, on the whole development split. */
const BEST_PEER = {
  article: 0.932,
  service: 0.844,
  forum: 0.808,
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: a measured score.
  listing: 0.707,
  product: 0.641,
  collection: 0.716,
  documentation: 0.932,
};

const all = [...pages()];
const parser = new MarkdownIt({ html: true });
const turndown = new TurndownService().remove(["script", "style"]);

async function eachPage(convert) {
  const texts = [];
  for (const page of all) texts.push(visibleText(await convert(page), parser));
  return texts;
}
/** A peer that throws has found nothing. */
const orNothing = (convert) => (page) =>
  Promise.resolve(page)
    .then(convert)
    .catch(() => "");

const EXTRACTORS = {
  Toolfront: () => eachPage((page) => convertPage(parseHtmlText(page.html), addressOf(page)).markdown),
  Readability: () =>
    eachPage(orNothing(({ html }) => turndown.turndown(new Readability(parseHTML(html).document).parse().content))),
  Defuddle: () =>
    eachPage(
      orNothing(
        async (page) =>
          (await Defuddle(parseHTML(page.html).document, addressOf(page).href, { markdown: true, useAsync: false }))
            .content,
      ),
    ),
  trafilatura() {
    const input = writeScratch("pages.jsonl", all.map(({ html }) => JSON.stringify(html)).join("\n"));
    const script = fileURLToPath(new URL("extraction/trafilatura-peer.py", import.meta.url));
    return JSON.parse(execFileSync("python3", [script, input], { maxBuffer: 2 ** 29 }));
  },
};

const bagOf = (text) => words(text.toLowerCase());
const mean = (scores, key) => Number((scores.reduce((sum, score) => sum + score[key], 0) / scores.length).toFixed(3));
const summaryOf = (scores) => ({
  pages: scores.length,
  precision: mean(scores, "precision"),
  recall: mean(scores, "recall"),
  f1: mean(scores, "f1"),
  "lose over half": scores.filter(({ recall }) => recall < 0.5).length,
});

const tables = {};
for (const [name, extract] of Object.entries(EXTRACTORS).slice(0, process.argv.includes("--alone") ? 1 : undefined)) {
  const scores = (await extract()).map((text, i) => ({ page: all[i], ...overlap(bagOf(text), bagOf(all[i].content)) }));
  const rowOf = (isIn) => {
    const aside = summaryOf(scores.filter(({ page }) => isIn(page) && isKeptAside(page)));
    return {
      ...summaryOf(scores.filter(({ page }) => isIn(page))),
      "pages aside": aside.pages,
      "recall aside": aside.recall,
      "f1 aside": aside.f1,
      "lost aside": aside["lose over half"],
    };
  };
  tables[name] = {
    ...Object.fromEntries(Object.keys(BEST_PEER).map((type) => [type, rowOf((page) => page.type === type)])),
    all: rowOf(() => true),
  };
  console.log(name);
  console.table(tables[name]);
}

console.log(
  "Toolfront's model was trained on all but the hosts kept aside, so only their figures tell of other sites.",
);
const ours = tables.Toolfront;
for (const [type, target] of Object.entries({ all: 0.875, ...BEST_PEER }))
  judge(`F1 of ${target} on ${type}`, `${ours[type].f1}; ${ours[type]["f1 aside"]} aside`, ours[type].f1 >= target);
judge("recall of .95", `${ours.all.recall}; ${ours.all["recall aside"]} aside`, ours.all.recall >= 0.95);
judge("at most 25 pages lose over half", ours.all["lose over half"], ours.all["lose over half"] <= 25);
