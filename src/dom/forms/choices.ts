// Matching what an agent wrote to a list of choices.

import { closest } from "fastest-levenshtein";
import { fold } from "../../core/phrases.ts";
import { shorten } from "../../core/shorten.ts";

const SUGGESTIONS = 8;
/** Longer guesses are not worth comparing with each choice. */
const MAX_COMPARED_CHARS = 200;

export const quote = (value: unknown): string => JSON.stringify(shorten(`${value}`, 60));

function suggest(names: string[], wanted: string): string {
  if (names.length <= SUGGESTIONS) return `Choices: ${names.map(quote).join(", ") || "none yet"}.`;
  const guess = fold(wanted).slice(0, MAX_COMPARED_CHARS);
  const folded = names.map(fold);
  const nearest = closest(guess, folded);
  const near = names.filter((_, i) => folded[i] === nearest || folded[i]?.includes(guess));
  return `Nearest: ${near.slice(0, SUGGESTIONS).map(quote).join(", ")}.`;
}

export const notAChoice = (names: string[], wanted: string): string =>
  `${quote(wanted)} is not a choice. ${suggest(names, wanted)}`;
