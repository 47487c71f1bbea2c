/** Marks that writers leave out at will: accents, Hebrew and Arabic vowel signs, tatweel, nukta, joiners, soft hyphens. */
const OPTIONAL_MARKS =
  /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]|\u0640|\u0670|\u093c|\u00ad|\u200c|\u200d|\u2060/g;
/** Letters that Unicode does not decompose, each followed by what people type for it. */
const SPELLINGS = new Map(
  "ßss æae œoe øo łl đd ðd þth ıi ςσ ةه ىي یي کك ँं".split(" ").map((pair) => [pair.charAt(0), pair.slice(1)]),
);
const RESPELLED = RegExp([...SPELLINGS.keys()].join("|"), "g");
/** Arabic, Persian, Devanagari and Thai digits. */
const DIGITS = /[٠-٩۰-۹०-९๐-๙]/g;

/** Folds case, accents and width. It needs no locale data, and Unicode never changes how a character normalises. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(RESPELLED, (letter) => SPELLINGS.get(letter) ?? letter)
    .replace(DIGITS, (digit) => `${(digit.charCodeAt(0) - (/[०-९]/.test(digit) ? 6 : 0)) % 16}`)
    .normalize();
}
