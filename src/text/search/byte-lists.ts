const CHUNK_BITS = 22;
const CHUNK_BYTES = 2 ** CHUNK_BITS;
/** A list grows by ever larger slices. Most terms are rare, so the first is tiny. */
const SLICE_BYTES = [8, 16, 32, 64, 128, 256, 512];
/** A slice ends with the address of the next. */
const LINK_BYTES = 4;

const sliceBytes = (level: number) => SLICE_BYTES[Math.min(level, SLICE_BYTES.length - 1)] ?? 0;

/** Many growing lists of varints, packed into a few large buffers: arrays would take ten times the memory. */
export class ByteLists {
  readonly #chunks: Uint8Array[] = [];
  readonly #firsts: Uint32Array;
  /** For each list, its next free byte and its slice's end. */
  readonly #heads: Uint32Array;
  readonly #levels: Uint8Array;
  readonly #lengths: Uint32Array;
  #free = 0;

  constructor(count: number) {
    this.#firsts = new Uint32Array(count);
    this.#heads = new Uint32Array(2 * count);
    this.#levels = new Uint8Array(count);
    this.#lengths = new Uint32Array(count);
  }

  pushVarint(list: number, value: number): void {
    const heads = this.#heads;
    let at = heads[2 * list] ?? 0;
    for (let rest = value; ; rest >>>= 7) {
      if (at === heads[2 * list + 1]) at = this.#grow(list, at);
      (this.#chunks[at >>> CHUNK_BITS] as Uint8Array)[at++ & (CHUNK_BYTES - 1)] =
        rest > 127 ? (rest & 127) | 128 : rest;
      if (rest <= 127) break;
    }
    heads[2 * list] = at;
  }

  bytesOf(list: number): Uint8Array {
    const unused = (this.#heads[2 * list + 1] ?? 0) - (this.#heads[2 * list] ?? 0);
    const bytes = new Uint8Array((this.#lengths[list] ?? 0) - unused);
    for (let done = 0, level = 0, at = this.#firsts[list] ?? 0; done < bytes.length; level++) {
      const size = Math.min(sliceBytes(level) - LINK_BYTES, bytes.length - done);
      const chunk = this.#chunks[at >>> CHUNK_BITS] as Uint8Array;
      const offset = at & (CHUNK_BYTES - 1);
      bytes.set(chunk.subarray(offset, offset + size), done);
      done += size;
      at = 0;
      for (let i = 0; i < LINK_BYTES; i++) at += (chunk[offset + size + i] ?? 0) * 256 ** i;
    }
    return bytes;
  }

  /** `end` is where the list's full slice keeps its link. Returns the new slice. */
  #grow(list: number, end: number): number {
    const level = this.#levels[list] ?? 0;
    const size = sliceBytes(level);
    if (this.#free + size > this.#chunks.length * CHUNK_BYTES) {
      this.#free = this.#chunks.length * CHUNK_BYTES;
      this.#chunks.push(new Uint8Array(CHUNK_BYTES));
    }
    const slice = this.#free;
    this.#free += size;
    if (level === 0) this.#firsts[list] = slice;
    else {
      const chunk = this.#chunks[end >>> CHUNK_BITS] as Uint8Array;
      for (let i = 0; i < LINK_BYTES; i++) chunk[(end & (CHUNK_BYTES - 1)) + i] = slice >>> (8 * i);
    }
    this.#levels[list] = Math.min(level + 1, SLICE_BYTES.length);
    this.#lengths[list] = (this.#lengths[list] ?? 0) + size - LINK_BYTES;
    this.#heads[2 * list + 1] = slice + size - LINK_BYTES;
    return slice;
  }
}
