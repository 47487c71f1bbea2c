import { ByteLists } from "./byte-lists.ts";
import { packPosting } from "./format.ts";
import type { PageTokens } from "./page-tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** BM25's b: how far a long passage's counts are scaled down. */
const LENGTH_EFFECT = 0.6;
/** What one occurrence counts for, beside one in the text. */
const HEADING_WEIGHT = 1.5;
const TRAIL_WEIGHT = 0.6;
const LEAD_WEIGHT = 1.5;
/** The later parts of a long section have less claim to its heading. */
const CONTINUED_HEADING = 0.5;
/** A term's sums for one passage lie side by side, to share a cache line. */
const [IN_TEXT, IN_HEADING, IN_TRAIL, SUMS] = [0, 1, 2, 4];

export interface PostingList {
  term: string;
  count: number;
  /** For each passage, as varints: its distance from the one before, and the packed posting. */
  bytes(): Uint8Array;
}

/** Turns a site's passages inside out: from each term to the passages that hold it. */
export class Inverter {
  readonly #vocabulary: Vocabulary;
  readonly #meanLength: number;
  readonly #lists: ByteLists;
  readonly #sums: Float32Array;
  readonly #counts: Uint32Array;
  readonly #lastPassages: Uint32Array;
  readonly #seen: Uint32Array;
  #seenCount = 0;
  #passage = 0;

  constructor(vocabulary: Vocabulary, meanLength: number) {
    const { length } = vocabulary.terms;
    this.#vocabulary = vocabulary;
    this.#meanLength = meanLength || 1;
    this.#lists = new ByteLists(length);
    this.#sums = new Float32Array(length * SUMS);
    this.#counts = new Uint32Array(length);
    this.#lastPassages = new Uint32Array(length);
    this.#seen = new Uint32Array(length);
  }

  add({ shapes, tokens }: PageTokens): void {
    let start = 0;
    for (const { lead, text, heading, trail, length, opensSection } of shapes) {
      const scale = 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / this.#meanLength);
      this.#count(tokens, start, lead, IN_TEXT, scale * LEAD_WEIGHT);
      this.#count(tokens, lead, text, IN_TEXT, scale);
      this.#count(tokens, text, heading, IN_HEADING, 1);
      this.#count(tokens, heading, trail, IN_TRAIL, 1);
      const words = tokens
        .subarray(text, heading)
        .reduce((sum, token) => sum + (this.#vocabulary.lengths[token] ?? 0), 0);
      this.#post((opensSection ? 1 : CONTINUED_HEADING) / Math.sqrt(Math.max(1, words)));
      start = trail;
    }
  }

  /** Sorted by term. */
  finish(): PostingList[] {
    return this.#vocabulary.terms
      .map((term, id) => ({ term, count: this.#counts[id] ?? 0, bytes: () => this.#lists.bytesOf(id) }))
      .sort((a, b) => (a.term < b.term ? -1 : 1));
  }

  #count(tokens: Uint32Array, from: number, to: number, field: number, scale: number): void {
    const { starts, termIds, weights } = this.#vocabulary;
    const sums = this.#sums;
    for (let at = from; at < to; at++) {
      const token = tokens[at] ?? 0;
      for (let i = starts[token] ?? 0, end = starts[token + 1] ?? 0; i < end; i++) {
        const term = termIds[i] ?? 0;
        const place = term * SUMS;
        if (!sums[place + IN_TEXT] && !sums[place + IN_HEADING] && !sums[place + IN_TRAIL])
          this.#seen[this.#seenCount++] = term;
        sums[place + field] = (sums[place + field] ?? 0) + (weights[i] ?? 0) * scale;
      }
    }
  }

  #post(headingScale: number): void {
    const [sums, lists, passage] = [this.#sums, this.#lists, this.#passage++];
    for (let i = 0; i < this.#seenCount; i++) {
      const term = this.#seen[i] ?? 0;
      const place = term * SUMS;
      const heading = Math.min(1, sums[place + IN_HEADING] ?? 0);
      const trail = Math.min(1, sums[place + IN_TRAIL] ?? 0);
      const frequency = (sums[place + IN_TEXT] ?? 0) + Math.max(heading * HEADING_WEIGHT, trail * TRAIL_WEIGHT);
      lists.pushVarint(term, passage - (this.#lastPassages[term] ?? 0));
      lists.pushVarint(term, packPosting(frequency, heading * headingScale));
      this.#lastPassages[term] = passage;
      this.#counts[term] = (this.#counts[term] ?? 0) + 1;
      sums[place + IN_TEXT] = sums[place + IN_HEADING] = sums[place + IN_TRAIL] = 0;
    }
    this.#seenCount = 0;
  }
}
