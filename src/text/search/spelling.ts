import { isUnspaced } from "./tokens.ts";

const MIN_WORD_CHARS = 4;
const MAX_WORD_CHARS = 24;
/** A word this long may hold two slips. */
const LONG_WORD_CHARS = 9;

/** Numbers are never corrected, and short words have too many neighbours. */
export function isCorrectable(term: string): boolean {
  return term.length >= MIN_WORD_CHARS && term.length <= MAX_WORD_CHARS && !/\d/.test(term) && !isUnspaced(term);
}

/** Whether `slips` added, dropped, changed or swapped letters turn one word into the other. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return true;
  const skipping = (inA: number, inB: number) => isWithin(slips - 1, a.slice(same + inA), b.slice(same + inB));
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return slips > 0 && (skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (swapped && skipping(2, 2)));
}

/** The nearest of the known words; among equally near ones, the most used. */
export function correct(word: string, known: { term: string; count: number }[]): string | undefined {
  for (let slips = 1; slips <= (word.length < LONG_WORD_CHARS ? 1 : 2); slips++) {
    const near = known.filter(({ term }) => isCorrectable(term) && isWithin(slips, word, term));
    if (near.length > 0) return near.reduce((a, b) => (b.count > a.count ? b : a)).term;
  }
  return undefined;
}
