// Each engine takes a task's documents and gives `find(query)`, which resolves to document ids, best first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import MiniSearch from "minisearch";
import * as pagefind from "pagefind";
import snowball from "snowball-stemmers";
import { launchChromium } from "../dist/node/browser/chromium.js";

export const DEPTH = 10;
/** Snowball's JavaScript port has no Hindi: this strips its noun, adjective and verb endings. Thai does not inflect. */
const HINDI_ENDING = /(?<=..)(?:[िा]?य(?:ों|ाँ|ां|ा|े|ी|ें)|ा?(?:ओं|एं|एँ|ए|ई)|ा?[तन][ाेी]|कर|[ोेी]ं|[ािीुूेो])$/;

const escapeHtml = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;");

export function htmlOf({ title, text }, lang) {
  const main = `<main><h1>${escapeHtml(title)}</h1><p>${escapeHtml(text)}</p></main>`;
  return `<html lang="${lang}"><head><title>${escapeHtml(title)}</title></head><body>${main}</body></html>`;
}

function memoize(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

function segmentedWords(lang) {
  const segmenter = new Intl.Segmenter(lang, { granularity: "word" });
  return (text) =>
    [...segmenter.segment(text)].filter((part) => part.isWordLike).map((part) => part.segment.toLocaleLowerCase(lang));
}

export function stemmedWords(lang) {
  const name = new Intl.DisplayNames("en", { type: "language" }).of(lang).toLowerCase();
  const stemmer = snowball.algorithms().includes(name) ? snowball.newStemmer(name) : undefined;
  const stem = memoize((word) => stemmer?.stem(word) ?? (lang === "hi" ? word.replace(HINDI_ENDING, "") : word));
  const words = segmentedWords(lang);
  return (text) => words(text).map(stem);
}

const ranked = (scores) =>
  [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, DEPTH)
    .map(([id]) => id);

/** Textbook BM25 (k1 1.2, b 0.75), told the language. */
export function stemmedBm25({ lang, docs }) {
  const words = stemmedWords(lang);
  const texts = docs.map(({ id, title, text }) => ({ id, terms: words(`${title} ${text}`) }));
  const meanLength = texts.reduce((sum, { terms }) => sum + terms.length, 0) / texts.length;
  const find = (query) => {
    const scores = new Map();
    for (const word of new Set(words(query))) {
      const holders = texts.filter(({ terms }) => terms.includes(word));
      const idf = Math.log(1 + (texts.length - holders.length + 0.5) / (holders.length + 0.5));
      for (const { id, terms } of holders) {
        const count = terms.filter((term) => term === word).length;
        const saturated = (count * 2.2) / (count + 1.2 * (0.25 + (0.75 * terms.length) / meanLength));
        scores.set(id, (scores.get(id) ?? 0) + idf * saturated);
      }
    }
    return ranked(scores);
  };
  return { find };
}

export function miniSearch({ lang, docs }) {
  const index = new MiniSearch({ fields: ["title", "text"], tokenize: segmentedWords(lang) });
  index.addAll(docs);
  return { find: (query) => index.search(query).map(({ id }) => id) };
}

/** Pagefind wants every word of a query. `byWord` gives it its best chance: a search for each word, scores added. */
export async function pagefindSearch({ lang, docs }, { byWord }) {
  const folder = mkdtempSync(join(tmpdir(), "toolfront-pagefind-"));
  const { index } = await pagefind.createIndex();
  for (const doc of docs) await index.addHTMLFile({ url: `/${doc.id}/`, content: htmlOf(doc, lang) });
  await index.writeFiles({ outputPath: join(folder, "pagefind") });
  await pagefind.close();

  // Its own runtime, in the browser that it is written for.
  const browser = await launchChromium({ webmcp: false });
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const home = { contentType: "text/html", body: `<html lang="${lang}">` };
    return route.fulfill(pathname === "/" ? home : { path: join(folder, pathname) });
  });
  await page.goto("http://localhost/");
  const runtime = await page.evaluateHandle('import("/pagefind/pagefind.js")');
  const hitsOf = memoize((part) =>
    runtime.evaluate(async ({ search }, text) => {
      window.urls ??= new Map();
      const { results } = await search(text);
      for (const hit of results) if (!window.urls.has(hit.id)) window.urls.set(hit.id, (await hit.data()).url);
      return results.map(({ id, score }) => [Number(window.urls.get(id).split("/")[1]), score]);
    }, part),
  );

  const words = segmentedWords(lang);
  const find = async (query) => {
    const scores = new Map();
    for (const part of byWord ? new Set(words(query)) : [query]) {
      for (const [id, score] of await hitsOf(part)) scores.set(id, (scores.get(id) ?? 0) + score);
    }
    return ranked(scores);
  };
  const close = async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  };
  return { find, close };
}
