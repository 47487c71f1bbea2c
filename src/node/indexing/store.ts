// A snapshot folder holds snapshot.json and one folder of files per snapshot id.
import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { META_FILE, openSnapshot, type Snapshot, type SnapshotMeta } from "../../core/snapshot.ts";
import { codeOf } from "../errors.ts";

const ID_LENGTH = 16;
const DRAFT_PREFIX = "draft-";
/** One query on a site of 5,000 long pages reads about 1 MiB, once parsed. */
const CACHE_BYTES = 128 * 2 ** 20;
/** An older draft was left by a process that died; a newer one may be another process's. */
const ABANDONED_AFTER_MS = 3_600_000;

export function openStoredSnapshot(folder: string): Promise<Snapshot | undefined> {
  return openSnapshot(async (path) => {
    try {
      return await readFile(join(folder, path));
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }, CACHE_BYTES);
}

/** Collects a snapshot's files out of sight. Only `publish` changes what readers see, in one rename. */
export class SnapshotWriter {
  readonly #folder: string;
  readonly #draft: string;
  readonly #hash = createHash("sha256");

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#draft = mkdtempSync(join(folder, DRAFT_PREFIX));
    // mkdtemp makes it private, but a web server may be the reader.
    chmodSync(this.#draft, 0o755);
  }

  write(name: string, content: string | Uint8Array): void {
    const path = join(this.#draft, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    this.#hash.update(`${name} ${content.length} `).update(content);
  }

  publish(described: Omit<SnapshotMeta, "id">): SnapshotMeta {
    const id = this.#hash.update(JSON.stringify(described)).digest("hex").slice(0, ID_LENGTH);
    const meta = { ...described, id };
    const final = join(this.#folder, id);
    if (!existsSync(final)) renameSync(this.#draft, final);
    writeFileAtomic.sync(join(this.#folder, META_FILE), JSON.stringify(meta));
    return meta;
  }

  /** Removes whatever was not published. */
  discard(): void {
    rmSync(this.#draft, { recursive: true, force: true });
  }
}

/** Removes the snapshots that are not in `keep`, and abandoned drafts. Nothing else in the folder is touched. */
export async function pruneSnapshots(folder: string, keep: (string | undefined)[]): Promise<void> {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const isOld = name.length === ID_LENGTH && /^[\da-f]+$/.test(name) && !keep.includes(name);
    const modified = name.startsWith(DRAFT_PREFIX) && statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (isOld || (modified && Date.now() - modified > ABANDONED_AFTER_MS)) {
      // Renamed first: a half-removed folder must never be taken for a whole snapshot.
      const doomed = isOld ? join(folder, DRAFT_PREFIX + name) : path;
      if (isOld) renameSync(path, doomed);
      await rm(doomed, { recursive: true, force: true });
    }
  }
}
