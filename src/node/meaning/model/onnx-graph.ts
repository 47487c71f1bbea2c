// Writes an ONNX model. The field numbers are those of onnx.proto.
type Values = Float32Array | Int8Array | BigInt64Array;
type Message = Uint8Array[];

const [FLOAT, INT8, INT64] = [1, 3, 7];
const IR_VERSION = 8;
const OPSETS = { "": 17, "com.microsoft": 1 };

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  for (let rest = BigInt.asUintN(64, BigInt(value)); rest > 0n || bytes.length === 0; rest >>= 7n)
    bytes.push(Number(rest & 127n) | (rest > 127n ? 128 : 0));
  return Uint8Array.from(bytes);
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Values) => new Uint8Array(buffer, byteOffset, byteLength);
const integer = (field: number, value: number): Message => [varint(field << 3), varint(value)];
const text = (field: number, value: string) => nested(field, [Buffer.from(value)]);

function nested(field: number, ...parts: Message[]): Message {
  const content = parts.flat();
  return [varint((field << 3) | 2), varint(content.reduce((sum, { length }) => sum + length, 0)), ...content];
}

const port = (field: number, name: string, type: number) =>
  nested(field, text(1, name), nested(2, nested(1, integer(1, type))));

/** A whole number is an integer attribute, and any other a float. */
function attribute([name, value]: [string, number]): Message {
  const typed = Number.isInteger(value)
    ? [integer(3, value), integer(20, 2)]
    : [[varint((2 << 3) | 5), bytesOf(Float32Array.of(value))], integer(20, 1)];
  return nested(5, text(1, name), ...typed);
}

function typeOf(values: Values): number {
  if (values instanceof Float32Array) return FLOAT;
  return values instanceof Int8Array ? INT8 : INT64;
}

/** Each method adds something, and returns the name of its value. */
export class OnnxGraph {
  readonly #parts: Message[] = [];

  constant(values: Values, shape = [values.length]): string {
    const name = `v${this.#parts.length}`;
    const sizes = shape.map((size) => integer(1, size));
    this.#parts.push(nested(5, ...sizes, integer(2, typeOf(values)), text(8, name), nested(9, [bytesOf(values)])));
    return name;
  }

  /** `operator` may start with its domain. An empty input is one left out. */
  apply(operator: string, inputs: string[], attributes: Record<string, number> = {}, name = `v${this.#parts.length}`) {
    const dot = operator.lastIndexOf(".");
    const kind = [text(4, operator.slice(dot + 1)), text(7, operator.slice(0, Math.max(dot, 0)))];
    const ports = [...inputs.map((input) => text(1, input)), text(2, name)];
    this.#parts.push(nested(1, ...ports, ...kind, ...Object.entries(attributes).map(attribute)));
    return name;
  }

  /** The model's file, in pieces. */
  encode(input: string, output: string): Uint8Array[] {
    const graph = nested(7, ...this.#parts, text(2, "encoder"), port(11, input, INT64), port(12, output, FLOAT));
    const opsets = Object.entries(OPSETS).map(([domain, version]) => nested(8, text(1, domain), integer(2, version)));
    return [integer(1, IR_VERSION), graph, ...opsets].flat();
  }
}
