import type { QueryTerm } from "./lookup.ts";
import { rarity } from "./score.ts";
import { isUnspaced, locateTokens, termsOf } from "./tokens.ts";

/** A term of the query, found in a text. */
export interface Match {
  /** Its place in the query. */
  term: number;
  /** From 0 to 1: the terms of a query are worth 1 together. */
  worth: number;
  /** In characters. */
  offset: number;
  /** Counts the words, and the characters of unspaced scripts. */
  position: number;
  /** How much of the word at that position it is: `rule` is a part of `RewriteRule`. */
  share: number;
}

export interface Matches {
  found: Match[];
  /** The number of positions in the text. */
  length: number;
}

/** A word that was too common to look up still shows that a passage has the query's wording. */
const UNREAD_TERM_RARITY = 0.5;
const PART_WORTH = 0.8;

export function matcherFor(terms: QueryTerm[], passageCount: number): (text: string) => Matches {
  // Rarity has decided the shortlist already, so here it counts for less.
  const worths = terms.map(
    ({ weight, forms: [form] }) =>
      weight * Math.sqrt(form ? rarity(form.entry.count, passageCount) : UNREAD_TERM_RARITY),
  );
  const total = worths.reduce((sum, worth) => sum + worth, 0);
  const wanted = new Map<string, { term: number; worth: number }>();
  for (const [term, { text, forms }] of terms.entries()) {
    const worth = (worths[term] ?? 0) / total;
    for (const { entry, kinship } of forms) {
      if (!wanted.has(entry.term)) wanted.set(entry.term, { term, worth: worth * kinship });
    }
    wanted.set(text, { term, worth });
  }

  const analysed = new Map<string, ReturnType<typeof termsOf>>();
  return (text) => {
    const found: Match[] = [];
    let position = 0;
    for (const { 0: token, index } of locateTokens(text)) {
      const tokenTerms = analysed.get(token) ?? termsOf(token);
      analysed.set(token, tokenTerms);
      // An unspaced run gives two terms a character.
      const step = isUnspaced(token) ? 0.5 : 0;
      for (const [i, { text: term, weight }] of tokenTerms.entries()) {
        const match = wanted.get(term);
        if (!match) continue;
        const offset = index + (step && Math.floor((token.length * i) / tokenTerms.length));
        const isWhole = step > 0 || (i === 0 && weight === 1);
        const share = isWhole ? 1 : 1 / Math.max(1, tokenTerms.length - 1);
        const worth = isWhole ? match.worth : match.worth * PART_WORTH;
        found.push({ term: match.term, worth, share, offset, position: position + Math.floor(i * step) });
      }
      position += Math.ceil(tokenTerms.length * step) || 1;
    }
    return { found, length: position };
  };
}

/** The stretch of at most `span` that holds the most of the query: its worth, and its first and last match. */
export function densest(found: Match[], span: number, unit: "offset" | "position") {
  let best = { worth: 0, from: 0, to: 0 };
  for (const [i, first] of found.entries()) {
    const worths = new Map<number, number>();
    const stretch = { worth: 0, from: first[unit], to: first[unit] };
    for (let j = i, match = found[j]; match && match[unit] - first[unit] <= span; match = found[++j]) {
      const gain = match.worth - (worths.get(match.term) ?? 0);
      if (gain <= 0) continue;
      worths.set(match.term, match.worth);
      stretch.worth += gain;
      stretch.to = match[unit];
    }
    if (stretch.worth > best.worth + 1e-9) best = stretch;
  }
  return best;
}
