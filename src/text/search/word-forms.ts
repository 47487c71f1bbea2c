import { sharedPrefixLength } from "./format.ts";
import { isUnspaced } from "./tokens.ts";

const MIN_STEM_CHARS = 3;
/** What an ending takes from the stem's length: a fixed part, and a part for each letter. */
const KNOWN_ENDING_COST = 0.3;
const KNOWN_LETTER_COST = 0.2;
const OTHER_ENDING_COST = 0.8;
const OTHER_LETTER_COST = 0.5;
const LEAST_KINSHIP = 0.3;
/** Vowels and plain plurals are endings nearly everywhere, even on a site too small to show it. */
const USUAL_ENDING = /^(?:[aeiouyаеиоуыюяьएय\p{M}]{1,4}|e?[sn]|ed|ing)$/u;

/**
 * How likely two terms are forms of one word, from 0 to 1. No stemmer is needed, nor the language: forms share their
 * beginning, and differ by short endings or by ones that the site uses on many words.
 */
export function kinship(a: string, b: string, endings: ReadonlySet<string>): number {
  if (a === b) return 1;
  const stem = sharedPrefixLength(a, b);
  if (stem < MIN_STEM_CHARS || isUnspaced(a) || /\d/.test(a + b)) return 0;
  const cost = (word: string) => {
    const rest = word.length - stem;
    if (rest === 0) return 0;
    const ending = word.slice(stem);
    const known =
      USUAL_ENDING.test(ending) || endings.has(ending) || (stem > MIN_STEM_CHARS && endings.has(word.slice(stem - 1)));
    return known ? KNOWN_ENDING_COST + KNOWN_LETTER_COST * rest : OTHER_ENDING_COST + OTHER_LETTER_COST * rest;
  };
  const score = 1 - (cost(a) + cost(b)) / stem;
  return score < LEAST_KINSHIP ? 0 : score;
}
