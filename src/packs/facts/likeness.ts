export const SAME_WORD = 0.85;
const RELATED_WORD = 0.5;

/**
 * How surely two folded words are forms of one, from 0 to 1. It knows no grammar: in most languages the forms of
 * a word share all but a short ending, and a compound holds its parts.
 */
export function likeness(asked: string, known: string): number {
  if (asked === known) return 1;
  const [short, long] = asked.length < known.length ? [asked, known] : [known, asked];
  if (short.length < 3) return 0;
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  if (shared < 3)
    return short.length >= 5 && long.length - short.length >= 2 && long.includes(short) ? RELATED_WORD : 0;
  if (/\d/.test(long)) return 0;

  const [shortEnding, longEnding] = [short.length - shared, long.length - shared];
  if (shared === 3) {
    // `key` and `keys`; `hex`, typed for `hexadecimal`; `copy` and `copies`.
    if (shortEnding === 0) return longEnding === 1 ? SAME_WORD : short === asked || longEnding <= 4 ? RELATED_WORD : 0;
    return shortEnding === 1 && longEnding <= 3 && /[aeiouy]$/.test(short) ? RELATED_WORD : 0;
  }
  if (shortEnding <= (shared === 4 ? 1 : 3) && longEnding <= shared) return SAME_WORD;
  return shortEnding === 0 || shared >= 5 ? RELATED_WORD : 0;
}
