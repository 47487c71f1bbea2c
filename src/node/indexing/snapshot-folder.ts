// A snapshot folder holds snapshot.json and one folder of files per snapshot id.
import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { META_FILE, type Snapshot, type SnapshotMeta } from "../../core/snapshot.ts";
import { CHECKSUMS_FILE, checkedSnapshot, identityOf, openCheckedSnapshot } from "../../edge/checksums.ts";
import { codeOf } from "../errors.ts";

const ID_LENGTH = 16;
const DRAFT_PREFIX = "draft-";
/** One query on a site of 5,000 long pages reads about 1 MiB, once parsed. */
const CACHE_BYTES = 128 * 2 ** 20;
/** An older draft was left by a process that died; a newer one may be another process's. */
const ABANDONED_AFTER_MS = 3_600_000;

const sha1 = (bytes: Uint8Array) => createHash("sha1").update(bytes).digest("hex");

export const readerOf = (folder: string) => async (path: string) => {
  try {
    return await readFile(join(folder, path));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
};

export interface StoredAmendment {
  folder: string;
  meta: SnapshotMeta;
  replaces: string[];
}

/** All that another thread needs to open the same snapshot. */
export interface SnapshotPlace {
  folder: string;
  meta: SnapshotMeta;
  amendment?: StoredAmendment;
}

const places = new WeakMap<Snapshot, SnapshotPlace>();
export const placeOf = (snapshot: Snapshot): SnapshotPlace | undefined => places.get(snapshot);

export async function openStoredSnapshot(folder: string): Promise<Snapshot | undefined> {
  const snapshot = await openCheckedSnapshot(readerOf(folder), CACHE_BYTES);
  if (snapshot) places.set(snapshot, { folder, meta: snapshot.meta });
  return snapshot;
}

export const reopenSnapshot = (folder: string, meta: SnapshotMeta, cacheBytes = CACHE_BYTES): Snapshot =>
  checkedSnapshot(meta, readerOf(folder), cacheBytes);

/** The same snapshot, and its cache, with this amendment or with none. */
export function amend(snapshot: Snapshot, stored: StoredAmendment | undefined): Snapshot {
  const amendment = stored && { snapshot: reopenSnapshot(stored.folder, stored.meta), replaces: stored.replaces };
  const [amended, place] = [{ ...snapshot, amendment }, places.get(snapshot)];
  if (place) places.set(amended, { ...place, amendment: stored });
  return amended;
}

/** Collects a snapshot's files out of sight. Only `publish` changes what readers see, in one rename. */
export class SnapshotWriter {
  /** Files of an earlier snapshot that were not shared, as they had changed. */
  readonly damaged: string[] = [];
  readonly #folder: string;
  readonly #draft: string;
  /** The digest of each file, by its name. */
  readonly #files = new Map<string, string>();
  readonly #folders = new Set<string>();

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#draft = mkdtempSync(join(folder, DRAFT_PREFIX));
    // mkdtemp makes it private, but a web server may be the reader.
    chmodSync(this.#draft, 0o755);
  }

  /** Returns the file's digest. */
  write(name: string, content: string | Uint8Array): string {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    writeFileSync(this.#place(name), bytes);
    const digest = sha1(bytes);
    this.#files.set(name, digest);
    return digest;
  }

  /** Shares a file of an earlier snapshot. False if it is gone or damaged, or the file system has no hard links. */
  link(name: string, source: string, digest: string): boolean {
    try {
      if (sha1(readFileSync(source)) !== digest) {
        this.damaged.push(source);
        return false;
      }
      linkSync(source, this.#place(name));
    } catch {
      return false;
    }
    this.#files.set(name, digest);
    return true;
  }

  /** With their digests. */
  filesIn(folder: string): [string, string][] {
    return [...this.#files].filter(([name]) => name.startsWith(`${folder}/`));
  }

  /** Takes back the files in one folder. */
  remove(folder: string): void {
    rmSync(join(this.#draft, folder), { recursive: true, force: true });
    this.#folders.clear();
    for (const [name] of this.filesIn(folder)) this.#files.delete(name);
  }

  #place(name: string): string {
    const path = join(this.#draft, name);
    const folder = dirname(path);
    if (!this.#folders.has(folder)) mkdirSync(folder, { recursive: true });
    this.#folders.add(folder);
    // It may be a link, whose bytes an older snapshot shares.
    if (this.#files.has(name)) rmSync(path);
    return path;
  }

  publish(given: Omit<SnapshotMeta, "id">): SnapshotMeta {
    const [described, checksums] = [{ ...given, hasChecksums: true as const }, [...this.#files]];
    const id = createHash("sha256").update(identityOf(checksums, described)).digest("hex").slice(0, ID_LENGTH);
    const meta = { ...described, id };
    const final = join(this.#folder, id);
    this.write(CHECKSUMS_FILE, JSON.stringify(checksums));
    if (!existsSync(final)) renameSync(this.#draft, final);
    else {
      // An equal snapshot is there already, perhaps with vectors, and perhaps damaged.
      for (const name of this.#files.keys()) {
        mkdirSync(dirname(join(final, name)), { recursive: true });
        renameSync(join(this.#draft, name), join(final, name));
      }
    }
    writeFileAtomic.sync(join(this.#folder, META_FILE), JSON.stringify(meta));
    return meta;
  }

  /** Removes whatever was not published. */
  discard(): void {
    rmSync(this.#draft, { recursive: true, force: true });
  }
}

/** Removes the snapshots that are not in `keep`, and abandoned drafts. Nothing else in the folder is touched. */
export async function pruneSnapshots(
  folder: string,
  keep: (string | undefined)[],
  draftAgeMs = ABANDONED_AFTER_MS,
): Promise<void> {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const isOld = name.length === ID_LENGTH && /^[\da-f]+$/.test(name) && !keep.includes(name);
    const modified = name.startsWith(DRAFT_PREFIX) && statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (isOld || (modified && Date.now() - modified > draftAgeMs)) {
      // Renamed first: a half-removed folder must never be taken for a whole snapshot.
      const doomed = isOld ? join(folder, DRAFT_PREFIX + name) : path;
      if (isOld) renameSync(path, doomed);
      await rm(doomed, { recursive: true, force: true });
    }
  }
}
