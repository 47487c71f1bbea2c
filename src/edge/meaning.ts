import { meaningOf } from "../config/derived.ts";
import { messageOf } from "../core/errors.ts";
import type { Compare } from "../core/meaning.ts";
import type { Snapshot } from "../core/snapshot.ts";
import { type Endpoint, embed } from "../site/meaning/endpoint.ts";
import { idOfSetting } from "../site/meaning/setting.ts";
import {
  cosines,
  filesOfCollection,
  isSameModel,
  PROBE,
  setFile,
  VECTORS_VERSION,
  type VectorSet,
  type VectorsFile,
} from "../site/meaning/vectors.ts";
import { checksumOf, DamagedFile, noteDamage, parseStored } from "./checksums.ts";
import type { EdgeHost, SiteState } from "./host.ts";

/** An agent is waiting, and words can answer. */
const FOR_A_QUERY = { timeoutMs: 3000, retries: 0 };
const REST_AFTER_FAILURE_MS = 5000;

let failed: { url: string; until: number } | undefined;

/** The vectors that the config's model has made of this snapshot. */
export async function vectorSetOf({ plan, snapshot }: SiteState): Promise<VectorSet | undefined> {
  const setting = meaningOf(plan.config);
  return setting && snapshot && readVectorSet(snapshot, setFile(idOfSetting(setting)));
}

export async function readVectorSet(snapshot: Snapshot, name: string): Promise<VectorSet | undefined> {
  const bytes = await snapshot.read(name);
  const set = bytes && parseStored<VectorSet | null>(`${snapshot.meta.id}/${name}`, bytes);
  return set?.version === VECTORS_VERSION ? set : undefined;
}

export async function readVectors(snapshot: Snapshot, { name, checksum }: VectorsFile): Promise<Uint8Array> {
  const damage = () => new DamagedFile(`${snapshot.meta.id}/${name}`);
  const vectors = await snapshot.load(name, async (bytes) => {
    if (checksum && (await checksumOf(bytes)) !== checksum) throw damage();
    return bytes;
  });
  if (!vectors) throw damage();
  return vectors;
}

export function comparerFor(
  site: SiteState,
  pack: string,
  host: Partial<Pick<EdgeHost, "model" | "warnOnce" | "sawDamage">>,
): Compare {
  async function compare({ url, ...endpoint }: Endpoint, queries: string[], stamp?: string) {
    const set = await vectorSetOf(site);
    const collection = set?.collections[pack];
    if (!site.snapshot || !set || !collection || (stamp && stamp !== collection.stamp)) return undefined;
    const prefix = meaningOf(site.plan.config)?.queryPrefix ?? "";
    const [probe, ...vectors] = await embed(
      { url, ...endpoint },
      [PROBE, ...queries.map((query) => prefix + query)],
      FOR_A_QUERY,
    );
    if (!probe || !isSameModel(set.probe, probe)) throw new Error("another model answers than made the vectors");

    const { count, chance, spread } = collection;
    const found = vectors.map(() => new Float32Array(count));
    for (const file of filesOfCollection(collection)) {
      const bytes = await readVectors(site.snapshot, file);
      for (const [i, vector] of vectors.entries()) found[i]?.set(cosines(vector, bytes), file.first);
    }
    return found.map((all) => all.map((cosine) => (cosine - chance) / spread));
  }

  return async (queries, stamp) => {
    const endpoint = host.model?.();
    if (!endpoint || (failed?.url === endpoint.url && failed.until > Date.now())) return undefined;
    return compare(endpoint, queries, stamp).catch((error) => {
      noteDamage(host, error);
      failed = { url: endpoint.url, until: Date.now() + REST_AFTER_FAILURE_MS };
      host.warnOnce?.("meaning", `A search went by words alone: ${messageOf(error)}.`);
      return undefined;
    });
  };
}
