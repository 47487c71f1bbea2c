import { packPosting } from "./format.ts";
import { NumberList } from "./number-list.ts";
import type { Passage } from "./passages.ts";
import { tokensOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

/** BM25's b: how far a long passage's counts are scaled down. */
const LENGTH_EFFECT = 0.6;
/** What one occurrence counts for, beside one in the text. */
const HEADING_WEIGHT = 1.5;
const TRAIL_WEIGHT = 0.6;
/** The later parts of a long section have less claim to its heading. */
const CONTINUED_HEADING = 0.5;
/** A function's parameters, or an aside: part of a heading, but not of the name it gives. */
const PARENTHESES = /\(.*\)(?: *(?:→|->).*)?/;

/** Where each field of a passage ends in the stream of tokens. */
interface Extent {
  text: number;
  heading: number;
  trail: number;
  length: number;
  opensSection: boolean;
  isListing: boolean;
}

export interface PostingList {
  term: string;
  /** Ascending. */
  passages: Uint32Array;
  postings: Uint16Array;
}

/** Collects a site's passages, then turns them inside out: from each term to the passages that hold it. */
export class Inverter {
  readonly #vocabulary = new Vocabulary();
  readonly #stream = new NumberList();
  readonly #extents: Extent[] = [];
  #totalLength = 0;

  add({ text, heading, trail, opensSection, isListing }: Passage): void {
    const start = this.#stream.length;
    const textEnd = this.#append(`${PARENTHESES.exec(heading)?.[0] ?? ""} ${text}`);
    this.#totalLength += textEnd - start;
    this.#extents.push({
      text: textEnd,
      heading: this.#append(heading.replace(PARENTHESES, " ")),
      trail: this.#append(trail.join(" ")),
      length: textEnd - start,
      opensSection,
      isListing,
    });
  }

  /** Sorted by term. */
  finish(): PostingList[] {
    this.#vocabulary.splitCompounds();
    const { terms } = this.#vocabulary;
    // One pass to count and one to fill, so that the postings are held once, in their final place.
    const ends = new Uint32Array(terms.length);
    this.#eachPosting((term) => {
      ends[term] = (ends[term] ?? 0) + 1;
    });
    let total = 0;
    for (const [term, count] of ends.entries()) {
      ends[term] = total;
      total += count;
    }
    const starts = ends.slice();
    const passages = new Uint32Array(total);
    const postings = new Uint16Array(total);
    this.#eachPosting((term, passage, frequency, headingShare, isListing) => {
      const at = ends[term] ?? 0;
      ends[term] = at + 1;
      passages[at] = passage;
      postings[at] = packPosting(frequency, headingShare, isListing);
    });
    return terms
      .map((term, id) => ({
        term,
        passages: passages.subarray(starts[id], ends[id]),
        postings: postings.subarray(starts[id], ends[id]),
      }))
      .sort((a, b) => (a.term < b.term ? -1 : 1));
  }

  #append(text: string): number {
    const emit = (expansion: number) => this.#stream.push(expansion);
    for (const token of tokensOf(text)) this.#vocabulary.read(token, emit);
    return this.#stream.length;
  }

  #eachPosting(
    visit: (term: number, passage: number, frequency: number, headingShare: number, isListing: boolean) => void,
  ): void {
    const { terms, expansions } = this.#vocabulary;
    const stream = this.#stream.view();
    const meanLength = this.#totalLength / this.#extents.length || 1;
    const [frequencies, inHeading, inTrail] = [
      new Float32Array(terms.length),
      new Float32Array(terms.length),
      new Float32Array(terms.length),
    ];
    const seen: number[] = [];
    let at = 0;

    /** Adds the stream up to `end` into `sums`, and returns its length in words. */
    const count = (end: number, sums: Float32Array, scale: number) => {
      let length = 0;
      for (; at < end; at++) {
        const expansion = expansions[stream[at] ?? 0];
        if (!expansion) continue;
        length += expansion.length;
        for (let i = 0; i < expansion.terms.length; i++) {
          const term = expansion.terms[i] ?? 0;
          if (!frequencies[term] && !inHeading[term] && !inTrail[term]) seen.push(term);
          sums[term] = (sums[term] ?? 0) + (expansion.weights[i] ?? 0) * scale;
        }
      }
      return length;
    };

    for (const [passage, extent] of this.#extents.entries()) {
      count(extent.text, frequencies, 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * extent.length) / meanLength));
      const headingLength = count(extent.heading, inHeading, 1);
      count(extent.trail, inTrail, 1);
      const headingScale = (extent.opensSection ? 1 : CONTINUED_HEADING) / Math.sqrt(Math.max(1, headingLength));
      for (const term of seen) {
        const heading = Math.min(1, inHeading[term] ?? 0);
        const trail = Math.min(1, inTrail[term] ?? 0);
        const frequency = (frequencies[term] ?? 0) + Math.max(heading * HEADING_WEIGHT, trail * TRAIL_WEIGHT);
        visit(term, passage, frequency, heading * headingScale, extent.isListing);
        frequencies[term] = inHeading[term] = inTrail[term] = 0;
      }
      seen.length = 0;
    }
  }
}
