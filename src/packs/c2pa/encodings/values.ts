// A manifest may hold a value of any type anywhere. These read one as the type that the specification gives it.
import { isObject, type JsonObject } from "../../../core/json.ts";
import { shorten } from "../../../core/shorten.ts";

const MAX_TEXT_CHARS = 200;

export const fieldsOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Many fields hold either one value or a list of them. */
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** One short line, without control characters or the invisible ones that can hide or reorder text. */
export function textOf(value: unknown, limit = MAX_TEXT_CHARS): string | undefined {
  if (typeof value !== "string") return undefined;
  const visible = value.slice(0, limit * 4).replace(/[\p{Cc}\p{Cs}\p{Bidi_C}\u{e0000}-\u{e007f}]/gu, " ");
  return shorten(visible, limit) || undefined;
}
