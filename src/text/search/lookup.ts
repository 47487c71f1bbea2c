import { fold } from "./fold.ts";
import { isMirrored, mirror, unmirror } from "./format.ts";
import type { Entry, IndexReader } from "./reader.ts";
import { correct, isCorrectable } from "./spelling.ts";
import { isUnspaced, type Term, termsOf, tokensOf } from "./tokens.ts";
import { kinship } from "./word-forms.ts";

/** Shards that one query may read. Terms that would need more are left out, the last first. */
const MAX_SHARDS = 18;
const MAX_TERMS = 128;
const MAX_FORMS = 24;
/** A word with a form this close on the site is not misspelt. */
const SURE_KINSHIP = 0.7;
const CORRECTED_WEIGHT = 0.8;
const JOINED_WEIGHT = 0.6;
/** A site's text seldom asks, so these would pass for rare, telling words. */
const ASKING_WORDS = new Set(
  fold(
    "how what why when where which who whom whose do does did can could should would i my me we you your there " +
      "wie was warum wann wo wer welche welcher welches ich kann quoi pourquoi quel quelle quels quelles je " +
      "qué cómo cuál cuándo dónde quién puedo cosa quale quali quando dove chi posso qual onde quem hoe wat waarom " +
      "как что почему когда где кто какой какие nasıl neden nedir nerede hangi كيف ماذا لماذا متى أين هل " +
      "क्या कैसे क्यों कब कहाँ कौन 什么 什麼 怎么 怎麼 如何 哪 谁 誰 吗 嗎 何",
  ).split(" "),
);
const ASKING_WEIGHT = 0.3;

export interface Form {
  entry: Entry;
  /** 1 for the word as it was asked. */
  kinship: number;
}

/** One term of the query, with the forms that the site has of it. */
export interface QueryTerm extends Term {
  forms: Form[];
}

export async function lookUp(index: IndexReader, query: string): Promise<QueryTerm[]> {
  const terms = parseQuery(query);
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
    if (term.weight < 1 || !isCorrectable(term.text) || (term.forms[0]?.kinship ?? 0) >= SURE_KINSHIP) continue;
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
  const words = tokensOf(query).map(fold);
  for (const [i, word] of words.slice(1).entries()) {
    const text = words[i] + word;
    if (isUnspaced(text) || !shards.has(index.shardOf(text)) || terms.some((term) => term.text === text)) continue;
    const forms = (await formsOf(text)).filter((form) => form.kinship === 1);
    if (forms.length > 0) terms.push({ text, weight: JOINED_WEIGHT, forms });
  }
  return terms;
}

function parseQuery(query: string): QueryTerm[] {
  const terms = new Map<string, QueryTerm>();
  for (const token of tokensOf(query)) {
    for (const { text, weight } of termsOf(token)) {
      const scaled = ASKING_WORDS.has(text) ? weight * ASKING_WEIGHT : weight;
      if (scaled > (terms.get(text)?.weight ?? 0)) terms.set(text, { text, weight: scaled, forms: [] });
    }
  }
  return [...terms.values()].slice(0, MAX_TERMS);
}
