import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { resolve } from "import-meta-resolve";

const PEERS = ["onnxruntime-node", "@huggingface/tokenizers"] as const;

/** A fault that only the owner can mend, so nothing tries again. */
export class MissingRuntime extends Error {}

/** Toolfront may be installed elsewhere than the project that it serves, as the global command is. */
function locate(name: string): string {
  for (const parent of [import.meta.url, pathToFileURL(join(process.cwd(), "package.json")).href]) {
    try {
      return resolve(name, parent);
    } catch {}
  }
  throw new MissingRuntime(`a local model needs two more packages: npm install --ignore-scripts ${PEERS.join(" ")}`);
}

export async function loadRuntime() {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const [runtime, tokenizers] = [locate(PEERS[0]), locate(PEERS[1])];
  const { default: onnx }: { default: typeof import("onnxruntime-node") } = await import(runtime);
  const { Tokenizer }: typeof import("@huggingface/tokenizers") = await import(tokenizers);
  return { onnx, Tokenizer };
}
