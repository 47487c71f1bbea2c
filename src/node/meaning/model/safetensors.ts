import { readFileSync } from "node:fs";
import { z } from "zod";

export interface Weights {
  shape: number[];
  /** The values from `start` up to `end`, row after row. */
  read(start?: number, end?: number): Float32Array;
}

const entrySchema = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

function readHeader(bytes: Buffer, file: string) {
  try {
    const valuesAt = 8 + Number(bytes.readBigUInt64LE(0));
    const { __metadata__: _, ...entries } = JSON.parse(bytes.toString("utf8", 8, valuesAt));
    return { valuesAt, header: z.record(z.string(), entrySchema).parse(entries) };
  } catch {
    throw new Error(`${file} is not a safetensors file`);
  }
}

/** Opens a safetensors file: the length of a JSON header, that header, and the values. */
export function openWeights(file: string): (name: string) => Weights | undefined {
  const bytes = readFileSync(file);
  const { valuesAt, header } = readHeader(bytes, file);
  const stated = valuesAt + Math.max(0, ...Object.values(header).map((entry) => entry.data_offsets[1]));
  if (bytes.length !== stated) throw new Error(`${file} has ${bytes.length} bytes, and should have ${stated}`);
  return (name) => {
    // Some files put the architecture's name in front.
    const entry = header[name] ?? header[Object.keys(header).find((key) => key.endsWith(`.${name}`)) ?? ""];
    if (!entry) return undefined;
    const { dtype, shape, data_offsets: offsets } = entry;
    if (dtype !== "F32" && dtype !== "BF16") throw new Error(`its weights are ${dtype}, not F32 or BF16`);
    const size = dtype === "F32" ? 4 : 2;
    if (shape.reduce((product, length) => product * length, size) !== offsets[1] - offsets[0])
      throw new Error(`${name} in ${file} is of the wrong size`);
    const first = bytes.byteOffset + valuesAt + offsets[0];
    return {
      shape,
      read(start = 0, end = (offsets[1] - offsets[0]) / size) {
        const raw = bytes.buffer.slice(first + start * size, first + end * size);
        if (dtype === "F32") return new Float32Array(raw);
        return new Float32Array(new Uint32Array(new Uint16Array(raw)).map((half) => half << 16).buffer);
      },
    };
  };
}
