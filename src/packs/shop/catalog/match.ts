// Which products a query means. A sort by price puts any stray match first, so this is stricter than ranking pages.
import { headingShareOf } from "../../../text/search/format.ts";
import { lookUp, type QueryTerm } from "../../../text/search/lookup.ts";
import type { IndexReader } from "../../../text/search/reader.ts";
import { rarity } from "../../../text/search/score.ts";
import { termsOf, tokensOf } from "../../../text/search/tokens.ts";

const MAX_TERMS = 16;
/** Forms of a word count, but not the looser synonyms: a shirt is no coat. */
const LEAST_KINSHIP = 0.6;
const MAX_FORMS = 4;
/** What a word in the name counts for, beside one in the description. */
const NAME_WEIGHT = 4;
/** Sums of weights differ by rounding. */
const EPSILON = 1e-4;
const [IN_TEXT, IN_NAME] = [1, 2];

export interface Matches {
  /** By product: 0 for no match. */
  scores: Float32Array;
  /** The query's words that the best match does not have. */
  lacking: string[];
  /** The best match has one of the words in its name. */
  isNamed: boolean;
}

/** By product, where it has the term. */
async function placesOf(index: IndexReader, { forms }: QueryTerm, count: number) {
  const places = new Uint8Array(count);
  const shares = new Float32Array(count);
  const close = forms.filter(({ kinship }) => kinship >= LEAST_KINSHIP).slice(0, MAX_FORMS);
  for (const { entry, kinship } of close) {
    const postings = await index.postings(entry);
    const worth = kinship * rarity(entry.count, index.passageCount);
    for (let n = 0, passage = 0; n < entry.count; n++) {
      passage += postings.next();
      const [product, inName] = [index.pageOf[passage] ?? 0, headingShareOf(postings.next())];
      places[product] = Math.max(places[product] ?? 0, inName ? IN_NAME : IN_TEXT);
      shares[product] = Math.max(shares[product] ?? 0, worth * (inName ? NAME_WEIGHT + inName : 1));
    }
  }
  return { places, shares };
}

/** The products that have most of the words. Where some have one in their name, those that only mention them go. */
export async function matchProducts(index: IndexReader, query: string, count: number): Promise<Matches> {
  // A word that most products have still tells them from the rest.
  const asked = await lookUp({ ...index, stopTerms: new Set() }, query);
  const subject = asked.filter(({ isSubject }) => isSubject);
  const terms = (subject.length > 0 ? subject : asked).slice(0, MAX_TERMS);
  const found = await Promise.all(terms.map((term) => placesOf(index, term, count)));
  const [scores, coverage, isNamed] = [new Float32Array(count), new Float32Array(count), new Uint8Array(count)];
  for (const [i, { places, shares }] of found.entries()) {
    const weight = terms[i]?.weight ?? 0;
    for (let product = 0; product < count; product++) {
      if (!places[product]) continue;
      coverage[product] = (coverage[product] ?? 0) + weight;
      scores[product] = (scores[product] ?? 0) + weight * (shares[product] ?? 0);
      if (places[product] === IN_NAME) isNamed[product] = 1;
    }
  }
  const most = coverage.reduce((max, value) => Math.max(max, value), 0) - EPSILON;
  const needsName = coverage.some((value, product) => value > most && isNamed[product]);
  let best = 0;
  for (let product = 0; product < count; product++) {
    if ((coverage[product] ?? 0) <= most || (needsName && !isNamed[product])) scores[product] = 0;
    if ((scores[product] ?? 0) > (scores[best] ?? 0)) best = product;
  }
  const unmet = terms.filter((_, i) => !found[i]?.places[best]).map(({ text }) => text);
  const lacks = (word: string) => termsOf(word).every(({ text }) => unmet.includes(text));
  return { scores, lacking: tokensOf(query).filter(lacks), isNamed: needsName };
}
