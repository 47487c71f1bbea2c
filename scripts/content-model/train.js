// Trains the model of blocks on ../shared/extraction, and writes its weights. It needs Python with `catboost`.
// What one stage passes to the next is always learnt from other hosts, as it will be in use.
import { writeFileSync } from "node:fs";
import { withContext } from "../../dist/text/content/model/context.js";
import { firstFeatures } from "../../dist/text/content/model/features.js";
import { forestOf } from "../../dist/text/content/model/trees.js";
import { examples, FOLDS } from "./examples.js";
import { fitForest } from "./forest.js";
import { learnVocabulary } from "./vocabulary.js";

const TREES = { first: 100, second: 80 };
const WEIGHTS_FILE = new URL("../../src/text/content/model/weights.ts", import.meta.url);

const all = [...examples()].filter(({ page }) => page.units.length > 0);

function eachFold(work) {
  for (let fold = 0; fold < FOLDS; fold++)
    work(
      all.filter((example) => example.fold !== fold),
      all.filter((example) => example.fold === fold),
    );
}

eachFold((others, own) => {
  const vocabulary = learnVocabulary(others);
  for (const example of own) example.first = firstFeatures(example.page, example.survey, example.url, vocabulary);
});
eachFold((others, own) => {
  const judge = forestOf(fitForest(others, ({ first }) => first, TREES.first));
  for (const example of own) example.second = withContext(example.page, example.first, judge(example.first));
});

const byWeight = (weights) => {
  const lists = {};
  for (const [word, weight] of [...weights].sort()) lists[weight] = lists[weight] ? `${lists[weight]} ${word}` : word;
  return lists;
};
const { names, texts, pages } = learnVocabulary(all);
const weights = {
  names: byWeight(names),
  texts: byWeight(texts),
  pages: pages.map(byWeight),
  first: fitForest(all, ({ first }) => first, TREES.first),
  second: fitForest(all, ({ second }) => second, TREES.second),
};
const NOTICE = `// Written by \`npm run train\`, from the development split of WCXB by Murrough Foley (CC BY 4.0).`;
writeFileSync(
  WEIGHTS_FILE,
  `${NOTICE}\nimport type { Weights } from "./trees.ts";\n\nexport const WEIGHTS: Weights = ${JSON.stringify(weights, null, 2)};\n`,
);
