// Finds a model's files in a folder, or fetches them from Hugging Face once.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { discard } from "../../../edge/responses.ts";
import { isBert, type ModelConfig, networkOf } from "./bert.ts";

const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
export const POOLING_FILE = "1_Pooling/config.json";
const WEIGHTS = "model.safetensors";
const SMALL_ONNX = "onnx/model_quantized.onnx";
const OTHER_ONNX = ["onnx/model.onnx", "model.onnx"];
/** Written last, so it also says that a download is whole. */
const READY = "toolfront-1.onnx";

export type OnDownload = (bytes: number, total: number) => void;

const cacheFolder = (name: string) =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "toolfront", "models", name);

export const readJson = <T>(folder: string, name: string): T => JSON.parse(readFileSync(join(folder, name), "utf8"));

async function save(path: string, pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, pieces);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** False where the model has no such file. */
async function download(model: string, name: string, folder: string, onDownload: OnDownload): Promise<boolean> {
  if (existsSync(join(folder, name))) return true;
  const { HF_ENDPOINT: hub = "https://huggingface.co", HF_TOKEN: token } = process.env;
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(`${hub}/${model}/resolve/main/${name}`, { headers });
  const { body, status } = response;
  if (!response.ok || !body) {
    await discard(response);
    if (status === 404) return false;
    throw new Error(`${new URL(hub).host} answered ${status}. Check the name, or give a folder, as "./model"`);
  }
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      onDownload(bytes, Number(response.headers.get("content-length")));
      yield chunk;
    }
  }
  await save(join(folder, name), counted(body));
  return true;
}

async function chooseWeights(folder: string, has: (name: string) => boolean | Promise<boolean>): Promise<string> {
  for (const name of SETTINGS) if (!(await has(name))) throw new Error(`it has no ${name}`);
  await has(POOLING_FILE);
  const names = [SMALL_ONNX, ...(isBert(readJson(folder, "config.json")) ? [WEIGHTS] : []), ...OTHER_ONNX];
  for (const name of names) if (await has(name)) return join(folder, name);
  throw new Error(`it has none of ${names.join(", ")}`);
}

const convert = (folder: string, to: string) =>
  save(to, networkOf(readJson<ModelConfig>(folder, "config.json"), join(folder, WEIGHTS)));

/** `model` is a folder's absolute path, or a name on Hugging Face. */
export async function modelFiles(model: string, onDownload: OnDownload): Promise<{ folder: string; network: string }> {
  if (isAbsolute(model)) {
    const weights = await chooseWeights(model, (name) => existsSync(join(model, name)));
    if (!weights.endsWith(WEIGHTS)) return { folder: model, network: weights };
    const stamp = createHash("sha1").update(`${weights} ${statSync(weights).mtimeMs}`);
    const network = join(cacheFolder(stamp.digest("hex")), READY);
    if (!existsSync(network)) await convert(model, network);
    return { folder: model, network };
  }
  const folder = cacheFolder(model);
  const network = join(folder, READY);
  if (!existsSync(network)) {
    const weights = await chooseWeights(folder, (name) => download(model, name, folder, onDownload));
    await (weights.endsWith(WEIGHTS) ? convert(folder, network) : rename(weights, network));
    await rm(weights, { force: true });
  }
  return { folder, network };
}
