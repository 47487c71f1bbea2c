import { sharedPrefixLength } from "./format.ts";
import { isUnspaced } from "./tokens.ts";

const MIN_STEM_CHARS = 3;
/** What an ending takes from the stem's length: a fixed part, and a part for each letter. */
const KNOWN_ENDING_COST = 0.5;
const KNOWN_LETTER_COST = 0.25;
const OTHER_ENDING_COST = 1;
const OTHER_LETTER_COST = 0.6;
const LEAST_KINSHIP = 0.3;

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
    const known = endings.has(word.slice(stem)) || (stem > MIN_STEM_CHARS && endings.has(word.slice(stem - 1)));
    return known ? KNOWN_ENDING_COST + KNOWN_LETTER_COST * rest : OTHER_ENDING_COST + OTHER_LETTER_COST * rest;
  };
  const score = 1 - (cost(a) + cost(b)) / stem;
  return score < LEAST_KINSHIP ? 0 : score;
}
