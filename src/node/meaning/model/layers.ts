import { OnnxGraph } from "./onnx-graph.ts";
import { openWeights, type Weights } from "./safetensors.ts";

export const TOKENS = "input_ids";
const ONNX_FLOAT = 1;

/** Rounds each row to whole numbers up to `most`, with a scale of its own. */
function roundRows({ shape, read }: Weights, most: number) {
  const [rows = 0, width = 0] = shape;
  const [values, scales] = [new Int8Array(rows * width), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const weights = read(row * width, (row + 1) * width);
    const scale = weights.reduce((max, weight) => Math.max(max, Math.abs(weight)), Number.EPSILON) / most;
    scales[row] = scale;
    for (let i = 0; i < width; i++) values[row * width + i] = Math.round((weights[i] ?? 0) / scale);
  }
  return { values, scales, shape };
}

/** The parts that encoders are made of, for one text at a time, with 8-bit weights. */
export class Layers extends OnnxGraph {
  readonly #find: (name: string) => Weights | undefined;

  constructor(file: string) {
    super();
    this.#find = openWeights(file);
  }

  has(name: string): boolean {
    return !!this.#find(name);
  }

  weights(name: string): Weights {
    const weights = this.#find(name);
    if (!weights) throw new Error(`its weights lack ${name}`);
    return weights;
  }

  tokenVectors(name: string): string {
    const { values, scales, shape } = roundRows(this.weights(`${name}.weight`), 127);
    const rounded = this.apply("Gather", [this.constant(values, shape), TOKENS]);
    const scale = this.apply("Gather", [this.constant(scales, [scales.length, 1]), TOKENS]);
    return this.apply("Mul", [this.apply("Cast", [rounded], { to: ONNX_FLOAT }), scale]);
  }

  /** A table's first rows, one for each token. */
  forEachToken(table: string): string {
    const length = this.apply("Shape", [TOKENS], { start: 1 });
    return this.apply("Slice", [table, this.constant(BigInt64Array.of(0n)), length]);
  }

  linear(name: string, input: string): string {
    // Seven bits: with eight, sums overflow on processors without VNNI.
    const { values, scales, shape } = roundRows(this.weights(`${name}.weight`), 63);
    const matrix = this.apply("Transpose", [this.constant(values, shape)]);
    const inputs = [input, matrix, this.constant(scales), "", this.#learnt(`${name}.bias`)];
    return this.apply("com.microsoft.DynamicQuantizeMatMul", inputs);
  }

  normalise(name: string, input: string, epsilon: number): string {
    const inputs = [input, this.#learnt(`${name}.weight`), this.#learnt(`${name}.bias`)];
    return this.apply("LayerNormalization", inputs, { epsilon });
  }

  #learnt(name: string): string {
    return this.constant(this.weights(name).read());
  }
}
