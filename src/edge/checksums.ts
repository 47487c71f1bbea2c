// A server uses no byte of a snapshot that is not as it was written.
import { ToolError } from "../core/errors.ts";
import { META_FILE, openSnapshot, parseJson, type Snapshot, type SnapshotMeta, snapshotOf } from "../core/snapshot.ts";

/** In a snapshot's own folder. The snapshot's id is a hash of this list and of snapshot.json, and so vouches for both. */
export const CHECKSUMS_FILE = "checksums.json";

export type Checksums = [name: string, checksum: string][];
type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

export class DamagedFile extends ToolError {
  /** From the folder that holds snapshot.json. */
  readonly file: string;

  constructor(file: string) {
    super("unavailable", `The site's index has a damaged file, ${file}. Try again shortly, or read pages directly.`);
    this.file = file;
  }
}

export function noteDamage(host: { sawDamage?(file: string): void }, error: unknown): undefined {
  if (error instanceof DamagedFile) host.sawDamage?.(error.file);
}

export async function checksumOf(bytes: Uint8Array, algorithm = "SHA-1"): Promise<string> {
  const digest = await crypto.subtle.digest(algorithm, bytes as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What a snapshot's id is the SHA-256 of. */
export const identityOf = (checksums: Checksums, meta: Omit<SnapshotMeta, "id">): string =>
  JSON.stringify([checksums, { ...meta, id: undefined }]);

/** Parses a stored JSON file that has no checksum. */
export function parseStored<T>(file: string, bytes: Uint8Array = new Uint8Array()): T {
  try {
    return parseJson<T>(bytes);
  } catch {
    throw new DamagedFile(file);
  }
}

/** Empty for a snapshot that was written without them. */
export async function readChecksums(meta: SnapshotMeta, readFile: ReadFile): Promise<Map<string, string>> {
  if (!meta.hasChecksums) return new Map();
  const file = `${meta.id}/${CHECKSUMS_FILE}`;
  const checksums = parseStored<Checksums>(file, await readFile(file));
  const id = await checksumOf(new TextEncoder().encode(identityOf(checksums, meta)), "SHA-256");
  if (!id.startsWith(meta.id)) throw new DamagedFile(`${META_FILE} or ${file}`);
  return new Map(checksums);
}

/** Its `read` and `load` throw a `DamagedFile` for a file that has changed or gone. */
export function checkedSnapshot(meta: SnapshotMeta, readFile: ReadFile, cacheBytes?: number): Snapshot {
  // A value, not a promise: on Workers a request may not wait for another request's I/O.
  let checksums: Map<string, string> | undefined;
  async function readChecked(path: string) {
    checksums ??= await readChecksums(meta, readFile);
    const [expected, bytes] = [checksums.get(path.slice(meta.id.length + 1)), await readFile(path)];
    if (expected && (!bytes || (await checksumOf(bytes)) !== expected)) throw new DamagedFile(path);
    return bytes;
  }
  return snapshotOf(meta, readChecked, cacheBytes);
}

export async function openCheckedSnapshot(readFile: ReadFile, cacheBytes?: number): Promise<Snapshot | undefined> {
  const opened = await openSnapshot(readFile).catch((error) => {
    throw error instanceof SyntaxError ? new DamagedFile(META_FILE) : error;
  });
  return opened && checkedSnapshot(opened.meta, readFile, cacheBytes);
}
