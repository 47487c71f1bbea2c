import { packPosting } from "./format.ts";
import { asideIn, nameIn } from "./heading.ts";
import { NumberList } from "./number-list.ts";
import type { Passage } from "./passages.ts";
import { tokensOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

/** BM25's b: how far a long passage's counts are scaled down. */
const LENGTH_EFFECT = 0.6;
/** What one occurrence counts for, beside one in the text. */
const HEADING_WEIGHT = 1.5;
const TRAIL_WEIGHT = 0.6;
/** A section tends to open by saying what it is about. */
const LEAD_TOKENS = 15;
const LEAD_WEIGHT = 1.5;
/** The later parts of a long section have less claim to its heading. */
const CONTINUED_HEADING = 0.5;

/** Where each field of a passage ends in the stream of tokens. */
interface Extent {
  lead: number;
  text: number;
  heading: number;
  trail: number;
  length: number;
  opensSection: boolean;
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

  add({ text, heading, trail, opensSection, isPreview }: Passage): void {
    const start = this.#stream.length;
    const textEnd = isPreview ? start : this.#append(text);
    this.#totalLength += textEnd - start;
    this.#extents.push({
      lead: opensSection ? Math.min(textEnd, start + LEAD_TOKENS) : start,
      text: this.#append(asideIn(heading)),
      heading: this.#append(nameIn(heading)),
      trail: this.#append(trail.join(" ")),
      length: textEnd - start,
      opensSection,
    });
  }

  /** Sorted by term. */
  finish(): PostingList[] {
    this.#vocabulary.splitCompounds();
    const { terms } = this.#vocabulary;
    const { termIds, values, passageEnds } = this.#postingsByPassage();
    // A counting sort by term, which keeps the passages in order.
    const starts = new Uint32Array(terms.length + 1);
    for (let i = 0; i < termIds.length; i++) {
      const after = (termIds[i] ?? 0) + 1;
      starts[after] = (starts[after] ?? 0) + 1;
    }
    for (let id = 1; id < starts.length; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);
    const free = starts.slice();
    const passages = new Uint32Array(termIds.length);
    const postings = new Uint16Array(termIds.length);
    for (let i = 0, passage = 0; i < termIds.length; i++) {
      while ((passageEnds[passage] ?? Infinity) <= i) passage++;
      const id = termIds[i] ?? 0;
      const at = free[id] ?? 0;
      free[id] = at + 1;
      passages[at] = passage;
      postings[at] = values[i] ?? 0;
    }
    return terms
      .map((term, id) => ({
        term,
        passages: passages.subarray(starts[id], starts[id + 1]),
        postings: postings.subarray(starts[id], starts[id + 1]),
      }))
      .sort((a, b) => (a.term < b.term ? -1 : 1));
  }

  #append(text: string): number {
    const emit = (expansion: number) => this.#stream.push(expansion);
    for (const token of tokensOf(text)) this.#vocabulary.read(token, emit);
    return this.#stream.length;
  }

  #postingsByPassage() {
    const { terms, expansions } = this.#vocabulary;
    const stream = this.#stream.view();
    const meanLength = this.#totalLength / this.#extents.length || 1;
    const [frequencies, inHeading, inTrail] = [
      new Float32Array(terms.length),
      new Float32Array(terms.length),
      new Float32Array(terms.length),
    ];
    const [termIds, values] = [new NumberList(), new NumberList()];
    const passageEnds: number[] = [];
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

    for (const extent of this.#extents) {
      const scale = 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * extent.length) / meanLength);
      count(extent.lead, frequencies, scale * LEAD_WEIGHT);
      count(extent.text, frequencies, scale);
      const headingLength = count(extent.heading, inHeading, 1);
      count(extent.trail, inTrail, 1);
      const headingScale = (extent.opensSection ? 1 : CONTINUED_HEADING) / Math.sqrt(Math.max(1, headingLength));
      for (const term of seen) {
        const heading = Math.min(1, inHeading[term] ?? 0);
        const trail = Math.min(1, inTrail[term] ?? 0);
        const frequency = (frequencies[term] ?? 0) + Math.max(heading * HEADING_WEIGHT, trail * TRAIL_WEIGHT);
        termIds.push(term);
        values.push(packPosting(frequency, heading * headingScale));
        frequencies[term] = inHeading[term] = inTrail[term] = 0;
      }
      seen.length = 0;
      passageEnds.push(termIds.length);
    }
    return { termIds: termIds.view(), values: values.view(), passageEnds };
  }
}
