// Comparing words as a reader would.

export const fold = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();

export const wordsIn = (text: string): string[] => fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Whole words, but any run of letters in a script without spaces. */
export function hasPhrase(text: string, phrase: string): boolean {
  const edge = WITHOUT_SPACES.test(phrase) ? "" : " ";
  return ` ${wordsIn(text).join(" ")} `.includes(edge + wordsIn(phrase).join(" ") + edge);
}
