/** Postings that wait to be sorted. Writing each straight to its list would miss the cache every time. */
const BATCH = { first: 2 ** 14, most: 2 ** 21 };

/** One batch, sorted by term. A term's bytes lie from its start to the next term's. */
interface Run {
  starts: Uint32Array;
  bytes: Uint8Array;
}

/** Each term's postings as varints, in a few large buffers: arrays would take ten times the memory. */
export class PostingLists {
  readonly counts: Uint32Array;
  readonly #lastPassages: Uint32Array;
  readonly #runs: Run[] = [];
  #terms = new Uint32Array(BATCH.first);
  /** For each, its passage and its packed posting. */
  #waiting = new Uint32Array(2 * BATCH.first);
  #length = 0;

  constructor(termCount: number) {
    this.counts = new Uint32Array(termCount);
    this.#lastPassages = new Uint32Array(termCount);
  }

  /** Passages must come in order. */
  add(term: number, passage: number, posting: number): void {
    if (this.#length === this.#terms.length) {
      // Each run costs a number for every term, so it should hold more postings than that.
      if (this.#length >= Math.max(BATCH.most, 4 * this.counts.length)) this.flush();
      else this.#grow();
    }
    const at = this.#length++;
    this.#terms[at] = term;
    this.#waiting[2 * at] = passage;
    this.#waiting[2 * at + 1] = posting;
  }

  #grow(): void {
    const [terms, waiting] = [this.#terms, this.#waiting];
    this.#terms = new Uint32Array(2 * terms.length);
    this.#waiting = new Uint32Array(2 * waiting.length);
    this.#terms.set(terms);
    this.#waiting.set(waiting);
  }

  flush(): void {
    const [terms, waiting, length, lastPassages, counts] = [
      this.#terms,
      this.#waiting,
      this.#length,
      this.#lastPassages,
      this.counts,
    ];
    const starts = new Uint32Array(counts.length + 2);
    for (let i = 0; i < length; i++) {
      const term = terms[i] ?? 0;
      const passage = waiting[2 * i] ?? 0;
      const distance = passage - (lastPassages[term] ?? 0);
      waiting[2 * i] = distance;
      lastPassages[term] = passage;
      counts[term] = (counts[term] ?? 0) + 1;
      starts[term + 2] = (starts[term + 2] ?? 0) + varintBytes(distance) + varintBytes(waiting[2 * i + 1] ?? 0);
    }
    for (let i = 2; i < starts.length; i++) starts[i] = (starts[i] ?? 0) + (starts[i - 1] ?? 0);
    const bytes = new Uint8Array(starts.at(-1) ?? 0);
    // Each term's start stands one place ahead, and writing moves it on to be the next term's.
    for (let i = 0; i < length; i++) {
      const head = (terms[i] ?? 0) + 1;
      starts[head] = writeVarint(
        bytes,
        writeVarint(bytes, starts[head] ?? 0, waiting[2 * i] ?? 0),
        waiting[2 * i + 1] ?? 0,
      );
    }
    this.#runs.push({ starts, bytes });
    this.#length = 0;
  }

  /** Of what has been flushed. */
  bytesOf(term: number): Uint8Array {
    let length = 0;
    for (const { starts } of this.#runs) length += (starts[term + 1] ?? 0) - (starts[term] ?? 0);
    const all = new Uint8Array(length);
    let at = 0;
    for (const { starts, bytes } of this.#runs) {
      for (let i = starts[term] ?? 0, end = starts[term + 1] ?? 0; i < end; i++) all[at++] = bytes[i] ?? 0;
    }
    return all;
  }
}

const varintBytes = (value: number) => (value < 128 ? 1 : (((31 - Math.clz32(value)) / 7) | 0) + 1);

/** Returns where it ends. */
function writeVarint(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest > 127; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at++] = rest;
  return at;
}
