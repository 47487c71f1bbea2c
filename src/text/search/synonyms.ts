import { THESAURUS } from "./thesaurus.ts";

const GROUPS = THESAURUS.split(",").map((group) => group.trim().split(/\s+/));

/** The word, and what it may be without an English ending. */
function basesOf(word: string): string[] {
  const stem = word.replace(/(?<=...)(?:ing|ed|es|er|est|ly)$/, "");
  return [word, word.replace(/s$/, ""), stem, `${stem}e`, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
}

/**
 * Other words for each of a query's folded words, the most usual first. Those of a phrase such as "turn off" go to
 * its first word.
 */
export function synonymsIn(words: string[]): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const [i, word] of words.entries()) {
    const bases = basesOf(word);
    const rests = [words.slice(i + 1, i + 3).join("_"), words[i + 1]];
    const phrases = bases.flatMap((base) => rests.map((rest) => `${base}_${rest}`));
    const groupsWith = (forms: string[]) => GROUPS.filter((group) => group.some((other) => forms.includes(other)));
    const ofPhrase = groupsWith(phrases);
    const others = (ofPhrase.length > 0 ? ofPhrase : groupsWith(bases))
      .flatMap((group) => group.map((other, place) => ({ other, place })))
      .filter(({ other }) => !other.includes("_") && !bases.includes(other) && !words.includes(other))
      .sort((a, b) => a.place - b.place);
    if (others.length > 0) found.set(word, [...new Set(others.map(({ other }) => other))]);
  }
  return found;
}
