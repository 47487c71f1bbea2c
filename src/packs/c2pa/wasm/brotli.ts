// Chromium's DecompressionStream has no Brotli.
import init, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import wasmFile from "brotli-dec-wasm/web/bg.wasm";
import { concat } from "../../../core/bytes.ts";
import { MAX_STORE_BYTES } from "../containers/reader.ts";
import { damaged, overLimit } from "../failures.ts";
import { compileAsset } from "./compile.ts";

const STEP_BYTES = 2 ** 20;
let started: Promise<unknown> | undefined;

function step(stream: BrotliDecStream, input: Uint8Array) {
  try {
    const result = stream.dec(input, STEP_BYTES);
    const { code, buf: output, input_offset: used } = result;
    result.free();
    return { code, output, used };
  } catch {
    throw damaged("compressed manifest");
  }
}

/** `budget` is the output still allowed, which all manifests of a store share. */
export async function decompress(compressed: Uint8Array, budget: { bytes: number }): Promise<Uint8Array> {
  const module = await compileAsset(wasmFile, "the decoder of compressed manifests");
  started ??= init({ module_or_path: module });
  await started;
  const stream = new BrotliDecStream();
  const parts: Uint8Array[] = [];
  try {
    for (let at = 0; budget.bytes > 0; ) {
      const { code, output, used } = step(stream, compressed.subarray(at));
      parts.push(output);
      at += used;
      budget.bytes -= output.length;
      if (code === BrotliStreamResultCode.NeedsMoreInput) throw damaged("compressed manifest");
      if (code === BrotliStreamResultCode.ResultSuccess) return concat(parts);
    }
    throw overLimit("bytes of metadata", MAX_STORE_BYTES);
  } finally {
    stream.free();
  }
}
