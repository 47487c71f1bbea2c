import type { Postings } from "./format.ts";
import type { Entry, IndexReader } from "./reader.ts";

/** A term of the newer pages, with what the older index has of it. */
type JoinedEntry = Entry & { older?: Entry; newer?: Entry };

/**
 * Reads a small index of changed pages as the end of a large one, so that both are ranked by the same counts.
 * The older passages of the `replaced` paths have no text, which closes their pages.
 */
export function amendedIndex(older: IndexReader, newer: IndexReader, replaced: string[]): IndexReader {
  const [passages, pages, blocks] = [older.passageCount, older.mainPages.length, older.blockStarts.length];
  const pageOf = new Uint32Array(passages + newer.passageCount);
  pageOf.set(older.pageOf);
  pageOf.set(
    newer.pageOf.map((page) => page + pages),
    passages,
  );
  const standings = new Uint8Array(pageOf.length);
  standings.set(older.standings);
  standings.set(newer.standings, passages);

  async function newerEntries(shard: number): Promise<Entry[]> {
    const [from = "", to] = older.shardStarts.slice(shard, shard + 2);
    const [first, last] = [newer.shardOf(from), to ? newer.shardOf(to) : newer.shardStarts.length - 1];
    const shards = await Promise.all(Array.from({ length: last - first + 1 }, (_, i) => newer.shard(first + i)));
    return shards.flat().filter(({ term }) => older.shardOf(term) === shard);
  }

  return {
    ...older,
    passageCount: pageOf.length,
    pageOf,
    standings,
    pageStarts: [...older.pageStarts.slice(0, -1), ...newer.pageStarts.map((start) => start + passages)],
    mainPages: [...older.mainPages, ...newer.mainPages.map((page) => page + pages)],
    catalog: async () => [...(await older.catalog()), ...(await newer.catalog())],
    blockOf: (passage) => (passage < passages ? older.blockOf(passage) : blocks + newer.blockOf(passage - passages)),
    async block(block) {
      const isOlder = block < blocks;
      const read = await (isOlder ? older.block(block) : newer.block(block - blocks));
      return (passage) => {
        const stored = read(isOlder ? passage : passage - passages);
        return isOlder && stored && replaced.includes(stored.path) ? undefined : stored;
      };
    },
    async shard(shard) {
      const entries = new Map<string, JoinedEntry>((await older.shard(shard)).map((entry) => [entry.term, entry]));
      for (const entry of await newerEntries(shard)) {
        const known = entries.get(entry.term);
        const [count, list] = [entry.count + (known?.count ?? 0), known?.list ?? 0];
        entries.set(entry.term, { ...entry, count, list, older: known, newer: entry });
      }
      return [...entries.values()];
    },
    async postings(entry: JoinedEntry) {
      if (!entry.newer) return older.postings(entry);
      const first = entry.older && (await older.postings(entry.older));
      return chain(first, entry.older?.count ?? 0, await newer.postings(entry.newer), passages);
    },
  };
}

/** `second`'s passages are numbered from `offset`. */
function chain(first: Postings | undefined, count: number, second: Postings, offset: number): Postings {
  let [read, passage] = [0, 0];
  return {
    next() {
      const at = read++;
      if (!first || at >= 2 * count) return second.next() + (at === 2 * count ? offset - passage : 0);
      const value = first.next();
      if (at % 2 === 0) passage += value;
      return value;
    },
  };
}
