// The parts of a JSON reply that an agent gets.
import { isObject, type JsonObject } from "../../core/json.ts";
import { jsonLength } from "../../core/paging.ts";

export const valueAt = (value: unknown, path: string): unknown =>
  path.split(".").reduce((at, key) => (at == null ? undefined : Reflect.get(Object(at), key)), value);

/** Keeps the nesting: `user.name` gives `{user: {name}}`, and reaches into lists. */
export function withFields(value: unknown, fields: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => withFields(item, fields));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const below = fields.flatMap((field) => (field.startsWith(`${key}.`) ? field.slice(key.length + 1) : []));
      return fields.includes(key) ? [[key, inner]] : below.length > 0 ? [[key, withFields(inner, below)]] : [];
    }),
  );
}

export interface FoundList {
  items: unknown[];
  /** The reply, with these items in the list's place. */
  within(items: unknown[]): unknown;
}

/** The list at `keys`, or else the largest one that is not inside another. */
export function findList(body: unknown, keys?: string[]): FoundList | undefined {
  if (Array.isArray(body)) return keys?.length ? undefined : { items: body, within: (items) => items };
  if (!isObject(body) || keys?.length === 0) return undefined;
  const lists = (keys?.slice(0, 1) ?? Object.keys(body)).flatMap((key) => {
    const inner = findList(body[key], keys?.slice(1));
    return inner
      ? { items: inner.items, within: (items: unknown[]): JsonObject => ({ ...body, [key]: inner.within(items) }) }
      : [];
  });
  return lists.sort((a, b) => jsonLength(b.items) - jsonLength(a.items))[0];
}
