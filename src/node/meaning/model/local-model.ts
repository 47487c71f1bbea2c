import { setImmediate } from "node:timers/promises";
import { MAX_TOKENS, OUTPUT } from "./bert.ts";
import { type ModelEvents, modelFiles } from "./files.ts";
import { loadRuntime } from "./runtime.ts";
import { poolingOf, readSettings } from "./settings.ts";

export type LocalModel = (text: string) => Promise<Float32Array>;

/** It takes one text at a time, on one core: padding costs more than batches save, and would change the vectors. */
export async function openModel(model: string, events: ModelEvents): Promise<LocalModel> {
  const { onnx, Tokenizer } = await loadRuntime();
  const { folder, network } = await modelFiles(model, events);
  const session = await onnx.InferenceSession.create(network, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  const tokenizer = new Tokenizer(
    readSettings(folder, "tokenizer.json"),
    readSettings(folder, "tokenizer_config.json"),
  );
  // Some networks do their own pooling.
  const usesFirstToken = !session.outputNames.includes("sentence_embedding") && poolingOf(folder) === "cls";

  return async (text) => {
    const ids: number[] = tokenizer.encode(text).ids;
    // The runtime holds the thread, so queries get their turn between a site's texts.
    await setImmediate();
    // The last token marks the end.
    ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const tensorOf = (values = ids.map(() => 0)) =>
      new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run(
      Object.fromEntries(session.inputNames.map((name) => [name, tensorOf(inputs[name])])),
    );
    const output = outputs.sentence_embedding ?? outputs[OUTPUT] ?? Object.values(outputs)[0];
    const values = output?.data as Float32Array;
    const vector = values.slice(0, output?.dims.at(-1));
    // The sum points the same way as the mean.
    for (let i = vector.length; !usesFirstToken && i < values.length; i++)
      vector[i % vector.length] = (vector[i % vector.length] ?? 0) + (values[i] ?? 0);
    return vector;
  };
}
