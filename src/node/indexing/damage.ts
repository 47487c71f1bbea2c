// Finds the files of a snapshot folder that are not as they were written.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { META_FILE, type Snapshot, type SnapshotMeta } from "../../core/snapshot.ts";
import { DamagedFile, readChecksums } from "../../edge/checksums.ts";
import { readVectorSet, readVectors } from "../../edge/meaning.ts";
import { filesOfCollection, VECTORS_FOLDER } from "../../site/meaning/vectors.ts";
import { REPORT_FILE, readReport } from "./data-folder.ts";
import { openStoredSnapshot, readerOf, reopenSnapshot } from "./snapshot-folder.ts";

/** More would tell the owner nothing new. */
const MAX_NAMED = 10;
/** The least size that a cache takes. */
const NO_CACHE = 1;

/** Reads all of the snapshot that is served, or else of the one that the folder names. Paths are from `folder`. */
export async function damagedFiles(folder: string, served?: SnapshotMeta): Promise<string[]> {
  const damaged: string[] = [];
  async function attempt<Result>(file: string, read: () => Promise<Result>): Promise<Result | undefined> {
    if (damaged.length >= MAX_NAMED) return undefined;
    try {
      return await read();
    } catch (error) {
      if (error instanceof DamagedFile) damaged.push(error.file);
      // A failing disk refuses to read it.
      else if (error instanceof Error && "syscall" in error) damaged.push(file);
      return undefined;
    }
  }

  const named = await attempt(META_FILE, () => openStoredSnapshot(folder));
  if (existsSync(join(folder, REPORT_FILE)) && !readReport(folder)) damaged.push(REPORT_FILE);
  const meta = served ?? named?.meta;
  if (!meta) return damaged;
  const snapshot = reopenSnapshot(folder, meta, NO_CACHE);
  const checksums = await attempt(meta.id, () => readChecksums(meta, readerOf(folder)));
  if (!checksums) return damaged;
  for (const name of checksums.keys()) await attempt(`${meta.id}/${name}`, () => snapshot.read(name));
  const vectors = `${meta.id}/${VECTORS_FOLDER}`;
  await attempt(vectors, () => checkVectors(snapshot, join(folder, vectors)));
  return damaged;
}

async function checkVectors(snapshot: Snapshot, folder: string): Promise<void> {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!name.endsWith(".json")) continue;
    const read = () => readVectorSet(snapshot, `${VECTORS_FOLDER}/${name}`);
    const set = await read();
    try {
      for (const collection of Object.values(set?.collections ?? {}))
        for (const file of collection ? filesOfCollection(collection) : []) await readVectors(snapshot, file);
    } catch (error) {
      // Otherwise new vectors have just taken the place of these.
      if (JSON.stringify(set) === JSON.stringify(await read())) throw error;
    }
  }
}
