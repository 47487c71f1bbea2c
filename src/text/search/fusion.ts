// Joins ranking by words with ranking by meaning, and the lists of several wordings.
// The constants were chosen on bench/meaning/tuning.json, and on the visitors' and retrieval questions of the benchmarks.
import type { Nearness } from "../../core/meaning.ts";
import type { StoredPassage } from "./format.ts";
import type { IndexReader } from "./reader.ts";
import type { Candidate } from "./score.ts";

/** Nine in ten questions on other subjects come no nearer. */
export const IS_NEAR = 1.5;
const FAR = -3;
const MAX_NEAREST = 200;
/** What the best match by words gains in nearness, to choose the shortlist, and in the end if it has all the words. */
const WORDS_IN_SHORTLIST = 2;
const WORDS_IN_THE_END = 8;
/** For each step of standing. */
const CITATION_BONUS = 0.2;
/** What words weigh by a factor, meaning weighs by this many times its logarithm. */
const FACTOR_WEIGHT = 2;
const TRANSLATION_PENALTY = 0.2;

type Factors = Map<number, number> | undefined;

function weighed({ standings, pageOf, mainPages }: IndexReader, passage: number, nearness: number, factors: Factors) {
  const page = pageOf[passage] ?? 0;
  return (
    Math.max(nearness, FAR) +
    CITATION_BONUS * (standings[passage] ?? 0) +
    FACTOR_WEIGHT * Math.log(factors?.get(page) ?? 1) -
    (mainPages[page] === page ? 0 : TRANSLATION_PENALTY)
  );
}

/** Best first, with the scores that words gave them. None where neither words nor meaning find anything. */
export function nearestPassages(
  index: IndexReader,
  nearness: Nearness,
  byWords: Candidate[],
  wanted: boolean[] | undefined,
  factors: Factors,
): Candidate[] {
  const scores = new Map(byWords.map(({ passage, score }) => [passage, score]));
  const top = byWords[0]?.score ?? 1;
  const found: (Candidate & { worth: number })[] = [];
  const keepBest = () => found.sort((a, b) => b.worth - a.worth).splice(MAX_NEAREST);
  const least = byWords.length > 0 ? FAR : IS_NEAR;
  let bar = -Infinity;
  for (let passage = 0; passage < nearness.length; passage++) {
    const [page, near] = [index.pageOf[passage] ?? 0, nearness[passage] ?? FAR];
    if (near <= least || wanted?.[page] === false) continue;
    const score = scores.get(passage) ?? 0;
    const worth = weighed(index, passage, near, factors) + (WORDS_IN_SHORTLIST * score) / top;
    if (worth > bar && found.push({ passage, page, score, worth }) >= 2 * MAX_NEAREST)
      bar = keepBest()[0]?.worth ?? bar;
  }
  keepBest();
  return found;
}

/** Words count by how much of the query they cover: a passage that shares one word of five says little. */
export function fusedScore(
  index: IndexReader,
  { passage, sureness, kind }: { passage: number; sureness: number; kind: number },
  shareOfBest: number,
  nearness: Nearness,
  factors: Factors,
): number {
  const meaning = weighed(index, passage, nearness[passage] ?? FAR, factors) + FACTOR_WEIGHT * Math.log(kind);
  return meaning + WORDS_IN_THE_END * sureness ** 2 * shareOfBest;
}

/** Softens the lead of a list's first hit over its second. */
const RANK_OFFSET = 2;
const LEAST_LIST_WEIGHT = 0.1;

/** One hit for each section, by reciprocal rank. A wording that fits the site well has more say. */
export function mergeLists<Ranked extends { stored: StoredPassage; sureness: number }>(lists: Ranked[][]): Ranked[] {
  const merged = new Map<string, { hit: Ranked; votes: number; list: Ranked[] }>();
  const texts = new Map<string, string>();
  for (const list of lists) {
    const weight = LEAST_LIST_WEIGHT + (list[0]?.sureness ?? 0) ** 2;
    for (const [rank, hit] of list.entries()) {
      const { path, anchor, section, title, text } = hit.stored;
      // A copy of a section counts for the one that was found first.
      const content = `${section ?? title}\n${text}`;
      const key = texts.get(content) ?? `${path}#${anchor}`;
      texts.set(content, key);
      const known = merged.get(key);
      if (known?.list === list) continue;
      const votes = (known?.votes ?? 0) + weight / (RANK_OFFSET + rank);
      merged.set(key, { hit: known && known.hit.sureness >= hit.sureness ? known.hit : hit, votes, list });
    }
  }
  return [...merged.values()].sort((a, b) => b.votes - a.votes).map(({ hit }) => hit);
}
