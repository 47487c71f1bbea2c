// Finds a model's files in a folder, or fetches them from Hugging Face once.
import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { DEFAULT_MODEL } from "../../../site/meaning/setting.ts";
import { isBert, networkOf } from "./bert.ts";
import { ModelCache } from "./cache.ts";
import type { HubModel, OnDownload } from "./hub.ts";
import { POOLING_FILE, readSettings } from "./settings.ts";

/** The commit that was measured. Any other model stays at the commit that it had when it was first fetched. */
const DEFAULT_REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5";
const CONFIG = "config.json";
const SETTINGS = [CONFIG, "tokenizer.json", "tokenizer_config.json"];
const WEIGHTS = "model.safetensors";
const SMALL_ONNX = "onnx/model_quantized.onnx";
const OTHER_ONNX = ["onnx/model.onnx", "model.onnx"];
const NETWORK = "toolfront-1.onnx";

export interface ModelEvents {
  download: OnDownload;
  /** A kept file was damaged, and is being made again. */
  damaged(file: string): void;
}

type Has = (name: string) => boolean;

function settingsIn(has: Has): string[] {
  for (const name of SETTINGS) if (!has(name)) throw new Error(`it has no ${name}`);
  return [...SETTINGS, POOLING_FILE].filter(has);
}

function weightsIn(has: Has, folder: string): string {
  const names = [SMALL_ONNX, ...(isBert(readSettings(folder, CONFIG)) ? [WEIGHTS] : []), ...OTHER_ONNX];
  const found = names.find(has);
  if (!found) throw new Error(`it has none of ${names.join(", ")}`);
  return found;
}

const convert = (folder: string, cache: ModelCache) =>
  cache.save(NETWORK, networkOf(readSettings(folder, CONFIG), join(folder, WEIGHTS)));

async function isWhole(cache: ModelCache, events: ModelEvents): Promise<boolean> {
  const damaged = await cache.damaged();
  for (const name of damaged) events.damaged(cache.pathOf(name));
  return !!cache.record && damaged.length === 0;
}

async function networkInFolder(folder: string, events: ModelEvents): Promise<string> {
  const has = (name: string) => existsSync(join(folder, name));
  settingsIn(has);
  const weights = weightsIn(has, folder);
  if (weights !== WEIGHTS) return join(folder, weights);
  const stamps = [CONFIG, WEIGHTS]
    .map((name) => statSync(join(folder, name)))
    .map(({ size, mtimeMs }) => [size, mtimeMs]);
  const cache = new ModelCache(createHash("sha1").update(`${folder} ${stamps}`).digest("hex"));
  if (!(await isWhole(cache, events))) {
    await convert(folder, cache);
    await cache.seal([NETWORK]);
  }
  return cache.pathOf(NETWORK);
}

async function fetchInto(cache: ModelCache, hub: HubModel, events: ModelEvents): Promise<void> {
  async function get(name: string, as = name): Promise<void> {
    if (!(await hub.isAt(name, cache.pathOf(as)))) await cache.save(as, hub.download(name, events.download));
  }
  const settings = settingsIn(hub.has);
  for (const name of settings) await get(name);
  const weights = weightsIn(hub.has, cache.folder);
  await get(weights, weights === WEIGHTS ? WEIGHTS : NETWORK);
  if (weights === WEIGHTS) await convert(cache.folder, cache);
  await cache.seal([...settings, NETWORK], hub.revision);
  await rm(cache.pathOf(WEIGHTS), { force: true });
}

/** `model` is a folder's absolute path, or a name on Hugging Face. */
export async function modelFiles(model: string, events: ModelEvents): Promise<{ folder: string; network: string }> {
  if (isAbsolute(model)) return { folder: model, network: await networkInFolder(model, events) };
  const cache = new ModelCache(model);
  const files = { folder: cache.folder, network: cache.pathOf(NETWORK) };
  if (await isWhole(cache, events)) return files;
  const { findOnHub } = await import("./hub.ts");
  const hub = await findOnHub(model, model === DEFAULT_MODEL ? DEFAULT_REVISION : cache.record?.revision).catch(
    (error) => {
      // Files that were fetched before they had a record still serve a machine that is now offline.
      if (cache.record || !existsSync(files.network)) throw error;
    },
  );
  if (hub) await fetchInto(cache, hub, events);
  return files;
}
