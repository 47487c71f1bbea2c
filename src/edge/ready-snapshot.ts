import { parseJson, type SnapshotMeta } from "../core/snapshot.ts";
import type { ContentSummary } from "../site/stored-pages.ts";
import type { Plan } from "./plan.ts";

/** Where `index` puts a plan's `binaries`, for hosts that have no copy of the package's files. */
export const BINARIES_FOLDER = "binaries";

/** Beside snapshot.json, which holds no time so that equal sites build alike. */
export const INDEXED_FILE = "indexed.json";

export interface IndexedRecord {
  version: 1;
  /** Of the snapshot that it speaks of. */
  id: string;
  at: string;
}

/** When the site was read for this snapshot. Undefined where its folder does not say. */
export async function readIndexedAt({ id }: SnapshotMeta, read: (path: string) => Promise<Uint8Array | undefined>) {
  const record = await read(INDEXED_FILE)
    .then((bytes) => bytes && parseJson<IndexedRecord>(bytes))
    .catch(() => undefined);
  return record?.version === 1 && record.id === id ? record.at : undefined;
}

/** Why a snapshot that was made elsewhere may not be served under this plan. */
export function snapshotMismatch(meta: SnapshotMeta, { base, config }: Plan): string | undefined {
  const indexedBase = (meta.packs.content as ContentSummary).base;
  if (indexedBase !== base)
    return `it is of a site under ${indexedBase}, not ${base}. Run \`toolfront index\` with the same "site"`;
  // llms-full.txt and the facts are made once, so they would still hold what has been excluded since.
  if (JSON.stringify(meta.exclude) !== JSON.stringify(config.exclude))
    return 'it was made with another "exclude". Run `toolfront index` again with this config';
  return undefined;
}
