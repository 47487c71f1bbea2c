import { on } from "node:events";
import { basePath, meaningOf } from "../../config/derived.ts";
import type { SnapshotMeta } from "../../core/snapshot.ts";
import { vectorsCacheFile } from "../indexing/data-folder.ts";
import type { Indexing } from "../indexing/index-once.ts";
import { MeaningProcess } from "./process.ts";

/** Gives an exported snapshot its vectors, if the config has a model. A failure is only reported: words still work. */
export async function embedOnce(
  meta: SnapshotMeta,
  siteKey: string,
  { config, out, log, apart }: Indexing,
): Promise<void> {
  const setting = meaningOf(config);
  if (!setting) return;
  const meaning = new MeaningProcess(log);
  const keepAlive = setInterval(() => {}, 60_000);
  const site = { config, base: basePath(config), folder: out, meta };
  meaning.follow({ setting, site, cacheFile: apart?.data && vectorsCacheFile(apart.data, siteKey) });
  for await (const [{ state }] of on(meaning, "status")) if (state === "ready" || state === "failing") break;
  meaning.follow();
  clearInterval(keepAlive);
}
