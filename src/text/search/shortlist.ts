import type { StoredPassage } from "./format.ts";
import type { IndexReader } from "./reader.ts";
import type { Candidate } from "./score.ts";

/** Text files that one wording may read. With the shards, the lists, the root and the catalog, that makes 48 files. */
const MAX_BLOCKS = 20;

/** Reads the first `count` candidates, passing over closed paths, repeated text and a page's other translations. */
export async function readDistinct(
  index: IndexReader,
  ranked: Candidate[],
  isOpen: (path: string) => boolean,
  count: number,
) {
  const blocks = new Map<number, ReturnType<IndexReader["block"]>>();
  const read = async (candidate: Candidate) => {
    const block = index.blockOf(candidate.passage);
    if (!blocks.has(block) && blocks.size < MAX_BLOCKS) blocks.set(block, index.block(block));
    return { ...candidate, stored: (await blocks.get(block))?.(candidate.passage) };
  };

  const kept: (Candidate & { stored: StoredPassage })[] = [];
  const tried = new Set<number>();
  const closedPages = new Set<number>();
  const seen = new Set<string>();
  while (kept.length < count && blocks.size < MAX_BLOCKS) {
    const open = ranked.filter(({ page }) => !closedPages.has(page));
    const batch = inBestTranslation(open, index.mainPages)
      .filter(({ passage }) => !tried.has(passage))
      .slice(0, count - kept.length);
    if (batch.length === 0) break;
    for (const { stored, ...candidate } of await Promise.all(batch.map(read))) {
      tried.add(candidate.passage);
      if (!stored || !isOpen(stored.path)) {
        closedPages.add(candidate.page);
        continue;
      }
      const keys = [`${stored.path}#${stored.anchor}`, `${stored.section ?? stored.title}\n${stored.text}`];
      if (keys.some((key) => seen.has(key))) continue;
      for (const key of keys) seen.add(key);
      kept.push({ ...candidate, stored });
    }
  }
  return kept;
}

function inBestTranslation(ranked: Candidate[], mainPages: number[]): Candidate[] {
  const chosen = new Map<number | undefined, number>();
  return ranked.filter(({ page }) => {
    if (!chosen.has(mainPages[page])) chosen.set(mainPages[page], page);
    return chosen.get(mainPages[page]) === page;
  });
}
