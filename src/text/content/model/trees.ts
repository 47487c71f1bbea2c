// Boosted trees in which all nodes of a level ask the same question, so that a leaf's number is the answers' bits.

export const DEPTH = 6;
const LEAVES = 2 ** DEPTH;
/** A tree's bytes: each level's feature and threshold, then its leaves as signed bytes. */
const TREE_BYTES = 2 * DEPTH + LEAVES;

export interface PackedForest {
  bias: number;
  /** What one step of a leaf is worth. */
  scale: number;
  /** Base64. */
  trees: string;
}

/** Words stand in lists by their weight. */
export interface Weights {
  names: Record<string, string>;
  texts: Record<string, string>;
  pages: Record<string, string>[];
  first: PackedForest;
  second: PackedForest;
}

/** Rows of features, a byte each. */
export interface Table {
  rows: Uint8Array;
  width: number;
}

/** Returns a function that gives each row's probability. */
export function forestOf({ bias, scale, trees }: PackedForest): (table: Table) => Float32Array {
  const bytes = Uint8Array.from(atob(trees), (character) => character.charCodeAt(0));
  const leaves = new Int8Array(bytes.buffer);
  return ({ rows, width }) => {
    const chances = new Float32Array(rows.length / width);
    for (let row = 0, first = 0; row < chances.length; row++, first += width) {
      let sum = 0;
      for (let tree = 0; tree < bytes.length; tree += TREE_BYTES) {
        let leaf = 0;
        // The sign bit of the difference is the answer, with no branch to mispredict.
        for (let level = 0, at = tree; level < DEPTH; level++, at += 2)
          leaf |= (((bytes[at + 1] as number) - (rows[first + (bytes[at] as number)] as number)) >>> 31) << level;
        sum += leaves[tree + 2 * DEPTH + leaf] as number;
      }
      chances[row] = 1 / (1 + Math.exp(-(bias + scale * sum)));
    }
    return chances;
  };
}

/** Fills a table's rows, one feature after another. */
export class TableWriter {
  readonly #bytes: Uint8ClampedArray;
  readonly #width: number;
  #at = 0;

  constructor(rows: number, width: number) {
    this.#bytes = new Uint8ClampedArray(rows * width);
    this.#width = width;
  }

  get table(): Table {
    return { rows: new Uint8Array(this.#bytes.buffer), width: this.#width };
  }

  startRow(row: number, first?: Uint8Array): void {
    if (first) this.#bytes.set(first, row * this.#width);
    this.#at = row * this.#width + (first?.length ?? 0);
  }

  /** From 0 to 255, or a flag. */
  plain(value: number | boolean): void {
    this.#bytes[this.#at++] = +value;
  }

  /** On a scale with eight steps to each doubling. */
  count(value: number): void {
    const doublings = 31 - Math.clz32(value + 1);
    this.plain(8 * doublings + ((((value + 1) << 3) >> doublings) & 7));
  }

  share(part: number, whole: number): void {
    this.plain(whole > 0 ? (200 * part) / whole : 0);
  }

  /** From -128 to 127. */
  signed(value: number): void {
    this.plain(128 + value);
  }
}
