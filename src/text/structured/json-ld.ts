import type { Element } from "domhandler";
import { decodeHTML } from "entities";
import { rawText } from "../tree.ts";

/** Old templates wrap the script in a comment or in CDATA. */
const WRAPPER = /^[\s/*]*<!(?:--|\[CDATA\[)(?:\s*\*\/)?|(?:\/[/*] ?)?(?:--|\]\])>[\s/*]{0,40}$/g;

export const isJsonLd = ({ attribs }: Element): boolean => /^\s*application\/ld\+json/i.test(attribs.type ?? "");

/** A script's data, and the same as one line of JSON. Empty for any other script, and for broken JSON. */
export function parseJsonLd(script: Element): { value: unknown; line: string }[] {
  if (!isJsonLd(script)) return [];
  // Templates often leave raw line breaks in strings, and end the data as they would a statement.
  const source = rawText(script)
    .replace(/[\n\t]/g, " ")
    .replace(WRAPPER, "")
    .trimEnd();
  try {
    // Some templates escape it as they would text.
    const json = /^[\s[{]*&(quot|#34|#x22);/.test(source) ? decodeHTML(source) : source;
    const value: unknown = JSON.parse(json.replace(/[\s;]{1,40}$/, ""));
    return [{ value, line: JSON.stringify(value) }];
  } catch {
    return [];
  }
}
