import type { Nearness } from "../../core/meaning.ts";
import { markdownToPlainText } from "../../text/plain-text.ts";
import type { Question } from "./facts.ts";
import type { Candidate } from "./match.ts";

// Chosen on the tuning questions of bench/meaning and bench/faq-questions.json, on test/facts/small-faqs.js and on every second one of
// the benchmark's unrelated questions.
/** How near an entry must be to answer by meaning alone, and where words agree. */
const NEAR_ENOUGH = { alone: 1.5, withWords: 1 };
/** A small FAQ leaves most of its own subject open, and questions on that are nearer than chance. */
const smallFaqMargin = (entries: number) => 22 / (entries + 12);
/** What the best match by words gains. The second gains half of it. */
const WORDS_BONUS = 1;
const MAX_BEHIND_BEST = 2;

export const candidateOfQuestion = ({ question, answer }: Question): Candidate => ({
  title: question,
  body: markdownToPlainText(answer),
});

export const textOf = ({ title, body }: Candidate): string => `${title}\n${body}`;

/** The indexes of the entries that fit, best first, given those that fit by words. */
export function withMeaning(byWords: number[], nearness: Nearness): number[] {
  const alone = NEAR_ENOUGH.alone + smallFaqMargin(nearness.length);
  const ranked = [...nearness]
    .map((near, index) => {
      const rank = byWords.indexOf(index) + 1;
      return {
        index,
        fits: near >= (rank ? NEAR_ENOUGH.withWords : alone),
        score: near + (rank && WORDS_BONUS / rank),
      };
    })
    .sort((a, b) => b.score - a.score);
  const best = ranked.find(({ fits }) => fits);
  if (!best) return [];
  const least = Math.max(best.score - MAX_BEHIND_BEST, smallFaqMargin(nearness.length));
  return ranked.filter(({ index, score }) => index === best.index || score >= least).map(({ index }) => index);
}
