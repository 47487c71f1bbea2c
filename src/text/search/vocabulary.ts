import type { Lexicon } from "./lexicon.ts";
import { NumberList } from "./number-list.ts";

const COMPOUND_PART_WEIGHT = 0.5;
const MIN_PART_CHARS = 4;

/** The terms of the tokens that a site uses. A word is analysed once, however often it occurs. */
export class Vocabulary {
  readonly terms: string[] = [];
  /** A token's terms and their weights lie from its start to the next token's. */
  readonly starts: Uint32Array;
  readonly termIds: Uint32Array;
  readonly weights: Float64Array;
  /** By token: the sum of the weights of its terms as written. */
  readonly lengths: Float64Array;
  /** By token: its term, if it has just one and in full weight, as most have. Otherwise -1. */
  readonly soleTerms: Int32Array;
  readonly #termIds = new Map<string, number>();

  constructor(lexicon: Lexicon, isUsed: (token: number) => boolean) {
    const written = lexicon.entries.map((_, token) =>
      (isUsed(token) ? lexicon.termsOf(token) : []).map(({ text, weight }) => ({ id: this.#idOf(text), weight })),
    );
    // Lets `Datei` find `Konfigurationsdatei`: a word that is two of the site's words also counts as those two.
    const parts = this.terms.map((term) => this.#partsOf(term));
    const termIds = new NumberList();
    const weights: number[] = [];
    this.starts = new Uint32Array(written.length + 1);
    this.soleTerms = new Int32Array(written.length).fill(-1);
    this.lengths = Float64Array.from(written, (terms) => terms.reduce((sum, { weight }) => sum + weight, 0));
    for (const [token, terms] of written.entries()) {
      for (const { id, weight } of [...terms]) {
        for (const part of parts[id] ?? []) {
          if (!terms.some((term) => term.id === part)) terms.push({ id: part, weight: weight * COMPOUND_PART_WEIGHT });
        }
      }
      for (const { id, weight } of terms) {
        termIds.push(id);
        weights.push(weight);
      }
      if (terms.length === 1 && terms[0]?.weight === 1) this.soleTerms[token] = terms[0].id;
      this.starts[token + 1] = weights.length;
    }
    this.termIds = termIds.view();
    this.weights = Float64Array.from(weights);
  }

  /** The most even split, allowing one linking letter between the parts. */
  #partsOf(word: string): number[] | undefined {
    if (word.length < 2 * MIN_PART_CHARS || /\d/.test(word)) return undefined;
    let best: number[] | undefined;
    let shorterPart = 0;
    for (let at = MIN_PART_CHARS; at <= word.length - MIN_PART_CHARS; at++) {
      const tail = this.#termIds.get(word.slice(at));
      if (tail === undefined || Math.min(at, word.length - at) <= shorterPart) continue;
      const head =
        this.#termIds.get(word.slice(0, at)) ??
        (at > MIN_PART_CHARS ? this.#termIds.get(word.slice(0, at - 1)) : undefined);
      if (head === undefined) continue;
      best = [head, tail];
      shorterPart = Math.min(at, word.length - at);
    }
    return best;
  }

  #idOf(term: string): number {
    let id = this.#termIds.get(term);
    if (id === undefined) {
      id = this.terms.push(term) - 1;
      this.#termIds.set(term, id);
    }
    return id;
  }
}
