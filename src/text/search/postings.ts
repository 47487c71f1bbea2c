import { packPosting } from "./format.ts";
import type { PageTokens } from "./page-tokens.ts";
import { PostingLists } from "./posting-lists.ts";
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
  readonly #lists: PostingLists;
  /** By the place of a term among those of the present passage, so that they stay in the cache. */
  readonly #sums: Float32Array;
  readonly #seen: Uint32Array;
  /** By term: its place there, if `#seen` agrees. */
  readonly #places: Uint32Array;
  #seenCount = 0;
  #passage = 0;

  constructor(vocabulary: Vocabulary, meanLength: number) {
    const { length } = vocabulary.terms;
    this.#vocabulary = vocabulary;
    this.#meanLength = meanLength || 1;
    this.#lists = new PostingLists(length);
    this.#sums = new Float32Array(length * SUMS);
    this.#seen = new Uint32Array(length);
    this.#places = new Uint32Array(length);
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
    const lists = this.#lists;
    lists.flush();
    return this.#vocabulary.terms
      .map((term, id) => ({ term, count: lists.counts[id] ?? 0, bytes: () => lists.bytesOf(id) }))
      .sort((a, b) => (a.term < b.term ? -1 : 1));
  }

  #count(tokens: Uint32Array, from: number, to: number, field: number, scale: number): void {
    const { soleTerms, starts, termIds, weights } = this.#vocabulary;
    for (let at = from; at < to; at++) {
      const token = tokens[at] ?? 0;
      const sole = soleTerms[token] ?? -1;
      if (sole >= 0) this.#addTo(sole, field, scale);
      else {
        for (let i = starts[token] ?? 0, end = starts[token + 1] ?? 0; i < end; i++)
          this.#addTo(termIds[i] ?? 0, field, (weights[i] ?? 0) * scale);
      }
    }
  }

  #addTo(term: number, field: number, amount: number): void {
    let place = this.#places[term] ?? 0;
    if (place >= this.#seenCount || this.#seen[place] !== term) {
      place = this.#places[term] = this.#seenCount++;
      this.#seen[place] = term;
    }
    this.#sums[place * SUMS + field] = (this.#sums[place * SUMS + field] ?? 0) + amount;
  }

  #post(headingScale: number): void {
    const [sums, lists, passage] = [this.#sums, this.#lists, this.#passage++];
    for (let i = 0; i < this.#seenCount; i++) {
      const heading = Math.min(1, sums[i * SUMS + IN_HEADING] ?? 0);
      const trail = Math.min(1, sums[i * SUMS + IN_TRAIL] ?? 0);
      const frequency = (sums[i * SUMS + IN_TEXT] ?? 0) + Math.max(heading * HEADING_WEIGHT, trail * TRAIL_WEIGHT);
      lists.add(this.#seen[i] ?? 0, passage, packPosting(frequency, heading * headingScale));
    }
    sums.fill(0, 0, this.#seenCount * SUMS);
    this.#seenCount = 0;
  }
}
