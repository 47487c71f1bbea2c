import { ToolError } from "./errors.ts";
import { shortHash } from "./hash.ts";
import type { JsonSchema } from "./json.ts";

export const CURSOR: JsonSchema = { type: "string", description: "The last nextCursor" };
/** Room to leave in a result for `"nextCursor":"…"`. */
export const CURSOR_CHARS = 40;

export const jsonLength = (value: unknown): number => JSON.stringify(value).length;

/** A cursor names a position and what stands just before it, so that a shifted text is noticed. */
function cursorAt(position: number, before: (position: number) => string): string {
  return `${position}-${shortHash(before(position))}`;
}

function positionOf(cursor: string | undefined, length: number, before: (position: number) => string): number {
  if (!cursor) return 0;
  const position = Number.parseInt(cursor, 10);
  if (position > 0 && position < length && cursor === cursorAt(position, before)) return position;
  throw new ToolError(
    "invalid_input",
    "This cursor does not fit: the content may have changed. Call again without it.",
  );
}

/** The last paragraph, line or word boundary in the second half of `text`; never inside a surrogate pair. */
function lastBreak(text: string): number {
  for (const separator of ["\n\n", "\n", "。", " "]) {
    const at = text.lastIndexOf(separator);
    if (at > text.length / 2) return at + separator.length;
  }
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}

/** One part of a text that, with its cursor, takes at most `room` characters of JSON. The parts join to the whole. */
export function pageText(
  text: string,
  cursor: string | undefined,
  room: number,
): { text: string; nextCursor?: string } {
  const before = (position: number) => text.slice(Math.max(0, position - 80), position);
  const start = positionOf(cursor, text.length, before);
  if (text.length - start <= room && jsonLength(text.slice(start)) <= room) return { text: text.slice(start) };

  const budget = Math.max(room - CURSOR_CHARS, 20);
  let part = text.slice(start, start + budget);
  // An escape takes up to six characters, so this never cuts more than it must.
  for (let over = jsonLength(part) - budget; over > 0; over = jsonLength(part) - budget) {
    part = part.slice(0, -Math.ceil(over / 6));
  }
  if (start + part.length === text.length) return { text: part };
  part = part.slice(0, lastBreak(part));
  return { text: part, nextCursor: cursorAt(start + part.length, before) };
}

/** As many items as fit in `room` characters of JSON with their cursor, and always at least one. */
export function pageItems<T>(
  items: T[],
  cursor: string | undefined,
  room: number,
): { items: T[]; nextCursor?: string } {
  const before = (position: number) => JSON.stringify(items[position - 1]);
  const start = positionOf(cursor, items.length, before);
  let end = start;
  for (let used = CURSOR_CHARS; end < items.length; end++) {
    used += jsonLength(items[end]) + 1;
    if (used > room && end > start) break;
  }
  return { items: items.slice(start, end), ...(end < items.length && { nextCursor: cursorAt(end, before) }) };
}
