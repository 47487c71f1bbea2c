import { sharedPrefixLength } from "./format.ts";
import { isUnspaced } from "./tokens.ts";

const MAX_ENDINGS = 300;
const MAX_ENDING_CHARS = 6;
const MIN_STEM_CHARS = 4;
const MIN_STEMS = 4;

/**
 * Finds the inflections of a site's languages without knowing them: an ending is what is left where two words part
 * after a long common beginning, and the real ones do so after many different stems.
 */
export function learnEndings(sortedTerms: string[]): string[] {
  const words = sortedTerms.filter((term) => !isUnspaced(term) && !/\d/.test(term));
  const stemCounts = new Map<string, number>();
  for (const [i, word] of words.entries()) {
    const partings = new Set<number>();
    for (const other of words.slice(Math.max(0, i - 4), i + 5)) {
      const stem = sharedPrefixLength(word, other);
      if (stem >= MIN_STEM_CHARS && Math.max(word.length, other.length) - stem <= MAX_ENDING_CHARS) partings.add(stem);
    }
    for (const stem of partings) {
      const ending = word.slice(stem);
      if (ending) stemCounts.set(ending, (stemCounts.get(ending) ?? 0) + 1);
    }
  }
  return [...stemCounts]
    .filter(([, stems]) => stems >= MIN_STEMS)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_ENDINGS)
    .map(([ending]) => ending);
}
