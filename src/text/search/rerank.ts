import { fold } from "./fold.ts";
import type { StoredPassage } from "./format.ts";
import { densest, type Matches } from "./matches.ts";

/** About a sentence. */
const NEAR_WORDS = 20;
const NEARNESS_BONUS = 0.6;
const PHRASE_BONUS = 0.3;
const HEADING_BONUS = 0.4;
const NAME_BONUS = 1;

/** What a passage's score is multiplied by, for what only its text shows: nearness, word order, a fitting heading. */
export function closeness(passage: StoredPassage, query: string, inText: Matches, inHeading: Matches): number {
  const headingWorth = densest(inHeading.found, Infinity, "position").worth;
  const headingCovered = new Set(inHeading.found.map(({ position }) => position)).size / (inHeading.length || 1);
  return (
    1 +
    NEARNESS_BONUS * Math.max(headingWorth, densest(inText.found, NEAR_WORDS, "position").worth) +
    PHRASE_BONUS * Math.max(phraseWorth(inText), phraseWorth(inHeading)) +
    HEADING_BONUS * headingWorth * headingCovered +
    NAME_BONUS * nameFit(passage, query)
  );
}

/** The worth of the terms that directly follow the term before them in the query. */
function phraseWorth({ found }: Matches): number {
  const worths = new Map<number, number>();
  for (const [i, match] of found.entries()) {
    const before = found[i - 1];
    if (before?.term === match.term - 1 && match.position - before.position <= 2) {
      worths.set(match.term, Math.min(before.worth, match.worth));
    }
  }
  return [...worths.values()].reduce((sum, worth) => sum + worth, 0);
}

/** 1 where the query is the name of this entry, as `os.makedirs` or `RewriteRule` is; half for `makedirs`. */
function nameFit({ anchor = "", section, title }: StoredPassage, query: string): number {
  const asked = fold(query).trim().replace(/\(\)$/, "");
  const names = [anchor, (section ?? title).replace(/\(.*/s, "")].map((name) => fold(name).trim());
  if (names.includes(asked)) return 1;
  return names.some((name) => name.endsWith(`.${asked}`)) ? 0.5 : 0;
}
