import { wordsOf } from "./markup.ts";

const MAX_NAME_WORDS = 3;
const MAX_STEM_CHARS = 22;
/** Words that say nothing about one form: markup habits, file types, form builders, bare buttons. */
const EMPTY_WORDS =
  /^(forms?|frm|the|our|your|and|for|with|main|index|default|page|post|submit|send|invia|new|api|ajax|php|html?|aspx?|jsp|cgi|bin|aspnet|wpforms|gform)$/;

/** What `useId` gives, with the prefix of the library that asked for it. */
const REACT_ID = /\S*(:r\w+:|«r\w+»|_r_\w+_)$/i;

/** Up to three ASCII words, joined by `_`. Generated ids such as `:r1:` or `wpcf7-f12-o1` give nothing. */
export function meaningfulWords(text: string): string {
  const words = wordsOf(text.replace(REACT_ID, ""))
    .split(" ")
    .filter((word) => /^[a-z]{3,}$/.test(word) && !/^[a-f]{6,}$/.test(word) && !EMPTY_WORDS.test(word))
    .map((word) => word.replace(/(?<=...)(?<!plat|trans|per|uni)form$/, ""));
  const kept = [...new Set(words)].slice(0, MAX_NAME_WORDS);
  while (kept.length > 1 && kept.join("_").length > MAX_STEM_CHARS) kept.pop();
  return kept.join("_").slice(0, MAX_STEM_CHARS);
}

/** `name`, or the first of `name_2`, `name_3`… that is free. */
export function numbered(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`;
  return free;
}

export type Purpose = "search" | "filter" | "other";

/** From the first clue that has words. Every site search is `submit_search`, whatever its markup calls it. */
export function defaultName({ purpose, clues }: { purpose: Purpose; clues: string[] }): string {
  if (purpose === "search") return "submit_search";
  const stem = clues.map(meaningfulWords).find(Boolean);
  return purpose === "filter" ? `submit_${stem ?? "filter"}` : `prepare_${stem ?? "form"}`;
}
