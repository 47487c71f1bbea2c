// Gives a published snapshot its vectors.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isPackOn } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import { stampOf } from "../../core/meaning.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { checksumOf } from "../../edge/checksums.ts";
import type { SiteState } from "../../edge/host.ts";
import { readVectors, vectorSetOf } from "../../edge/meaning.ts";
import { packView } from "../../edge/pack-view.ts";
import { idOfSetting, type MeaningSetting } from "../../site/meaning/setting.ts";
import {
  type Collection,
  filesOfCollection,
  PROBE,
  packedSize,
  packVector,
  setFile,
  VECTORS_FOLDER,
  VECTORS_PER_FILE,
  VECTORS_VERSION,
  type VectorSet,
  vectorsFile,
} from "../../site/meaning/vectors.ts";
import { ChanceGauge, STRANGERS } from "./chance.ts";
import type { VectorCache } from "./vector-cache.ts";

/** Every query is compared with each of them. */
export const MAX_TEXTS = 250_000;
const MAX_TEXT_CHARS = 800;
const BATCH = 32;

/** A fault of the site's size, which trying again does not mend. */
export class TooManyTexts extends Error {}

export interface Embedding {
  site: SiteState & { snapshot: Snapshot };
  /** Holds the snapshot's files. */
  folder: string;
  setting: MeaningSetting;
  embed(texts: string[]): Promise<Float32Array[]>;
  cache: VectorCache;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

async function textsByPack({ site, setting: { textPrefix = "" } }: Embedding) {
  const { config } = site.plan;
  const collections = [];
  for (const pack of packsOf(config).filter(({ id }) => isPackOn(config, id))) {
    const given = (await pack.meaningTexts?.({ ...packView(site, pack), snapshot: site.snapshot })) ?? [];
    if (given.length > MAX_TEXTS)
      throw new TooManyTexts(`the ${pack.id} pack has ${given.length} texts, and the limit is ${MAX_TEXTS}`);
    const texts = given.map((text) => text && textPrefix + text.slice(0, MAX_TEXT_CHARS));
    if (texts.some(Boolean)) collections.push({ pack: pack.id, stamp: stampOf(given), texts });
  }
  return collections;
}

async function embedMissing(texts: string[], { cache, embed, signal, onProgress }: Embedding): Promise<void> {
  const missing = [...new Set(texts)].filter((text) => text && !cache.get(text));
  for (let done = 0; done < missing.length; done += BATCH) {
    signal.throwIfAborted();
    onProgress(done, missing.length);
    const batch = missing.slice(done, done + BATCH);
    cache.add((await embed(batch)).map((vector, i) => [batch[i] ?? "", packVector(vector)]));
  }
}

async function writeCollection(name: string, texts: string[], dimensions: number, job: Embedding) {
  const { setting, cache, embed, folder } = job;
  const gauge = new ChanceGauge(await embed(STRANGERS.map((question) => (setting.queryPrefix ?? "") + question)));
  const none = new Uint8Array(packedSize(dimensions));
  const checksums: string[] = [];
  for (let first = 0; first < texts.length; first += VECTORS_PER_FILE) {
    const bytes = Buffer.concat(texts.slice(first, first + VECTORS_PER_FILE).map((text) => cache.get(text) ?? none));
    gauge.add(bytes);
    checksums.push(await checksumOf(bytes));
    await writeFileAtomic(join(folder, vectorsFile(name, first / VECTORS_PER_FILE)), bytes);
  }
  return { ...gauge.read(), checksums };
}

async function isWhole(snapshot: Snapshot, collection: Collection | undefined): Promise<boolean> {
  if (!collection?.checksums) return false;
  for (const file of filesOfCollection(collection))
    if (!(await readVectors(snapshot, file).catch(() => {}))) return false;
  return true;
}

export async function embedSite(job: Embedding): Promise<void> {
  const { site, folder, setting, cache, embed } = job;
  const id = idOfSetting(setting);
  const [heard = new Float32Array()] = await embed([PROBE]);
  const probe = cache.begin(id, heard);
  const wanted = await textsByPack(job);
  const before = await vectorSetOf(site).catch(() => undefined);
  const named = wanted.map((collection) => {
    const name = createHash("sha1")
      .update(JSON.stringify([id, probe, collection.stamp]))
      .digest("hex")
      .slice(0, 16);
    return { ...collection, name, kept: [before?.collections[collection.pack]].find((old) => old?.name === name) };
  });
  await embedMissing(
    wanted.flatMap(({ texts }) => texts),
    job,
  );

  // Not with its parents: a snapshot that was removed meanwhile must not come back.
  const own = join(folder, VECTORS_FOLDER);
  if (!existsSync(own)) mkdirSync(own);
  const collections: Record<string, Collection> = {};
  for (const { pack, name, stamp, texts, kept } of named)
    collections[pack] =
      kept && (await isWhole(site.snapshot, kept))
        ? kept
        : {
            name,
            stamp,
            count: texts.length,
            ...(await writeCollection(name, texts, probe.length, job)),
          };
  const set: VectorSet = { version: VECTORS_VERSION, probe, collections };
  await writeFileAtomic(join(folder, setFile(id)), JSON.stringify(set));

  const current = [basename(setFile(id)), ...named.map(({ name }) => name)];
  for (const file of readdirSync(own))
    if (!current.some((name) => file.startsWith(name))) rmSync(join(own, file), { force: true });
  if (!site.snapshot.meta.partial) cache.dropUnused();
}
