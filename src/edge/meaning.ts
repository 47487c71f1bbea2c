import { meaningOf } from "../config/derived.ts";
import { messageOf } from "../core/errors.ts";
import type { Compare } from "../core/meaning.ts";
import { parseJson } from "../core/snapshot.ts";
import { type Endpoint, embed } from "../site/meaning/endpoint.ts";
import { idOfSetting } from "../site/meaning/setting.ts";
import {
  cosines,
  isSameModel,
  PROBE,
  setFile,
  VECTORS_PER_FILE,
  VECTORS_VERSION,
  type VectorSet,
  vectorsFile,
} from "../site/meaning/vectors.ts";
import type { EdgeHost, SiteState } from "./host.ts";

/** An agent is waiting, and words can answer. */
const FOR_A_QUERY = { timeoutMs: 3000, retries: 0 };
const REST_AFTER_FAILURE_MS = 5000;

let failed: { url: string; until: number } | undefined;

/** The vectors that the config's model has made of this snapshot. */
export async function vectorSetOf({ plan, snapshot }: SiteState): Promise<VectorSet | undefined> {
  const setting = meaningOf(plan.config);
  const bytes = setting && (await snapshot?.read(setFile(idOfSetting(setting))));
  const set = bytes && parseJson<VectorSet>(bytes);
  return set?.version === VECTORS_VERSION ? set : undefined;
}

export function comparerFor(
  site: SiteState,
  pack: string,
  host: Partial<Pick<EdgeHost, "model" | "warnOnce">>,
): Compare {
  async function compare({ url, ...endpoint }: Endpoint, queries: string[], stamp?: string) {
    const set = await vectorSetOf(site);
    const collection = set?.collections[pack];
    if (!set || !collection || (stamp && stamp !== collection.stamp)) return undefined;
    const prefix = meaningOf(site.plan.config)?.queryPrefix ?? "";
    const [probe, ...vectors] = await embed(
      { url, ...endpoint },
      [PROBE, ...queries.map((query) => prefix + query)],
      FOR_A_QUERY,
    );
    if (!probe || !isSameModel(set.probe, probe)) throw new Error("another model answers than made the vectors");

    const { name, count, chance, spread } = collection;
    const found = vectors.map(() => new Float32Array(count));
    for (let first = 0; first < count; first += VECTORS_PER_FILE) {
      const file = vectorsFile(name, first / VECTORS_PER_FILE);
      const bytes = await site.snapshot?.load(file, (packed) => packed);
      if (!bytes) throw new Error(`the snapshot lacks ${file}`);
      for (const [i, vector] of vectors.entries()) found[i]?.set(cosines(vector, bytes), first);
    }
    return found.map((all) => all.map((cosine) => (cosine - chance) / spread));
  }

  return async (queries, stamp) => {
    const endpoint = host.model?.();
    if (!endpoint || (failed?.url === endpoint.url && failed.until > Date.now())) return undefined;
    return compare(endpoint, queries, stamp).catch((error) => {
      failed = { url: endpoint.url, until: Date.now() + REST_AFTER_FAILURE_MS };
      host.warnOnce?.("meaning", `A search went by words alone: ${messageOf(error)}.`);
      return undefined;
    });
  };
}
