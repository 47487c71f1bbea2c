// Where landmarks leave clutter in or content out, a small model of blocks decides. `npm run train` makes it.
// Two forests of boosted trees judge each block: the first by its own features, the second also by its surroundings.
// Its words are English, so in other languages it goes by structure.

import type { TreeMeasures } from "../survey.ts";
import { withContext } from "./context.ts";
import { firstFeatures, typeScores, type Vocabulary } from "./features.ts";
import type { PageParts } from "./parts.ts";
import { forestOf } from "./trees.ts";
import { giveVerdicts } from "./verdicts.ts";
import { WEIGHTS } from "./weights.ts";
import { PAGE_TYPES, pageWords } from "./words.ts";

/** Code blocks and cells. */
const REFERENCE_DATA = 4;
const TELLING_SCORE = 50;

/** Lists of words by their weight. */
const weightsOf = (lists: Record<string, string>) =>
  new Map(
    Object.entries(lists).flatMap(([weight, words]) => words.split(" ").map((word) => [word, Number(weight)] as const)),
  );

function loadModel() {
  const { names, texts, pages, first, second } = WEIGHTS;
  const vocabulary: Vocabulary = { names: weightsOf(names), texts: weightsOf(texts), pages: pages.map(weightsOf) };
  return { vocabulary, first: forestOf(first), second: forestOf(second) };
}

let model: ReturnType<typeof loadModel> | undefined;

/** A manual's landmarks are sound, and each of its lines may be the one that is asked for. */
function isReference({ total }: TreeMeasures, scores: number[]): boolean {
  const isOtherType = PAGE_TYPES.some((type, i) => type !== "reference" && (scores[i] ?? 0) >= TELLING_SCORE);
  return total.data >= REFERENCE_DATA && total.prices === 0 && !isOtherType;
}

export function judgeUnits(page: PageParts, survey: TreeMeasures, url: URL): void {
  model ??= loadModel();
  if (isReference(survey, typeScores(pageWords(survey, url), model.vocabulary))) return;
  const table = firstFeatures(page, survey, url, model.vocabulary);
  giveVerdicts(page, survey, model.second(withContext(page, table, model.first(table))));
}
