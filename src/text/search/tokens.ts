import { fold } from "./fold.ts";

/** Longer words are cut to this many characters, in pages and queries alike. */
const MAX_TERM_CHARS = 48;

/**
 * Scripts with no spaces between words, and Korean, which glues its particles on: Thai, Lao, Tibetan, Burmese, Khmer,
 * Hangul, kana and Han. They are matched by characters and pairs, because word dictionaries differ between runtimes.
 */
const UNSPACED =
  "\u0e01-\u0e4e\u0e81-\u0ece\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3\u1100-\u11ff\uac00-\ud7a3\u3005-\u3007" +
  "\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}";
const LETTERS = `(?:[a-zA-Z0-9]|(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}\u00ad\u200c\u200d]){1,256}`;
const TOKEN = RegExp(
  `[${UNSPACED}]{1,4096}|${LETTERS}(?:(?:[.-]|_{1,2}|::)${LETTERS}){0,16}(?:\\+\\+|(?<=\\b[CFcf])#)?`,
  "gu",
);
const STARTS_UNSPACED = RegExp(`^[${UNSPACED}]`, "u");
/** A letter with its marks, and with the vowels that Thai and Lao write before and after it. */
const CHARACTER = /[เ-ไເ-ໄ]?.[\p{M}ะาະາ]*/gu;
/** A Han character is a word of sorts; a lone kana or Thai letter is only a sound. */
const SOUND_WEIGHT = 0.3;
const CAMEL_HUMP = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Arabic joins "and", "the" and prepositions to the front of a word, where matching by beginnings cannot see past them. */
const ARABIC_ARTICLE = /^(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))/;
/** These Arabic and Hebrew letters may be such a particle, or the word's own: both readings are kept. */
const PARTICLE = /^[بلفבהוכלמש](?=...)/;

export interface Term {
  text: string;
  /** 1 for a word as it was written; less for a piece of one. */
  weight: number;
}

/** Words, identifiers such as `os.path.join`, and runs of unspaced script, as written. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The same tokens, with their offsets. */
export function locateTokens(text: string): Iterable<RegExpExecArray> {
  return text.matchAll(TOKEN);
}

export function isUnspaced(token: string): boolean {
  return STARTS_UNSPACED.test(token);
}

/** What a token is indexed and looked up under, in reading order. */
export function termsOf(token: string): Term[] {
  return isUnspaced(token) ? characterTerms(token) : wordTerms(token);
}

function characterTerms(run: string): Term[] {
  const characters = fold(run).match(CHARACTER) ?? [];
  return characters.flatMap((character, i) => {
    const next = characters[i + 1];
    const single = { text: character, weight: character >= "\u3400" || characters.length === 1 ? 0.5 : SOUND_WEIGHT };
    return next ? [single, { text: character + next, weight: 0.5 }] : [single];
  });
}

function wordTerms(token: string): Term[] {
  const terms: Term[] = [];
  // A few ligatures fold into several words, and a term never holds a space.
  const add = (text: string, weight: number) =>
    text.trim() && terms.push({ text: text.replaceAll(" ", "").slice(0, MAX_TERM_CHARS), weight });
  const words = token.split(/[-._:]+/);
  // Joined, so that e-mail is email and exist_ok is existOk. Numbers keep their points: 3.11 is not 311.
  if (words.length > 1) add(fold(token).replace(/(?<!\d)[-._:]+|[-._:]+(?!\d)/g, ""), 1);
  for (const word of words) {
    const folded = fold(word);
    const bare = folded.replace(ARABIC_ARTICLE, "");
    add(bare, words.length > 1 ? 0.7 : 1);
    if (bare === folded && PARTICLE.test(bare)) add(bare.slice(1), 0.5);
    const humps = word.split(CAMEL_HUMP);
    if (humps.length > 1) for (const hump of humps) add(fold(hump), 0.4);
  }
  return terms;
}
