// Which row, card, section or dialog a step means by the words of its `in`.
import { fold, hasPhrase, wordsIn } from "../../core/phrases.ts";
import { contextOf } from "../tree/context.ts";
import { nameOf } from "../tree/names.ts";
import { isPart, lineOf, type Part, partsUnder, textOf } from "../tree/part.ts";
import { flatMapInSlices } from "../tree/slices.ts";

const MAX_SCOPE_CHARS = 4000;
const MAX_NAME_CHARS = 200;
/** How well words name a scope. Lower is better. */
const FIT = { heading: 0, wholeText: 1, phrase: 2, words: 3, surroundings: 4 };

/** Case, spacing and punctuation at either end make no difference. */
export const bare = (text: string): string =>
  fold(text).replace(/^[\p{P}\p{S}\s]+|[\p{P}\p{S}\s]+$/gu, "") || fold(text);
export const ownText = (part: Part): string => part.children.filter((child) => !isPart(child)).join("");

const hasWords = (text: string, words: string) => wordsIn(words).every((word) => hasPhrase(text, word));

function fitOf(scope: Part, text: string, words: string): number | undefined {
  const parts = partsUnder(scope);
  const fields = parts.flatMap((part) =>
    part.use === "field" ? `${nameOf(part)} ${Reflect.get(part.element, "value") ?? ""}` : [],
  );
  if (!hasWords(`${text} ${fields}`, words)) return undefined;
  const heading = parts.find(({ role }) => role === "heading");
  const title = heading && textOf(heading, MAX_NAME_CHARS);
  if (title && bare(title) === bare(words)) return FIT.heading;
  // A card with a title of its own is not what it links to.
  const unlinked = textOf(
    scope,
    MAX_SCOPE_CHARS,
    (part) => part.isUnseen || (part.use === "link" && !lineOf(part).includes(heading as Part)),
  );
  if (title && scope.role !== "row" && !hasWords(`${unlinked} ${fields}`, words)) return undefined;
  if (parts.some((part) => bare(ownText(part)) === bare(words))) return FIT.wholeText;
  return hasPhrase(text, words) ? FIT.phrase : FIT.words;
}

const isEntry = ({ role }: Part) => /^(row|listitem|article)$/.test(role);

function scopeOf(part: Part, words: string): { scope?: Part; fit: number } | undefined {
  const line = lineOf(part);
  const isNeighbour = (other: Part | string) =>
    isPart(other) && isEntry(other) && !line.includes(other) && hasWords(textOf(other, MAX_SCOPE_CHARS), words);
  for (const [i, scope] of line.entries()) {
    const text = textOf(scope, MAX_SCOPE_CHARS);
    if (text.length > MAX_SCOPE_CHARS || !scope.parent) break;
    // A list has the words of all its entries, and they name no other entry.
    if (line.slice(0, i).some(isEntry) && scope.children.some(isNeighbour)) break;
    const fit = fitOf(scope, text, words);
    if (fit !== undefined) return { scope, fit };
    // Past its own row, the words would be another row's.
    if (scope === contextOf(part).source && scope !== part.heading) break;
  }
  const around = line.map(({ element }) => element.getAttribute("aria-label") ?? "");
  // A menu that is drawn elsewhere has its row only in its context.
  const { text, source } = contextOf(part);
  const headed = part.heading && lineOf(part.heading).find(isEntry);
  const heading = part.heading && (!headed || line.includes(headed)) ? textOf(part.heading, MAX_NAME_CHARS) : "";
  const names = [source ? "" : text, heading, ...around];
  return names.some((name) => hasWords(name, words)) ? { fit: FIT.surroundings } : undefined;
}

/** Those of `parts` that stand where the words fit best. Several that fit alike stay several. */
export async function standingIn(parts: Part[], words: string | undefined): Promise<Part[]> {
  if (!words) return parts;
  const placed = await flatMapInSlices(parts, (part) => {
    const found = scopeOf(part, words);
    return found ? [{ part, ...found }] : [];
  });
  // A scope that holds another has the words only by that one.
  const outer = new Set(placed.flatMap(({ scope }) => (scope ? lineOf(scope).slice(1) : [])));
  const inner = placed.filter(({ scope }) => !scope || !outer.has(scope));
  const best = inner.reduce((least, { fit }) => Math.min(least, fit), Infinity);
  return inner.filter(({ fit }) => fit === best).map(({ part }) => part);
}
