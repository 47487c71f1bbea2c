// Whether a text is in the language that its page or its address claims.
import { fold } from "./search/fold.ts";
import { FUNCTION_WORDS, functionWordsOf } from "./search/function-words.ts";
import { tokensOf } from "./search/tokens.ts";

export const LANGUAGE_SAMPLE_CHARS = 3000;
/** Related languages share some function words, so fewer than this rule no language out. */
const SURE_SHARE = 0.2;
/** A manual in any script may be mostly code. */
const LEAST_SCRIPT_SHARE = 0.05;
/** CLDR's names for writing systems that Unicode lists under another script. */
const SCRIPTS: Record<string, string> = { Hans: "Han", Hant: "Han", Jpan: "Hiragana", Kore: "Hangul" };

const LISTS = new Map(Object.entries(FUNCTION_WORDS).map(([code, list]) => [code, fold(list).split(/\s+/)]));

/** By its script, and then by its function words. Undefined where the text does not tell. */
export function isWrittenIn(lang: string, markdown: string): boolean | undefined {
  const code = /^[a-z]{2}(?![a-z])/.exec(lang.toLowerCase())?.[0];
  const text = markdown.slice(0, LANGUAGE_SAMPLE_CHARS).replace(/\]\(\S*\)|\{#\S*\}/g, " ");
  const letters = text.match(/\p{L}/gu)?.length;
  if (!code || !letters) return undefined;

  const { script = "Latn" } = new Intl.Locale(code).maximize();
  const inScript = text.match(RegExp(`\\p{sc=${SCRIPTS[script] ?? script}}`, "gu"))?.length ?? 0;
  if (script !== "Latn" || inScript === 0) return inScript >= letters * LEAST_SCRIPT_SHARE;

  const found = functionWordsOf(text);
  if (!found) return undefined;
  if (LISTS.get(code)?.every((word) => found.has(word))) return true;
  const words = tokensOf(fold(text));
  return words.filter((word) => found.has(word)).length >= words.length * SURE_SHARE ? false : undefined;
}
