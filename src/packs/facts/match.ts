import { fold } from "../../text/search/fold.ts";
import { contentWordsFor } from "../../text/search/function-words.ts";
import { synonymsIn } from "../../text/search/synonyms.ts";
import { isUnspaced, type Term, termsOf, tokensOf } from "../../text/search/tokens.ts";
import { isLightWord } from "./light-words.ts";
import { likeness, SAME_WORD } from "./likeness.ts";
import { tellingWordsIn } from "./telling-words.ts";
import { measureAskedBy, topicsOf, withoutAsking } from "./topics.ts";

// These were chosen on the tuning questions of bench/faq-questions.json, on test/facts/small-faqs.js and on
// every second one of the benchmark's unrelated questions.
/** Below this, nothing fits. A score is about the share of the query that an entry accounts for. */
const MIN_SCORE = 0.21;
/** An entry that scores less than this share of the best one would only cost the agent tokens. */
const MIN_SHARE_OF_BEST = 0.4;
/** How much of a query's word one use in a title accounts for. */
const IN_TITLE = 0.85;
/** In a body it is n / (n + SATURATION) for n uses, less in a body longer than most (as in BM25). */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.9;
/** A word among a body's first ones counts one use more. */
const OPENING_WORDS = 20;
/** For two words of the query that also stand together in the entry. */
const PHRASE_BONUS = 0.5;
/** How much it counts that the query accounts for the entry's title too, less for a title of a word or two. */
const ECHO_WEIGHT = 0.2;
const ECHO_SMOOTHING = 4;
/** Keeps one use more or less from deciding how rare a word is in a FAQ of five entries. */
const RARITY_SMOOTHING = 2;
/** Half of the character pairs in unspaced text straddle two words, so an unknown pair says little. */
const UNKNOWN_PAIR_WEIGHT = 0.3;
const TOPIC_WEIGHT = 1.5;
/** In titles only: a long answer has a synonym for nearly any word. */
const SYNONYM_LIKENESS = 0.6;
/** One Chinese, Japanese or Korean word finds the few entries that have it: in a title or, in a small FAQ, an answer. */
const MAX_TOLD = 3;
const SMALL_FAQ = 20;
/** Each is compared with every word that the candidates use. */
const MAX_QUERY_TERMS = 64;

export interface Candidate {
  title: string;
  body: string;
}

/** Gives the indexes of the candidates that fit a query, best first. */
export type Matcher = (query: string) => number[];

/** How one candidate uses a word. */
interface Use {
  inTitle: boolean;
  positions: number[];
}

/** How one candidate uses all the forms of a query's word, each counted by its likeness. */
interface Hit {
  inTitle: number;
  inBody: number;
  closest: number;
  positions: number[];
}

/** Pairs of unspaced characters are left out, since half of them are no word. */
const isSubject = (term: string) => !isLightWord(term) && !measureAskedBy(term) && !isUnspaced(term);

function standTogether(a: Hit, b: Hit): boolean {
  if (a.inTitle && b.inTitle) return true;
  const taken = new Set(a.positions);
  return b.positions.some((position) => [-2, -1, 1, 2].some((step) => taken.has(position + step)));
}

/**
 * Unlike search, this must know when nothing fits. So a score is a share of the query, in which words that no
 * candidate uses weigh the most: they are the sign that the query is about something else.
 */
export function createMatcher(candidates: Candidate[]): Matcher {
  const contentWords = contentWordsFor(candidates.map(({ title, body }) => `${title} ${body.slice(0, 300)}`));
  const termsIn = (text: string): Term[] => {
    const topics = topicsOf(text).map((topic) => ({ text: topic, weight: TOPIC_WEIGHT }));
    const terms = [...contentWords(withoutAsking(text)).flatMap(termsOf), ...topics];
    // "Who are you?" is all function words, and can only be matched whole.
    return terms.length > 0 ? terms : [{ text: `@${tokensOf(fold(text)).join(" ")}?`, weight: 1 }];
  };
  const distinctTerms = (text: string) => new Map(termsIn(text).map((term) => [term.text, term.weight]));

  const uses = new Map<string, Map<number, Use>>();
  const entries = candidates.map(({ title, body }, index) => {
    const useOf = (term: string): Use => {
      const users = uses.get(term) ?? new Map<number, Use>();
      const use = users.get(index) ?? { inTitle: false, positions: [] };
      uses.set(term, users.set(index, use));
      return use;
    };
    const titleTerms = distinctTerms(title);
    for (const term of titleTerms.keys()) useOf(term).inTitle = true;
    const bodyTerms = body ? termsIn(body) : [];
    for (const [position, term] of bodyTerms.entries()) useOf(term.text).positions.push(position);
    return { titleTerms, body, length: bodyTerms.length };
  });
  const meanLength = entries.reduce((sum, { length }) => sum + length, 0) / entries.length || 1;
  const rarity = (users: number) => Math.log(1 + (entries.length + RARITY_SMOOTHING) / (users + RARITY_SMOOTHING));
  const hasForms = (term: string) => !isUnspaced(term) && !term.startsWith("@");
  const words = [...uses.keys()].filter(hasForms);

  const telling = candidates.map(
    ({ title, body }) =>
      new Set([
        ...tellingWordsIn(contentWords(candidates.length > SMALL_FAQ ? title : `${title} ${body.slice(0, 300)}`)),
        ...topicsOf(title),
      ]),
  );
  function toldBy(word: string): number[] {
    const users = telling.flatMap((own, index) => (own.has(word) ? index : []));
    return users.length <= MAX_TOLD ? users : [];
  }

  /** Also notes in `echoes` each known word that the term stands for. */
  function hitsOf(term: string, synonyms: string[], echoes: Map<string, number>) {
    const hits = new Map<number, Hit>();
    let known = 0;
    for (const word of hasForms(term) ? words : [term]) {
      const asForm = likeness(term, word);
      const alike = asForm || (synonyms.some((other) => likeness(other, word) >= SAME_WORD) ? SYNONYM_LIKENESS : 0);
      if (alike === 0) continue;
      echoes.set(word, Math.max(alike, echoes.get(word) ?? 0));
      for (const [index, { inTitle, positions }] of uses.get(word) ?? []) {
        known = Math.max(known, inTitle ? alike : asForm);
        const hit = hits.get(index) ?? { inTitle: 0, inBody: 0, closest: 0, positions: [] };
        hits.set(index, {
          inTitle: Math.max(hit.inTitle, inTitle ? alike : 0),
          inBody: hit.inBody + asForm * (positions.length + Number(positions.some((at) => at < OPENING_WORDS))),
          closest: Math.max(hit.closest, alike),
          positions: hit.positions.concat(positions),
        });
      }
    }
    return { hits, known };
  }

  return (query) => {
    const echoes = new Map<string, number>();
    const synonyms = synonymsIn(tokensOf(query).map(fold));
    const asked = [...distinctTerms(query)].slice(0, MAX_QUERY_TERMS).map(([term, weight]) => {
      const { hits, known } = hitsOf(term, synonyms.get(term) ?? [], echoes);
      const users = [...hits.values()].reduce((sum, { closest }) => sum + closest, 0);
      const isUnknownPair = users === 0 && term.length > 1 && isUnspaced(term);
      const worth = weight * rarity(users) * (isUnknownPair ? UNKNOWN_PAIR_WEIGHT : 1);
      return { hits, known, weight: worth, isLight: isLightWord(term), measure: measureAskedBy(term) };
    });
    const queryWeight = asked.reduce((sum, { weight }) => sum + weight, 0);
    const familiarity = Math.sqrt(asked.reduce((sum, { weight, known }) => sum + weight * known, 0) / queryWeight);

    const hasSubject = [...distinctTerms(query).keys()].some(isSubject);

    const ranked = entries.flatMap(({ titleTerms, body, length }, index) => {
      const isAllLight = asked.every(({ isLight }) => isLight) && [...titleTerms.keys()].every(isLightWord);
      const sharesSubject = asked.some(({ hits, isLight, measure }) => {
        const hit = hits.get(index);
        return hit && (!isLight || isAllLight) && (!measure || hit.inTitle || measure.test(body));
      });
      if (!sharesSubject) return [];
      // "How long is the Nile?" and "How long does delivery take?" ask for one measure of two things.
      const sharesMeasureAlone = asked.every(({ hits, measure }) => measure || !hits.has(index));
      if (sharesMeasureAlone && hasSubject && [...titleTerms.keys()].some(isSubject)) return [];
      const saturation = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / meanLength);
      let covered = 0;
      for (const [i, { hits, weight }] of asked.entries()) {
        const [hit, before] = [hits.get(index), asked[i - 1]];
        if (!hit) continue;
        covered += weight * (1 - ((1 - IN_TITLE * hit.inTitle) * saturation) / (hit.inBody + saturation));
        const hitBefore = before?.hits.get(index);
        if (before && hitBefore && standTogether(hitBefore, hit))
          covered += PHRASE_BONUS * Math.min(weight, before.weight);
      }
      if (covered === 0) return [];
      let [echoed, titleWeight] = [0, ECHO_SMOOTHING];
      for (const [term, weight] of titleTerms) {
        const share = weight * rarity(uses.get(term)?.size ?? 0);
        titleWeight += share;
        echoed += share * (echoes.get(term) ?? 0);
      }
      return { index, score: ((1 - ECHO_WEIGHT) * covered) / queryWeight + (ECHO_WEIGHT * echoed) / titleWeight };
    });
    const best = ranked.sort((a, b) => b.score - a.score)[0]?.score ?? 0;
    if (best === 0) return [];
    if (best * familiarity < MIN_SCORE) {
      const topics = tokensOf(query).some(isUnspaced) ? topicsOf(query).filter((term) => !measureAskedBy(term)) : [];
      const sharing = [...tellingWordsIn(contentWords(query)), ...topics].flatMap(toldBy);
      return ranked.map(({ index }) => index).filter((index) => sharing.includes(index));
    }
    return ranked.filter(({ score }) => score >= best * MIN_SHARE_OF_BEST).map(({ index }) => index);
  };
}
