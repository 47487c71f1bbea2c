/**
 * Vectors join a snapshot after it is published, in its `meaning/` folder:
 *
 * - `<setting's id>.json`: a `VectorSet`. Written last, and again when the owner's own texts change.
 * - `<collection's name>-N.bin`: consecutive vectors, each a 32-bit scale and a byte for each dimension.
 */
export const VECTORS_VERSION = 1;
export const VECTORS_FOLDER = "meaning";
export const VECTORS_PER_FILE = 2048;
/** Its vector shows whether the model behind a name is still the same. */
export const PROBE = "The quick brown fox";
const SAME_MODEL = 0.97;
const SCALE_BYTES = 4;

export const setFile = (id: string) => `${VECTORS_FOLDER}/${id}.json`;
export const vectorsFile = (name: string, file: number) => `${VECTORS_FOLDER}/${name}-${file}.bin`;

export interface VectorSet {
  version: number;
  probe: number[];
  /** By pack id. */
  collections: Record<string, Collection | undefined>;
}

export interface Collection {
  name: string;
  count: number;
  /** Of each file. Absent where an earlier release wrote them. */
  checksums?: string[];
  /** `stampOf` its texts. */
  stamp: string;
  /** How like the nearest text a question on another subject usually is, and how much likeness varies. */
  chance: number;
  spread: number;
}

export interface VectorsFile {
  name: string;
  /** The number of its first vector. */
  first: number;
  checksum?: string;
}

export function filesOfCollection({ name, count, checksums }: Collection): VectorsFile[] {
  return Array.from({ length: Math.ceil(count / VECTORS_PER_FILE) }, (_, n) => ({
    name: vectorsFile(name, n),
    first: n * VECTORS_PER_FILE,
    checksum: checksums?.[n],
  }));
}

export function unitVector(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

export function isSameModel(probe: number[], vector: Float32Array): boolean {
  return (
    probe.length === vector.length && probe.reduce((sum, value, i) => sum + value * (vector[i] ?? 0), 0) > SAME_MODEL
  );
}

export const packedSize = (dimensions: number) => SCALE_BYTES + dimensions;

export function packVector(vector: Float32Array): Uint8Array {
  const packed = new Uint8Array(packedSize(vector.length));
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.EPSILON) / 127;
  new DataView(packed.buffer).setFloat32(0, scale, true);
  packed.set(
    vector.map((value) => Math.round(value / scale)),
    SCALE_BYTES,
  );
  return packed;
}

/** The cosine with each vector in a file. A text that has none is all zeros there, and gets minus infinity. */
export function cosines(query: Float32Array, { buffer, byteOffset, length }: Uint8Array): Float32Array {
  const [values, view] = [new Int8Array(buffer, byteOffset, length), new DataView(buffer, byteOffset, length)];
  const size = packedSize(query.length);
  const found = new Float32Array(length / size);
  for (let n = 0; n < found.length; n++) {
    const scale = view.getFloat32(n * size, true);
    found[n] = scale ? dot(query, values, n * size + SCALE_BYTES) * scale : -Infinity;
  }
  return found;
}

/** Four terms a turn: this loop is much of a query's time. */
function dot(query: Float32Array, values: Int8Array, start: number): number {
  const { length } = query;
  let sum = 0;
  let i = 0;
  for (let at = start; i + 3 < length; i += 4, at += 4) {
    sum +=
      (query[i] as number) * (values[at] as number) +
      (query[i + 1] as number) * (values[at + 1] as number) +
      (query[i + 2] as number) * (values[at + 2] as number) +
      (query[i + 3] as number) * (values[at + 3] as number);
  }
  for (; i < length; i++) sum += (query[i] as number) * (values[start + i] as number);
  return sum;
}
