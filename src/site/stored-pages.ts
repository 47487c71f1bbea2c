import { hash32 } from "../core/hash.ts";
import type { SurveyedSite } from "../core/pack.ts";
import type { PageDocument } from "../core/page-document.ts";
import type { Address } from "../core/paths.ts";
import { endsRun, steppedSize } from "../core/runs.ts";
import { outlineOf, writeOnce } from "../core/site-memory.ts";
import { parseJson, type Snapshot } from "../core/snapshot.ts";
import { addressOf, isSamePage, spellingOf, stemOf } from "./addresses.ts";

/** With the search index, a site of any size then stays under a Worker's limit of 20,000 assets. */
export const MAX_PAGE_FILES = 4000;
/** Neighbouring pages share a file up to this size, or a larger one where MAX_PAGE_FILES demands it. */
const PAGE_FILE_CHARS = 32_000;
const ADDRESSES_PER_SHARD = 400;

export interface ContentSummary {
  base: string;
  /** How many files the directory of stored pages is split into. */
  shards: number;
}

/** An address, and where its page is stored. */
type DirectoryEntry = [path: string, file: number, position: number];

const shardName = (shard: number) => `directory/${shard}.json`;
const fileName = (file: number) => `pages/${file}.json`;

/** `nextPages` holds, by path, where a list goes on. */
export function storePages(
  site: Pick<SurveyedSite<unknown>, "base" | "pages" | "aliases" | "write" | "memory">,
  nextPages = new Map<string, string>(),
): ContentSummary {
  const { base, pages, aliases, write } = site;
  const outlined = pages.map((page) => ({ page, ...outlineOf(site, page) }));
  const total = outlined.reduce((sum, { length }) => sum + length, 0);
  // Within a run, any two files in a row hold more than `fileChars`, which bounds their number.
  const fileChars = steppedSize(PAGE_FILE_CHARS, (2.2 * total) / MAX_PAGE_FILES);
  const files: (typeof outlined)[] = [];
  const places = new Map<string, [file: number, position: number]>();
  let file: typeof outlined = [];
  let used = Number.POSITIVE_INFINITY;
  for (const entry of outlined) {
    if (used + entry.length > fileChars) {
      file = [];
      files.push(file);
      used = 0;
    }
    places.set(entry.page.path, [files.length - 1, file.push(entry) - 1]);
    used += endsRun(entry.page.path, entry.length, fileChars) ? Number.POSITIVE_INFINITY : entry.length;
  }
  for (const [index, stored] of files.entries()) {
    const key = stored.map(({ page, digest }) => digest + (nextPages.get(page.path) ?? "")).join();
    const whole = (page: PageDocument): PageDocument => {
      const { markdown, sections, path } = page;
      return { ...page, markdown, sections, hyphenated: undefined, nextPage: nextPages.get(path) };
    };
    writeOnce(site, fileName(index), key, () => JSON.stringify(stored.map(({ page }) => whole(page))));
  }

  const paths = new Set([...places.keys(), ...[...aliases.keys()].sort()]);
  const shards = Math.ceil(paths.size / ADDRESSES_PER_SHARD) || 1;
  const directory = Array.from({ length: shards }, (): DirectoryEntry[] => []);
  for (const path of paths) {
    const place = places.get(path) ?? places.get(aliases.get(path) ?? path);
    if (place) directory[hash32(stemOf(addressOf(path))) % shards]?.push([path, ...place]);
  }
  for (const [index, entries] of directory.entries()) write(shardName(index), JSON.stringify(entries));
  return { base, shards };
}

function parseShard(bytes: Uint8Array): Map<string, DirectoryEntry[]> {
  const byStem = new Map<string, DirectoryEntry[]>();
  for (const entry of parseJson<DirectoryEntry[]>(bytes)) {
    const stem = stemOf(addressOf(entry[0]));
    byStem.set(stem, [...(byStem.get(stem) ?? []), entry]);
  }
  return byStem;
}

/** The indexed page at this address, under any of its spellings and aliases. */
export async function findStoredPage(snapshot: Snapshot, url: URL): Promise<PageDocument | undefined> {
  const [page, { amendment }] = [await findIn(snapshot, url), snapshot];
  if (!amendment || (page && !amendment.replaces.includes(page.path))) return page;
  return findIn(amendment.snapshot, page ? new URL(url.origin + page.path) : url);
}

/** The address as the index spells it, without a look at the page's text. It may be an alias. */
export async function findStoredPath(snapshot: Snapshot, url: Address): Promise<string | undefined> {
  const { amendment } = snapshot;
  return ((await entryIn(snapshot, url)) ?? (amendment && (await entryIn(amendment.snapshot, url))))?.[0];
}

async function entryIn(snapshot: Snapshot, url: Address): Promise<DirectoryEntry | undefined> {
  const { shards } = snapshot.meta.packs.content as ContentSummary;
  const stem = stemOf(url);
  const shard = await snapshot.load(`content/${shardName(hash32(stem) % shards)}`, parseShard);
  const entries = shard?.get(stem) ?? [];
  return (
    entries.find(([path]) => spellingOf(addressOf(path)) === spellingOf(url)) ??
    entries.find(([path]) => isSamePage(addressOf(path), url)) ??
    entries[0]
  );
}

async function findIn(snapshot: Snapshot, url: URL): Promise<PageDocument | undefined> {
  const entry = await entryIn(snapshot, url);
  if (!entry) return undefined;
  const [, file, position] = entry;
  return (await snapshot.load(`content/${fileName(file)}`, parseJson<PageDocument[]>))?.[position];
}

/** Every stored page, a file at a time. */
export async function* storedPages(snapshot: Snapshot): AsyncGenerator<PageDocument> {
  for (let file = 0; ; file++) {
    const bytes = await snapshot.read(`content/${fileName(file)}`);
    if (!bytes) return;
    yield* parseJson<PageDocument[]>(bytes);
  }
}
