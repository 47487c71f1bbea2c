import { ToolError } from "../../core/errors.ts";
import { loadPacked } from "../../core/packed-file.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import {
  blockFile,
  CATALOG_FILE,
  type CatalogEntry,
  INDEX_VERSION,
  isMirrored,
  listFile,
  type Postings,
  ROOT_FILE,
  type Root,
  type StoredPassage,
  shardFile,
  VarintReader,
} from "./format.ts";

export interface Entry {
  term: string;
  /** How many passages hold it. */
  count: number;
  /** The file with its postings, or 0 where they lie in `shard` from `offset`. */
  list: number;
  shard: Uint8Array;
  offset: number;
}

const DIGIT_ZERO = 48;

export type IndexReader = Awaited<ReturnType<typeof openIndex>>;

export async function openIndex(loadFile: Snapshot["load"]) {
  async function load<T>(name: string, parse: (bytes: Uint8Array) => T): Promise<T> {
    const broken = (why: string) =>
      new ToolError("unavailable", `The search index ${why}. Reload the page, or try {tool:list_site_pages}.`);
    const value = await loadPacked(loadFile, name, parse, broken);
    if (value === undefined) throw broken(`lacks its file ${name}`);
    return value;
  }

  const root = await load(ROOT_FILE, parseRoot);
  return {
    ...root,
    blockOf: (passage: number) => rangeOf(root.blockStarts, passage),
    shardOf: (term: string) => rangeOf(root.shardStarts, term),
    shard: (shard: number) => load(shardFile(shard), parseShard),
    catalog: () => load(CATALOG_FILE, parseJson<CatalogEntry[]>),
    async postings({ list, shard, offset }: Entry): Promise<Postings> {
      return list ? new VarintReader(await load(listFile(list), (bytes) => bytes)) : new VarintReader(shard, offset);
    },
    async block(block: number): Promise<(passage: number) => StoredPassage | undefined> {
      const passages = await load(blockFile(block), parseJson<StoredPassage[]>);
      return (passage) => passages[passage - (root.blockStarts[block] ?? 0)];
    },
  };
}

function parseRoot(bytes: Uint8Array) {
  const root = parseJson<Root>(bytes);
  if (root.version !== INDEX_VERSION) {
    throw new ToolError("unavailable", "The search index is from another version of Toolfront. Index the site again.");
  }
  const pageStarts = startsOf(root.passagesPerPage);
  const pageOf = new Uint32Array(root.standings.length);
  for (const [page, start] of pageStarts.entries()) pageOf.fill(page, start, pageStarts[page + 1]);
  return {
    passageCount: pageOf.length,
    pageOf,
    /** By page, and one more for the end. */
    pageStarts,
    blockStarts: startsOf(root.passagesPerBlock),
    mainPages: root.mainTranslation.map((ahead, page) => page + ahead),
    standings: new TextEncoder().encode(root.standings).map((digit) => digit - DIGIT_ZERO),
    otherVersions: root.otherVersions ?? [],
    languages: root.languages ?? [],
    shardStarts: root.shardStarts,
    stopTerms: new Set(root.stopTerms),
    endings: new Set(root.endings),
  };
}

function parseShard(shard: Uint8Array): Entry[] {
  const lineEnd = shard.indexOf(10);
  const terms = lineEnd > 0 ? new TextDecoder().decode(shard.subarray(0, lineEnd)).split(" ") : [];
  const reader = new VarintReader(shard, lineEnd + 1);
  return terms.map((term) => {
    const count = reader.next();
    const list = isMirrored(term) ? 0 : reader.next();
    const entry = { term, count, list, shard, offset: reader.offset };
    if (!list && !isMirrored(term)) for (let i = 0; i < 2 * count; i++) reader.next();
    return entry;
  });
}

function startsOf(sizes: number[]): number[] {
  const starts = [0];
  for (const size of sizes) starts.push((starts.at(-1) ?? 0) + size);
  return starts;
}

/** The last of the ascending `starts` that is not past `value`. */
function rangeOf<T extends string | number>(starts: T[], value: T): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? value) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
