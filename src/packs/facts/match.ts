import { fold } from "../../text/search/fold.ts";
import { weightedTerms } from "../../text/search/terms.ts";
import { isUnspaced, tokensOf } from "../../text/search/tokens.ts";
import { contentWordsFor } from "./function-words.ts";
import { topicsOf } from "./topics.ts";

// These were chosen on the tuning questions of bench/faq-questions.json and on test/facts/small-faqs.js.
/** Below this, nothing fits. A score is the share of the query that an entry accounts for. */
const MIN_SCORE = 0.22;
/** An entry that scores less than this share of the best one would only cost the agent tokens. */
const MIN_SHARE_OF_BEST = 0.5;
/** How much it counts that the query also accounts for the entry's title. */
const TITLE_WEIGHT = 0.2;
/** A word of the body counts n / (n + SATURATION) of a word of the title, for n uses in a body of typical size. */
const SATURATION = 0.75;
const TYPICAL_BODY_TERMS = 300;
/** Keeps one use more or less from deciding how rare a word is in a FAQ of five entries. */
const RARITY_SMOOTHING = 2;
/** Half of the character pairs in unspaced text straddle two words, so an unknown pair says little. */
const UNKNOWN_PAIR_WEIGHT = 0.3;

type Terms = Map<string, number>;

export interface Candidate {
  title: string;
  body: string;
}

/** Gives the positions of the candidates that fit a query, best first. */
export type Matcher = (query: string) => number[];

function increment(counts: Terms, terms: Iterable<string>): void {
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
}

/**
 * Unlike search, this must know when nothing fits. So a score is a share of the query, in which words that no
 * candidate uses weigh the most: they are the sign that the query is about something else.
 */
export function createMatcher(candidates: Candidate[]): Matcher {
  const contentWords = contentWordsFor(candidates.map(({ title, body }) => `${title} ${body.slice(0, 300)}`));
  const termsOf = (text: string): Terms => {
    const terms = weightedTerms(contentWords(text).join(" "));
    for (const topic of topicsOf(text)) terms.set(topic, 1.5);
    // "Who are you?" is all function words, and can only be matched whole.
    return terms.size > 0 ? terms : new Map([[tokensOf(fold(text)).join(" "), 1]]);
  };

  const termsByWord = new Map<string, string[]>();
  const users: Terms = new Map();
  const entries = candidates.map(({ title, body }) => {
    const entry = { title: termsOf(title), uses: new Map<string, number>() };
    for (const word of contentWords(body)) {
      if (!termsByWord.has(word)) termsByWord.set(word, [...weightedTerms(word).keys()]);
      increment(entry.uses, termsByWord.get(word) ?? []);
    }
    increment(entry.uses, topicsOf(body));
    increment(users, new Set([...entry.title.keys(), ...entry.uses.keys()]));
    return entry;
  });
  termsByWord.clear();

  const byRarity = (terms: Terms) => {
    const weights = [...terms].map(([term, weight]) => {
      const count = users.get(term) ?? 0;
      const rarity = Math.log(1 + (entries.length + RARITY_SMOOTHING) / (count + RARITY_SMOOTHING));
      const isUnknownPair = count === 0 && term.length > 1 && isUnspaced(term);
      return { term, weight: weight * rarity * (isUnknownPair ? UNKNOWN_PAIR_WEIGHT : 1) };
    });
    const total = weights.reduce((sum, { weight }) => sum + weight, 0);
    return (met: (term: string) => number) =>
      weights.reduce((sum, { term, weight }) => sum + weight * met(term), 0) / total;
  };
  const scored = entries.map((entry) => ({
    ...entry,
    shareOfTitle: byRarity(entry.title),
    saturation: (SATURATION * (1 + entry.uses.size / TYPICAL_BODY_TERMS)) / 2,
  }));

  return (query) => {
    const asked = termsOf(query);
    const shareOfQuery = byRarity(asked);
    const familiarity = Math.sqrt(shareOfQuery((term) => Number(users.has(term))));
    const ranked = scored
      .map(({ title, uses, shareOfTitle, saturation }, index) => {
        const inBody = (count = 0) => count / (count + saturation);
        const covered = shareOfQuery((term) => (title.has(term) ? 1 : inBody(uses.get(term))));
        const echoed = covered && shareOfTitle((term) => Number(asked.has(term)));
        return { index, score: familiarity * ((1 - TITLE_WEIGHT) * covered + TITLE_WEIGHT * echoed) };
      })
      .sort((a, b) => b.score - a.score);
    const best = ranked[0]?.score ?? 0;
    if (best < MIN_SCORE) return [];
    return ranked.filter(({ score }) => score >= best * MIN_SHARE_OF_BEST).map(({ index }) => index);
  };
}
