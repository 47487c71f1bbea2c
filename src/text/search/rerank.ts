import { fold } from "./fold.ts";
import type { StoredPassage } from "./format.ts";
import { nameIn } from "./heading.ts";
import { densest, type Match, type Matches } from "./matches.ts";

/** About a sentence. */
const NEAR_WORDS = 20;
const NEARNESS_BONUS = 0.8;
const PHRASE_BONUS = 0.6;
const HEADING_BONUS = 0.8;
const NAME_BONUS = 1;
/** The title, the heading and the first sentence say what a section is about. In characters, as not all scripts have words. */
const OPENING_CHARS = 110;
const OPENING_BONUS = 1;
const RELEASE_NOTES = /[/_.=-](?:change-?logs?|release[-_]?notes?|what-?s[-_]?new|new[-_]features)(?:$|[/_.-])/i;
const ASKS_FOR_NEWS = /\d|\b(?:what.{1,3} new|new (?:in|features?)|change(?:s|d|logs?)|added|removed|release|since)\b/i;
const RELEASE_NOTES_FACTOR = 0.7;
const TABLE_FACTOR = 0.85;

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);

/** What a passage's score is multiplied by, for what only its text shows: nearness, word order, a fitting heading. */
export function closeness(
  passage: StoredPassage,
  query: string,
  inText: Matches,
  match: (text: string) => Matches,
): number {
  const inHeading = match(nameIn(passage.section ?? passage.title));
  const headingWorth = worthOf(inHeading.found);
  const opening = inText.found.filter(({ offset }) => offset < OPENING_CHARS);
  return (
    1 +
    NEARNESS_BONUS * Math.max(headingWorth, densest(inText.found, NEAR_WORDS, "position").worth) +
    PHRASE_BONUS * Math.max(phraseWorth(inText), phraseWorth(inHeading)) +
    HEADING_BONUS * headingWorth * coveredShare(inHeading) +
    OPENING_BONUS * worthOf([...match(passage.title).found, ...inHeading.found, ...opening]) +
    NAME_BONUS * nameFit(passage, query)
  );
}

/** How much of the query a passage and its headings hold, from 0 to 1. */
export function coverageOf({ title, section = "" }: StoredPassage, inText: Matches, match: (text: string) => Matches) {
  return worthOf([...match(`${title} ${section}`).found, ...inText.found]);
}

/** The share of these tokens that a passage holds letter for letter, be it inside a longer name or word. */
export function literalShare({ anchor, section, title, text }: StoredPassage, tokens: string[]): number {
  const all = tokens.length > 0 ? fold([anchor, section ?? title, text].join(" ")) : "";
  return tokens.filter((token) => all.includes(token)).length / (tokens.length || 1);
}

/** Release notes and tables speak of many things, and so gather a query's words by chance. */
export function kindFactor({ path, isTable }: StoredPassage, query: string): number {
  if (RELEASE_NOTES.test(path) && !ASKS_FOR_NEWS.test(query)) return RELEASE_NOTES_FACTOR;
  return isTable ? TABLE_FACTOR : 1;
}

/** Each term counts once. */
function worthOf(found: Match[]): number {
  const worths = new Map<number, number>();
  for (const { term, worth } of found) worths.set(term, Math.max(worth, worths.get(term) ?? 0));
  return sum(worths.values());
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

/** 1 where the query is the name of this entry, as `os.makedirs` is, or its dotted end; half where it is a word of that name. */
function nameFit({ anchor = "", section, title }: StoredPassage, query: string): number {
  const asked = fold(query).trim().replace(/\(\)$/, "");
  const names = [anchor, nameIn(section ?? title)].map((name) => fold(name).trim());
  if (names.some((name) => name === asked || (asked.includes(".") && name.endsWith(`.${asked}`)))) return 1;
  return names.some((name) => name.endsWith(`.${asked}`) || name.split(" ").includes(asked.replaceAll(" ", "")))
    ? 0.5
    : 0;
}
