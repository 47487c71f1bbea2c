// Text as a person can check it: what would not show, or would rearrange its neighbours, is spelt out.

export interface Piece {
  text: string;
  /** The text names characters, as in `U+202E` or `U+000A×40`, and is not the characters themselves. */
  isCode: boolean;
}

/** Enough white space to push what follows out of sight. */
const GAP = String.raw`\s{60,}|(?:[^\S\n]*\n){4,}`;
const UNSEEN = String.raw`[[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]--[\n\t]]+`;
/** Whole emoji are matched first, because their joiners and selectors hide nothing. */
const SUSPECT = new RegExp(String.raw`\p{RGI_Emoji}|(${GAP}|${UNSEEN})`, "gv");

function codesOf(characters: string): string {
  return [...characters.matchAll(/(.)\1*/gsu)]
    .map(([run, character = ""]) => {
      const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
      return `U+${code}${run === character ? "" : `×${run.length / character.length}`}`;
    })
    .join(" ");
}

export function visiblePieces(text: string): Piece[] {
  const pieces: Piece[] = [];
  let shown = 0;
  for (const { 1: hidden, index } of text.matchAll(SUSPECT)) {
    if (!hidden) continue;
    pieces.push({ text: text.slice(shown, index), isCode: false }, { text: codesOf(hidden), isCode: true });
    shown = index + hidden.length;
  }
  return [...pieces, { text: text.slice(shown), isCode: false }];
}
