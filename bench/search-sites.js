// Search on three real sites: how often a right section is among the first two hits, and what a cold query downloads.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHtml } from "../dist/text/html.js";
import { draftPage, finishPage } from "../dist/text/page.js";
import { learnTemplate } from "../dist/text/template.js";
import { siteFolder } from "../test/support/shared.js";
import { indexOf, searcherOf } from "./search-engine.js";

const { about, ...questions } = JSON.parse(readFileSync(new URL("search-questions.json", import.meta.url), "utf8"));

function pagesOf(folder) {
  const drafts = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".html"))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => draftPage(parseHtml(readFileSync(file)), new URL(file.slice(folder.length), "https://example.com")));
  const template = learnTemplate(drafts);
  return drafts.map((draft) => finishPage(draft, template));
}

const table = {};
for (const [site, asked] of Object.entries(questions)) {
  const files = await indexOf(pagesOf(siteFolder(site)));
  const ranks = [];
  const downloads = [];
  for (const [query, pattern] of asked) {
    const { search, bytesRead } = await searcherOf(files);
    const places = (await search(query, 5)).map(
      ({ path, anchor, section, title }) => `${path}${anchor ? `#${anchor}` : ""} ${section ?? title}`,
    );
    ranks.push(places.findIndex((place) => RegExp(pattern).test(place)) + 1 || Infinity);
    downloads.push(Math.round(bytesRead() / 1000));
  }
  downloads.sort((a, b) => a - b);
  table[site] = {
    questions: asked.length,
    "in first 2": ranks.filter((rank) => rank <= 2).length,
    "in first 5": ranks.filter((rank) => rank <= 5).length,
    "median kB": downloads[downloads.length >> 1],
    "most kB": downloads.at(-1),
    "index files": files.size,
  };
}
console.log(about);
console.table(table);
