// How the script recognises a job's words in what tools say, where a model would understand them.

/** Lower-case words with no plural s. Names in camelCase and snake_case are split too. */
export function wordsOf(text) {
  const spaced = String(text ?? "").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
}

/**
 * 0 unless `text` has every word of `wanted`, and up to 1 the less else it has.
 * `wanted` may list wordings that mean the same: "Save|Submit".
 */
export function fit(wanted, text) {
  const words = wordsOf(text);
  const fits = String(wanted)
    .split("|")
    .map(wordsOf)
    .filter((wording) => wording.length > 0 && wording.every((word) => words.includes(word)));
  return Math.max(0, ...fits.map((wording) => Math.min(1, wording.length / words.length)));
}

/** The first item with the highest score above 0. */
export function best(items, score) {
  const scores = items.map(score);
  const highest = Math.max(0, ...scores);
  return highest > 0 ? items[scores.indexOf(highest)] : undefined;
}

export const firstWording = (wanted) => wanted.split("|")[0];

/** A judge of answers: every one of these phrases must be there. */
export const mentions =
  (...phrases) =>
  (answer) =>
    phrases.every((phrase) => ` ${wordsOf(answer).join(" ")} `.includes(` ${wordsOf(phrase).join(" ")} `));
