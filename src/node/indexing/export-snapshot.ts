import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ConfigError } from "../../config/parse.ts";
import { META_FILE, type SnapshotMeta } from "../../core/snapshot.ts";
import { DamagedFile } from "../../edge/checksums.ts";
import { plan } from "../../edge/plan.ts";
import { BINARIES_FOLDER, INDEXED_FILE, type IndexedRecord, snapshotMismatch } from "../../edge/ready-snapshot.ts";
import { readBinary } from "../binaries.ts";
import type { Log } from "../log.ts";
import { embedOnce } from "../meaning/embed-once.ts";
import type { Target } from "../target.ts";
import { type Indexing, indexTarget } from "./index-once.ts";
import { openStoredSnapshot, pruneSnapshots } from "./snapshot-folder.ts";

const SCRAPS = /^(\.|draft-|lost\+found$)/;
const OWN_NAMES = new RegExp(`^(${META_FILE}|${INDEXED_FILE}|${BINARIES_FOLDER}|[\\da-f]{16})$`);

/** Publishes a site's snapshot in a folder that replicas read, or that a Worker takes as its assets. */
export async function exportSnapshot(target: Target, indexing: Indexing): Promise<SnapshotMeta> {
  const { config, out } = indexing;
  const previous = await lastSnapshotIn(out, indexing.log);
  const at = new Date().toISOString();
  const meta = await indexTarget(target, indexing);
  await writeFileAtomic(
    join(out, INDEXED_FILE),
    JSON.stringify({ version: 1, id: meta.id, at } satisfies IndexedRecord),
  );
  const planned = plan(config, meta, { server: true });
  // Replicas read the previous one until they notice this one.
  await pruneSnapshots(out, [meta.id, previous && !snapshotMismatch(previous, planned) ? previous.id : undefined]);

  const binaries = join(out, BINARIES_FOLDER);
  rmSync(binaries, { recursive: true, force: true });
  for (const name of planned.binaries) {
    mkdirSync(binaries, { recursive: true });
    await writeFileAtomic(join(binaries, name), await readBinary(name));
  }
  await embedOnce(meta, `index ${"url" in target ? target.url : target.folder}`, indexing);
  return meta;
}

/** Old snapshots are removed from the folder, so it must be ours. */
async function lastSnapshotIn(folder: string, log: Log): Promise<SnapshotMeta | undefined> {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isDirectory()) throw new ConfigError(`--out ${folder} is a file. Give a folder.`);
  const snapshot = await openStoredSnapshot(folder).catch((error) => {
    if (error instanceof DamagedFile) log.warn(`${join(folder, error.file)} is damaged, and is made again.`);
    return error instanceof DamagedFile ? null : undefined;
  });
  const isOurs = (name: string) => SCRAPS.test(name) || (snapshot === null && OWN_NAMES.test(name));
  if (snapshot || readdirSync(folder).every(isOurs)) return snapshot?.meta;
  throw new ConfigError(
    `--out ${folder} holds other files than a snapshot of this version. Give a new or empty folder.`,
  );
}
