// Whether a request carries a field's value, however the page has encoded it.
import type { PageRequest } from "./requests.ts";

/** A shorter text, such as a quantity, stands in any request by chance. */
const MIN_TEXT_CHARS = 3;
/** The start of a long text is enough, and survives an editor's markup best. */
const MAX_WORDS = 8;

const decoded = (text: string) =>
  text
    .replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`_=${run}`).get("_") ?? run)
    .replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\+[nrt]/g, " ");

const wordsIn = (text: string): string[] =>
  text
    .replace(/<\/?[a-z][^<>]*>|&#?\w+;/gi, " ")
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** The first words that `text` has and `before` lacked. Empty if they are too few to know it by. */
export function newWords(text: string, before = ""): string {
  const [now, earlier] = [wordsIn(decoded(text)), wordsIn(decoded(before))];
  const start = now.findIndex((word, i) => word !== earlier[i]);
  const words = start < 0 ? "" : now.slice(start, start + MAX_WORDS).join(" ");
  return words.length < MIN_TEXT_CHARS ? "" : words;
}

export interface Load {
  hasWords(words: string): boolean;
  /** Whether a field of this name is in it. `issue[subject]` is also known as `subject`. */
  hasField(name: string): boolean;
}

export function loadOf({ url, body }: Pick<PageRequest, "url" | "body">): Load {
  const text = decoded(`${url.search}\n${body()}`);
  const words = ` ${wordsIn(text).join(" ")} `;
  // Decoded once more, for a form that is sent as one value of another.
  const keys = new Set(
    [...decoded(text).matchAll(/(?<![\w.-])([\w.-]+)(?:\[?]?=|]\[|\\?"\s*:)/g)].map(([, key]) => key),
  );
  return {
    hasWords: (wanted) => wanted !== "" && words.includes(` ${wanted} `),
    hasField: (name) => keys.has(name.match(/[\w.-]+/g)?.at(-1)),
  };
}
