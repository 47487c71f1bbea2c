import { isMirrored, listFile, mirror, shardFile, sharedPrefixLength } from "./format.ts";
import type { PostingList } from "./postings.ts";
import { isCorrectable } from "./spelling.ts";

/** Bytes before compression. Past the number of shards, they grow instead: hosts limit how many files a site has. */
const SHARD_BYTES = 5000;
const MAX_SHARDS = 3000;
/** How full a shard must be to end between two terms that share 0, 1, 2, 3 or more letters. Word forms stay together. */
const FILL_TO_CUT = [0.5, 0.7, 1, 1.4, 2.5];
/** A posting takes about two bytes. */
const POSTING_BYTES = 2.2;
const STOP_TERM_SHARE = 0.25;

type Entry = Pick<PostingList, "term"> & { count: number; list?: PostingList };

/** A shard's bytes as they grow. */
class ShardBytes {
  #bytes = new Uint8Array(SHARD_BYTES);
  length = 0;

  push(more: ArrayLike<number>): void {
    if (this.length + more.length > this.#bytes.length) {
      const grown = new Uint8Array(2 * (this.length + more.length));
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#bytes.set(more, this.length);
    this.length += more.length;
  }

  pushVarint(value: number): void {
    const varint: number[] = [];
    let rest = value;
    for (; rest > 127; rest >>>= 7) varint.push((rest & 127) | 128);
    varint.push(rest);
    this.push(varint);
  }

  take(): Uint8Array {
    const taken = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }
}

/**
 * A shard is a line of its terms, then for each term: its number of passages, and either the number of its list file
 * or 0 and its postings. A mirrored word has its number of passages alone.
 */
export function writeShards(
  lists: PostingList[],
  passageCount: number,
  write: (name: string, bytes: Uint8Array) => void,
): { shardStarts: string[]; stopTerms: string[] } {
  const postingCount = lists.reduce((sum, { count }) => sum + count, 0);
  const shardBytes = Math.max(SHARD_BYTES, (postingCount * POSTING_BYTES) / MAX_SHARDS);
  const entries: Entry[] = lists.map((list) => ({ term: list.term, count: list.count, list }));
  for (const { term, count } of lists) {
    if (isCorrectable(term)) entries.push({ term: mirror(term), count });
  }
  entries.sort((a, b) => (a.term < b.term ? -1 : 1));

  const shardStarts = [""];
  const stopTerms: string[] = [];
  let listCount = 0;
  let terms: string[] = [];
  const bytes = new ShardBytes();
  let termBytes = 0;
  const endShard = () => {
    const line = new TextEncoder().encode(`${terms.join(" ")}\n`);
    const shard = new Uint8Array(line.length + bytes.length);
    shard.set(line);
    shard.set(bytes.take(), line.length);
    write(shardFile(shardStarts.length - 1), shard);
    [terms, termBytes] = [[], 0];
  };

  for (const { term, count, list } of entries) {
    const shared = sharedPrefixLength(terms.at(-1) ?? "", term);
    const depth = Math.min(shared - (isMirrored(term) && shared > 0 ? 1 : 0), FILL_TO_CUT.length - 1);
    if (termBytes + bytes.length >= shardBytes * (FILL_TO_CUT[depth] ?? 1)) {
      endShard();
      shardStarts.push(term.slice(0, shared + 1));
    }
    terms.push(term);
    termBytes += term.length;
    bytes.pushVarint(count);
    if (!list) continue;
    if (count * POSTING_BYTES <= shardBytes) {
      bytes.pushVarint(0);
      bytes.push(list.bytes());
    } else {
      bytes.pushVarint(++listCount);
      write(listFile(listCount), list.bytes());
      if (count > passageCount * STOP_TERM_SHARE) stopTerms.push(term);
    }
  }
  endShard();
  return { shardStarts, stopTerms };
}
