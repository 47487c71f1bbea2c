import { isUnspaced, termsOf, tokensOf } from "./tokens.ts";

/** The forms of a word share its beginning, in most languages. Each length that matches adds to the evidence. */
const BEGINNINGS = [3, 4, 5, 6];
const WHOLE_WORD_SHARE = 0.3;

/**
 * Terms for comparing short texts in memory, in any language. A word's terms weigh 1 together: two texts share all of
 * that for the same word, and part of it for two forms of one word. Repeating a word adds nothing.
 */
export function weightedTerms(text: string): Map<string, number> {
  const weights = new Map<string, number>();
  const add = (term: string, weight: number) => weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  for (const token of tokensOf(text)) {
    for (const { text: term, weight } of termsOf(token)) {
      const lengths = isUnspaced(term) || /\d/.test(term) ? [] : BEGINNINGS.filter((length) => length <= term.length);
      add(term, lengths.length > 0 ? weight * WHOLE_WORD_SHARE : weight);
      for (const length of lengths)
        add(`${term.slice(0, length)}*`, (weight * (1 - WHOLE_WORD_SHARE)) / lengths.length);
    }
  }
  return weights;
}
