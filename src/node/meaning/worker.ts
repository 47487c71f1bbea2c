// The process that holds the model, and embeds each snapshot in the background.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { messageOf } from "../../core/errors.ts";
import { plan } from "../../edge/plan.ts";
import { embed, endpointOf } from "../../site/meaning/endpoint.ts";
import type { MeaningSetting } from "../../site/meaning/setting.ts";
import { isSameModel, PROBE, unitVector } from "../../site/meaning/vectors.ts";
import { reopenSnapshot } from "../indexing/snapshot-folder.ts";
import { reloadPlugins } from "../plugins/load.ts";
import { lowerProcessPriority } from "../priority.ts";
import { DamagedDatabase, removeDatabase } from "../sqlite.ts";
import { embedSite, TooManyTexts } from "./embed-site.ts";
import type { DamageMessage, MeaningJob, MeaningMessage, MeaningStatus } from "./messages.ts";
import { openModel } from "./model/local-model.ts";
import { MissingRuntime } from "./model/runtime.ts";
import { serveModel } from "./serve-model.ts";
import { VectorCache } from "./vector-cache.ts";

const FOR_A_BATCH = { timeoutMs: 60_000, retries: 4 };
const AFTER_FAILURE_MS = { first: 2000, most: 600_000 };
const PROBE_EVERY_MS = 600_000;
const PROGRESS_EVERY_MS = 250;
/** Each file is read once. */
const SNAPSHOT_CACHE_BYTES = 2 ** 23;

lowerProcessPriority();
process.on("disconnect", () => process.exit());

let opened: Awaited<ReturnType<typeof open>> | undefined;
let cache: VectorCache | undefined;
let sentAt = 0;

function tell(status: MeaningStatus): void {
  if ("done" in status && Date.now() - sentAt < PROGRESS_EVERY_MS) return;
  sentAt = Date.now();
  process.send?.({ status, endpoint: opened?.endpoint } satisfies MeaningMessage);
}

const tellDamage = (damaged: string) => void process.send?.({ damaged } satisfies DamageMessage);

async function open(setting: MeaningSetting) {
  const endpoint = endpointOf(setting, process.env);
  if (endpoint) return { endpoint, embed: (texts: string[]) => embed(endpoint, texts, FOR_A_BATCH) };
  const download = (done: number, total: number) => tell({ state: "downloading", done, total });
  const model = await openModel(setting.model, { download, damaged: tellDamage }).catch((error) => {
    throw error instanceof MissingRuntime
      ? error
      : new Error(`${setting.model} cannot be loaded: ${messageOf(error.cause ?? error)}`);
  });
  return {
    endpoint: await serveModel(model),
    async embed(texts: string[]) {
      const vectors = [];
      for (const text of texts) vectors.push(unitVector([...(await model(text))]));
      return vectors;
    },
  };
}

/** Returns when another model has come to answer under the same name. */
async function work({ setting, site, cacheFile }: MeaningJob, signal: AbortSignal): Promise<void> {
  opened ??= await open(setting);
  const { embed } = opened;
  const [probe = []] = await embed([PROBE]);
  if (site) {
    const { config, base, folder, meta } = site;
    cache ??= new VectorCache(cacheFile);
    const snapshot = reopenSnapshot(folder, meta, SNAPSHOT_CACHE_BYTES);
    await embedSite({
      ...{ setting, embed, cache, signal },
      site: { plan: plan(reloadPlugins(config), meta, { server: true, base }), snapshot },
      folder: join(folder, meta.id),
      onProgress: (done, total) => tell({ state: "embedding", done, total }),
    });
  }
  signal.throwIfAborted();
  tell({ state: site ? "ready" : "waiting" });
  do await sleep(PROBE_EVERY_MS, undefined, { signal });
  while ((await embed([PROBE])).every((now) => isSameModel([...probe], now)));
}

async function keepWorking(job: MeaningJob, signal: AbortSignal): Promise<void> {
  for (let wait = AFTER_FAILURE_MS.first; !signal.aborted; wait = Math.min(2 * wait, AFTER_FAILURE_MS.most)) {
    try {
      await work(job, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof DamagedDatabase) {
        removeDatabase(error.file);
        cache = undefined;
        tellDamage(error.file);
        if (wait === AFTER_FAILURE_MS.first) continue;
      }
      tell({ state: "failing", cause: messageOf(error) });
      if (error instanceof MissingRuntime || error instanceof TooManyTexts) return;
      await sleep(wait, undefined, { signal }).catch(() => {});
    }
  }
}

let latest = new AbortController();
const inTurn = pLimit(1);
process.on("message", (job: MeaningJob) => {
  latest.abort();
  latest = new AbortController();
  void inTurn(keepWorking, job, latest.signal);
});
