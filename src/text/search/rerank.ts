import { fold } from "./fold.ts";
import type { StoredPassage } from "./format.ts";
import { nameIn } from "./heading.ts";
import { densest, type Matches } from "./matches.ts";

/** About a sentence. */
const NEAR_WORDS = 20;
const NEARNESS_BONUS = 0.8;
const PHRASE_BONUS = 0.6;
const HEADING_BONUS = 0.4;
const NAME_BONUS = 1;

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);

/** What a passage's score is multiplied by, for what only its text shows: nearness, word order, a fitting heading. */
export function closeness(passage: StoredPassage, query: string, inText: Matches, inHeading: Matches): number {
  const headingWorth = densest(inHeading.found, Infinity, "position").worth;
  return (
    1 +
    NEARNESS_BONUS * Math.max(headingWorth, densest(inText.found, NEAR_WORDS, "position").worth) +
    PHRASE_BONUS * Math.max(phraseWorth(inText), phraseWorth(inHeading)) +
    HEADING_BONUS * headingWorth * coveredShare(inHeading) +
    NAME_BONUS * nameFit(passage, query)
  );
}

function coveredShare({ found, length }: Matches): number {
  const shares = new Map<number, number>();
  for (const { position, share } of found) shares.set(position, Math.min(1, share + (shares.get(position) ?? 0)));
  return sum(shares.values()) / (length || 1);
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
  return sum(worths.values());
}

/** 1 where the query is the name of this entry, as `os.makedirs` is; half where it is a word of that name. */
function nameFit({ anchor = "", section, title }: StoredPassage, query: string): number {
  const asked = fold(query).trim().replace(/\(\)$/, "");
  const names = [anchor, nameIn(section ?? title)].map((name) => fold(name).trim());
  if (names.includes(asked)) return 1;
  return names.some((name) => name.endsWith(`.${asked}`) || name.split(" ").includes(asked.replaceAll(" ", "")))
    ? 0.5
    : 0;
}
