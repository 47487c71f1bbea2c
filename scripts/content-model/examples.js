// The labelled pages as units, each with the share of its words that the page's true content has.
import { addressOf, hostNumber, isKeptAside, pages, words } from "../../bench/extraction/pages.js";
import { textOfUnit } from "../../dist/text/content/model/parts.js";
import { readShown } from "../../dist/text/content/shown.js";
import { parseHtmlText } from "../../dist/text/html.js";

export const FOLDS = 4;
const TYPES = { collection: "list", listing: "list", forum: "thread", documentation: "reference" };
/** Words match in runs of this many, since single ones are everywhere. */
const RUN = 4;

const wordsOf = (text) => words(text.toLowerCase());

function sharesInContent(unitWords, content) {
  const wanted = wordsOf(content);
  const runAt = (all, i) => all.slice(i, i + RUN).join(" ");
  const runs = new Set(wanted.map((_, i) => runAt(wanted, i)));
  const lines = new Set(content.split("\n").map((line) => wordsOf(line).join(" ")));
  const all = unitWords.flat();
  const isFound = new Uint8Array(all.length);
  for (let i = 0; i < all.length; i++) if (runs.has(runAt(all, i))) isFound.fill(1, i, i + RUN);
  let start = 0;
  return unitWords.map((own) => {
    const found = isFound.subarray(start, start + own.length).reduce((sum, flag) => sum + flag, 0);
    start += own.length;
    return own.length > 1 && lines.has(own.join(" ")) ? 1 : found / (own.length || 1);
  });
}

/** Never the hosts that are kept aside. */
export function* examples() {
  for (const labelled of pages()) {
    if (isKeptAside(labelled)) continue;
    const url = addressOf(labelled);
    const { survey, page } = readShown(parseHtmlText(labelled.html), url, { removed: [] });
    const unitWords = page.units.map((unit) => wordsOf(textOfUnit(unit, survey.texts, Infinity)));
    const host = hostNumber(labelled);
    const wanted = wordsOf(labelled.content);
    const shares = sharesInContent(unitWords, labelled.content);
    const found = shares.reduce((sum, share, i) => sum + share * unitWords[i].length, 0);
    yield {
      url,
      survey,
      page,
      host,
      fold: (host >>> 8) % FOLDS,
      label: labelled.type,
      type: TYPES[labelled.type] ?? labelled.type,
      unitWords,
      wanted,
      shares,
      // Each page counts alike, and a unit by what it does to its page's score. A label that the page hardly has says little.
      weights: unitWords.map(
        ({ length }) => Math.min(1, found / wanted.length || 0) * Math.min(0.3, (length + 2) / (wanted.length + 100)),
      ),
    };
  }
}
