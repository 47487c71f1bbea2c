import type { StoredPassage } from "./format.ts";

const MENTION_BONUS = 0.2;
const MAX_MENTIONS = 2;
/** A name that no ordinary word can be taken for: a function's before its bracket, or one in camel case. */
const CODE_NAME = /\w+\(|\b[A-Z]\w*[a-z][A-Z]\w*|\b[A-Z]{2,}[a-z]\w*/;

interface Scored {
  stored: StoredPassage;
  score: number;
}

/** What a hit's score is multiplied by when other good hits name its entry: they are pointing at the answer. */
export function mentionFactor(hit: Scored, hits: Scored[]): number {
  const name = CODE_NAME.exec(hit.stored.section ?? "")?.[0];
  if (!name) return 1;
  const mention = RegExp(`\\b${name.endsWith("(") ? name.replace("(", "\\(") : `${name}\\b`}`);
  const best = Math.max(...hits.map(({ score }) => score));
  const mentions = hits
    .filter((other) => other !== hit && mention.test(other.stored.text))
    .reduce((sum, { score }) => sum + score / best, 0);
  return 1 + MENTION_BONUS * Math.min(mentions, MAX_MENTIONS);
}
