import { isObject } from "./json.ts";
import type { ContentSelectors } from "./page-document.ts";

export const SNAPSHOT_VERSION = 1;
/** Names the current snapshot, whose files are in the folder `<id>/` beside it. */
export const META_FILE = "snapshot.json";
/** What repeats across the site's pages, as `learnTemplate` found it. */
export const TEMPLATE_FILE = "template.json";
export const NOT_INDEXED = "The site is still being indexed. Try again in a few seconds.";
/** Bytes of snapshot files whose parsed form stays in memory. A Worker has 128 MB in all. */
const CACHE_BYTES = 24 * 2 ** 20;

export interface SnapshotMeta {
  version: typeof SNAPSHOT_VERSION;
  /** A hash of the content: equal sites give equal ids. */
  id: string;
  title: string;
  description?: string;
  pageCount: number;
  /** The first crawl is still under way. */
  partial?: true;
  /** Its folder lists a checksum for each file. */
  hasChecksums?: true;
  /** The pages were read in a browser, so their HTML alone does not hold their text. */
  rendered: boolean;
  /** The config's `exclude` when the site was indexed. */
  exclude: string[];
  /** The selectors the pages were converted with. */
  selectors: ContentSelectors;
  /** Each pack's survey summary. */
  packs: Record<string, unknown>;
}

/** Everything known about a site, as immutable public files. The same on disk, on a static host and at the edge. */
export interface Snapshot {
  meta: SnapshotMeta;
  /** A pack's file is named `<pack id>/<name>`. */
  read(name: string): Promise<Uint8Array | undefined>;
  /** Reads and parses a file, through a bounded cache. Use one `parse` per name. A value may state its `byteLength`. */
  load<T>(name: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T | undefined>;
  /** Only on a server, while a large site's next snapshot is being built. */
  amendment?: Amendment;
}

/** Pages that changed since a snapshot was built: a small snapshot with their text and their search index alone. */
export interface Amendment {
  snapshot: Snapshot;
  /** The paths whose older text no longer counts, whether they changed or went. */
  replaces: string[];
}

export function parseJson<T>(bytes: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Opens the current snapshot of a snapshot folder, given a way to read the folder's files. */
export async function openSnapshot(
  readFile: (path: string) => Promise<Uint8Array | undefined>,
  cacheBytes = CACHE_BYTES,
): Promise<Snapshot | undefined> {
  const metaBytes = await readFile(META_FILE);
  if (!metaBytes) return undefined;
  const meta = parseJson<SnapshotMeta>(metaBytes);
  if (!isObject(meta) || meta.version !== SNAPSHOT_VERSION || !/^\w+$/.test(meta.id)) {
    throw new Error(`${META_FILE} is not a version ${SNAPSHOT_VERSION} snapshot; upgrade Toolfront or index again`);
  }

  return snapshotOf(meta, readFile, cacheBytes);
}

export function snapshotOf(
  meta: SnapshotMeta,
  readFile: (path: string) => Promise<Uint8Array | undefined>,
  cacheBytes = CACHE_BYTES,
): Snapshot {
  // Values, not promises: on Workers a request may not wait for another request's I/O.
  // In the order of their last use. A library's cache would cost a static site's search 7 kB.
  const cache = new Map<string, { value: unknown; size: number }>();
  let held = 0;
  function keep(name: string, entry: { value: unknown; size: number }): void {
    held += entry.size - (cache.get(name)?.size ?? 0);
    cache.delete(name);
    cache.set(name, entry);
    for (const [oldest, { size }] of cache) {
      if (held <= cacheBytes) break;
      cache.delete(oldest);
      held -= size;
    }
  }
  const read = (name: string) => readFile(`${meta.id}/${name}`);
  return {
    meta,
    read,
    async load<T>(name: string, parse: (bytes: Uint8Array) => T | Promise<T>) {
      const cached = cache.get(name);
      if (cached) keep(name, cached);
      if (cached) return cached.value as T;
      const bytes = await read(name);
      if (!bytes) return undefined;
      const value = await parse(bytes);
      const unpacked = isObject(value) && typeof value.byteLength === "number" ? value.byteLength : 0;
      const size = 1024 + Math.max(bytes.length, unpacked);
      if (size <= cacheBytes) keep(name, { value, size });
      return value;
    },
  };
}
