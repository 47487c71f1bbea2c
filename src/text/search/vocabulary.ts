import { isUnspaced, termsOf } from "./tokens.ts";

const COMPOUND_PART_WEIGHT = 0.5;
const MIN_PART_CHARS = 4;

/** The terms of one token, by number. */
export interface Expansion {
  terms: number[];
  weights: number[];
  /** The sum of the weights of the terms as written. */
  length: number;
}

/** Numbers a site's terms. A word is analysed once, however often it occurs. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly expansions: Expansion[] = [];
  readonly #termIds = new Map<string, number>();
  readonly #expansionIds = new Map<string, number>();

  /** Calls `emit` with the number of each expansion that stands for the token. */
  read(token: string, emit: (expansion: number) => void): void {
    const known = this.#expansionIds.get(token);
    if (known !== undefined) emit(known);
    else if (!isUnspaced(token)) emit(this.#expand(token, termsOf(token)));
    else {
      // A run is a whole clause, which will not come again; its terms will.
      for (const term of termsOf(token)) {
        const key = `${term.weight} ${term.text}`;
        emit(this.#expansionIds.get(key) ?? this.#expand(key, [term]));
      }
    }
  }

  /** Lets `Datei` find `Konfigurationsdatei`: a word that is two of the site's words also counts as those two. */
  splitCompounds(): void {
    const parts = this.terms.map((term) => this.#partsOf(term));
    for (const { terms, weights } of this.expansions) {
      for (const [i, term] of [...terms].entries()) {
        for (const part of parts[term] ?? []) {
          if (terms.includes(part)) continue;
          terms.push(part);
          weights.push((weights[i] ?? 0) * COMPOUND_PART_WEIGHT);
        }
      }
    }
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

  #expand(key: string, terms: { text: string; weight: number }[]): number {
    const weights = terms.map(({ weight }) => weight);
    this.#expansionIds.set(key, this.expansions.length);
    return (
      this.expansions.push({
        terms: terms.map(({ text }) => this.#idOf(text)),
        weights,
        length: weights.reduce((sum, weight) => sum + weight, 0),
      }) - 1
    );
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
