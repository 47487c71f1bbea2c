import { fold } from "./fold.ts";
import { isMirrored, mirror, unmirror } from "./format.ts";
import { functionWordsOf } from "./function-words.ts";
import { ASKING_WORDS, type AskedTerm, termsOfQuery } from "./question.ts";
import type { Entry, IndexReader } from "./reader.ts";
import { correct, isCorrectable } from "./spelling.ts";
import { synonymsIn } from "./synonyms.ts";
import { isUnspaced, type Term, tokensOf } from "./tokens.ts";
import { kinship } from "./word-forms.ts";

/** Shards that one query may read. Terms that would need more are left out, the last first. */
const MAX_SHARDS = 18;
const MAX_FORMS = 24;
/** A word with a form this close on the site is not misspelt. */
const SURE_KINSHIP = 0.7;
const CORRECTED_WEIGHT = 0.8;
const JOINED_WEIGHT = 0.6;
const SYNONYM_KINSHIP = 0.5;
/** For each word, and the shards that the synonyms of a whole query may add. */
const MAX_SYNONYMS = 2;
const MAX_SYNONYM_SHARDS = 5;

export interface Form {
  entry: Entry;
  /** 1 for the word as it was asked. */
  kinship: number;
}

/** One term of the query, with the forms that the site has of it. */
export interface QueryTerm extends AskedTerm {
  forms: Form[];
}

export async function lookUp(index: IndexReader, query: string): Promise<QueryTerm[]> {
  const terms = termsOfQuery(query).map((term): QueryTerm => ({ ...term, forms: [] }));
  const words = tokensOf(query).map(fold);
  const synonyms = synonymsIn(words);
  const shards = new Set<number>();
  const neighboursOf = async (term: string) => {
    const shard = index.shardOf(term);
    if (shards.size < MAX_SHARDS) shards.add(shard);
    return shards.has(shard) ? index.shard(shard) : [];
  };
  const formsOf = async (term: string) =>
    (await neighboursOf(term))
      .map((entry) => ({ entry, kinship: kinship(term, entry.term, index.endings) }))
      .filter((form) => form.kinship > 0)
      .sort((a, b) => b.kinship - a.kinship)
      .slice(0, MAX_FORMS);
  const findForms = (wanted: QueryTerm[]) =>
    Promise.all(
      wanted.map(async (term) => {
        term.forms = await formsOf(term.text);
      }),
    );

  const isTelling = ({ text }: Term) => !index.stopTerms.has(text) && !ASKING_WORDS.has(text);
  const telling = terms.filter(isTelling).sort((a, b) => b.weight - a.weight);
  await findForms(telling);
  // One after another, so that which of them gets the last shard never depends on timing.
  for (const term of telling) {
    const isKnown = synonyms.has(term.text) || (term.forms[0]?.kinship ?? 0) >= SURE_KINSHIP;
    if (term.weight < 1 || !isCorrectable(term.text) || isKnown) continue;
    const [sameStart, sameEnd] = await Promise.all([neighboursOf(term.text), neighboursOf(mirror(term.text))]);
    const known = [...sameStart, ...sameEnd].map(({ term, count }) => ({
      term: isMirrored(term) ? unmirror(term) : term,
      count,
    }));
    const corrected = correct(term.text, known);
    if (!corrected) continue;
    term.forms = await formsOf(corrected);
    term.weight *= CORRECTED_WEIGHT;
  }
  if (telling.filter(({ forms }) => forms.length > 0).length < 2) {
    await findForms(terms.filter((term) => !isTelling(term) && (telling.length === 0 || terms.length <= 3)));
  }

  // Two words that the site writes as one: "log in", "HTTP/2". It would lie in the shard of the first.
  const functionWords = functionWordsOf(query);
  for (const [i, first] of words.slice(0, -1).entries()) {
    // "How do I get all of them?" does not ask for `get_all`.
    if (functionWords?.has(first)) continue;
    const text = first + words[i + 1];
    if (isUnspaced(text) || !shards.has(index.shardOf(text)) || terms.some((term) => term.text === text)) continue;
    const forms = (await formsOf(text)).filter((form) => form.kinship === 1);
    if (forms.length > 0) terms.push({ text, weight: JOINED_WEIGHT, isSubject: true, forms });
  }

  // The rarer a word is here, the likelier that the site has another for it. One word alone is meant as it stands.
  const replaceable = telling
    .filter(({ weight, forms }) => weight === 1 && (words.length > 1 || forms.length === 0))
    .sort((a, b) => (a.forms[0]?.entry.count ?? 0) - (b.forms[0]?.entry.count ?? 0));
  const shardLimit = shards.size + MAX_SYNONYM_SHARDS;
  for (let place = 0; place < MAX_SYNONYMS; place++) {
    for (const { text, forms } of replaceable) {
      const other = synonyms.get(text)?.[place];
      if (!other || (shards.size >= shardLimit && !shards.has(index.shardOf(other)))) continue;
      for (const { entry, kinship } of await formsOf(other)) {
        if (kinship >= SURE_KINSHIP) forms.push({ entry, kinship: kinship * SYNONYM_KINSHIP });
      }
    }
  }

  // Where the site has none of the subject, "what is the" would still find something.
  const subject = terms.filter(({ isSubject }) => isSubject);
  return subject.length > 0 && subject.every((term) => isTelling(term) && term.forms.length === 0) ? [] : terms;
}
