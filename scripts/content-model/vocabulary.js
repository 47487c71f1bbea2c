// Words' weights. Each host has one vote, and a word needs many hosts, so that the model knows no site.
import { LEAD_CHARS } from "../../dist/text/content/model/features.js";
import { textOfUnit } from "../../dist/text/content/model/parts.js";
import { namesOf, nameWords, PAGE_TYPES, pageWords, textWords } from "../../dist/text/content/model/words.js";

const MIN_HOSTS = 8;
/** As many hosts' votes for the mean are added to each word's. */
const DOUBT = 8;
const SIZES = { names: 700, texts: 600, pages: 70 };
const SCALE = 24;
const STEP = 4;

const logit = (share) => Math.log(share / (1 - share));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `cases` are [host, words, share]. */
function weigh(cases, size) {
  const votes = new Map();
  for (const [host, words, share] of cases) {
    for (const word of ["", ...words]) {
      const byHost = votes.get(word) ?? votes.set(word, new Map()).get(word);
      const [sum, count] = byHost.get(host) ?? [0, 0];
      byHost.set(host, [sum + share, count + 1]);
    }
  }
  const sharesOf = (word) => [...votes.get(word).values()].map(([sum, count]) => sum / count);
  const usual = mean(sharesOf(""));
  const weighed = [...votes].flatMap(([word, { size: hosts }]) => {
    if (hosts < MIN_HOSTS || !/^\S+$/.test(word)) return [];
    const weight = logit((mean(sharesOf(word)) * hosts + usual * DOUBT) / (hosts + DOUBT)) - logit(usual);
    return { word, weight: STEP * Math.round((weight * SCALE) / STEP), use: weight ** 2 * Math.sqrt(hosts) };
  });
  const best = weighed.sort((a, b) => b.use - a.use).slice(0, size);
  return new Map(best.filter(({ weight }) => weight !== 0).map(({ word, weight }) => [word, weight]));
}

function* namedBoxes(examples) {
  for (const { host, page, shares } of examples) {
    const content = new Map(page.units.map((unit, i) => [unit, shares[i] * unit.length]));
    for (const part of page.parts.toReversed()) {
      content.set(part.parent, (content.get(part.parent) ?? 0) + (content.get(part) ?? 0));
      if (part.box.text > 0)
        yield [host, nameWords(namesOf(part.box.element)), (content.get(part) ?? 0) / part.box.text];
    }
  }
}

function* leads(examples) {
  for (const { host, page, survey, shares } of examples)
    for (const [i, unit] of page.units.entries())
      if (unit.isMarked) yield [host, textWords(textOfUnit(unit, survey.texts, LEAD_CHARS)), shares[i]];
}

export function learnVocabulary(examples) {
  const described = examples.map(({ host, survey, url, type }) => [host, pageWords(survey, url), type]);
  return {
    names: weigh(namedBoxes(examples), SIZES.names),
    texts: weigh(leads(examples), SIZES.texts),
    pages: PAGE_TYPES.map((wanted) =>
      weigh(
        described.map(([host, words, type]) => [host, words, +(type === wanted)]),
        SIZES.pages,
      ),
    ),
  };
}
