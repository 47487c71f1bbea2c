// What a token is also indexed under, so that a query finds it by a part.
import { type Term, termsOf } from "./tokens.ts";

const PART_WEIGHT = 0.5;
const MIN_PART_CHARS = 4;
/** A word with more soft hyphens is broken at its syllables, and only its beginnings and ends may be words. */
const MAX_PIECES = 4;

/** `socket.bind` in `net.socket.bind`. */
function innerNames(token: string): string[] {
  const names = token.split(/\.|::/);
  if (names.length < 3 || names.some((name) => /^\d/.test(name))) return [];
  return names.slice(1).map((name, i) => `${names[i]}.${name}`);
}

/** `schleifmaschine` in `Boden&shy;schleif&shy;maschine`. */
function innerWords(token: string): string[] {
  const pieces = token.split("\u00ad");
  const words: string[] = [];
  for (let from = 0; from < pieces.length; from++) {
    for (let to = from + 1; to <= pieces.length; to++) {
      const atEdges = Number(from === 0) + Number(to === pieces.length);
      if (atEdges === 1 || (atEdges === 0 && pieces.length <= MAX_PIECES)) words.push(pieces.slice(from, to).join(""));
    }
  }
  return words.filter((word) => word.length >= MIN_PART_CHARS);
}

export function innerTermsOf(token: string): Term[] {
  if (!/[.:\u00ad]/.test(token)) return [];
  return [...innerNames(token), ...innerWords(token)].flatMap((part) =>
    termsOf(part)
      .slice(0, 1)
      .map(({ text }) => ({ text, weight: PART_WEIGHT })),
  );
}
