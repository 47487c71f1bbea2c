import type { Nearness } from "../../../core/meaning.ts";
import type { Snapshot } from "../../../core/snapshot.ts";
import type { Matches } from "./match.ts";
import { openCatalog } from "./read.ts";

// Chosen on the shop's questions in bench/meaning/tuning.json.
const NEAR_ENOUGH = 0.3;
/** A sort by price puts any stray match first, so only those close to the best are kept. */
const MAX_BEHIND_BEST = 0.8;
const WORDS_BONUS = 0.5;

export async function productTexts(snapshot: Snapshot): Promise<string[]> {
  const catalog = await openCatalog(snapshot);
  const texts: string[] = [];
  for (const { path, title } of await catalog.cards([...Array(catalog.count).keys()])) {
    const { category, description = "" } = (await catalog.product(path)) ?? {};
    texts.push(`${[title, category].filter(Boolean).join(", ")}\n${description}`);
  }
  return texts;
}

/** For a query whose words no product's name answers. Undefined where nothing is near. */
export function matchByMeaning(byWords: Matches, nearness: Nearness): Float32Array | undefined {
  const hasAllWords = (product: number) => byWords.lacking.length === 0 && !!byWords.scores[product];
  const scores = nearness.map((near, product) => near + (byWords.scores[product] ? WORDS_BONUS : 0));
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  if (best < NEAR_ENOUGH) return undefined;
  return scores.map((score, product) =>
    score > best - MAX_BEHIND_BEST || hasAllWords(product) ? Math.exp(score - best) : 0,
  );
}
