// Every change that the dashboard can make to the config file.
import type { JSONPath } from "jsonc-parser";
import { z } from "zod";
import { ConfigError } from "../../config/parse.ts";
import { toolName } from "../../core/config-fields.ts";
import { isObject } from "../../core/json.ts";
import { keyOf } from "../../packs/facts/facts.ts";
import { packs } from "../../packs/index.ts";
import type { Change, ListedFact } from "./api-types.ts";
import { prependItem, removeValue, setValue, valueAt } from "./edit-jsonc.ts";
import { OWNER_LISTS } from "./found.ts";

const on = z.boolean();
export const changeSchema: z.ZodType<Change> = z.discriminatedUnion("set", [
  z.strictObject({ set: z.enum(["enabled", "usage", "misses"]), on }),
  z.strictObject({ set: z.literal("pack"), id: z.enum(packs.map(({ id }) => id)), on }),
  z.strictObject({ set: z.literal("tool"), id: toolName, on }),
  z.strictObject({
    set: z.literal("toolText"),
    id: toolName,
    name: z.string().trim(),
    description: z.string().trim(),
  }),
  z.strictObject({ set: z.literal("fact"), id: z.string(), on }),
  z.strictObject({ set: z.literal("factName"), id: z.string(), name: z.string().trim().min(1) }),
  z.strictObject({ set: z.literal("factRemoved"), id: z.string() }),
]);

const FACTS = ["packs", "facts"];
const HIDE = [...FACTS, "hide"];

export function applyChange(text: string, change: Change, facts: ListedFact[]): string {
  const factOf = (id: string) => {
    const fact = facts.find((listed) => listed.id === id);
    if (!fact) throw new ConfigError("The site no longer has this fact. Reload the page.");
    return fact;
  };
  switch (change.set) {
    case "enabled":
      return setValue(text, ["enabled"], change.on);
    case "usage":
      return setSwitch(text, ["usage"], change.on);
    case "misses":
      return setValue(withOptions(text, ["usage"]), ["usage", "misses"], change.on);
    case "pack":
      return setSwitch(text, ["packs", change.id], change.on);
    case "tool":
      return override(text, change.id, { hidden: !change.on });
    case "toolText": {
      const { id, name, description } = change;
      return override(text, id, { description, name: name !== id && name });
    }
    case "fact":
      return showFact(text, factOf(change.id), change.on);
    case "factName":
      return renameFact(text, factOf(change.id), change.name);
    case "factRemoved":
      return removeOwnFact(text, factOf(change.id));
  }
}

/** For a key that is `true`, `false` or options. Options are kept. */
function setSwitch(text: string, path: JSONPath, isOn: boolean): string {
  if (!isObject(valueAt(text, path))) return setValue(text, path, isOn);
  return isOn ? removeValue(text, [...path, "enabled"]) : setValue(text, [...path, "enabled"], false);
}

/** Turns `true` or `false` into the options that mean the same. */
function withOptions(text: string, path: JSONPath): string {
  const value = valueAt(text, path);
  return typeof value === "boolean" ? setValue(text, path, value ? {} : { enabled: false }) : text;
}

/** Sets the fields of `tools.<id>`, and removes those that are empty or false. */
function override(original: string, id: string, fields: Record<string, string | boolean>): string {
  const path = ["tools", id];
  let text = original;
  for (const [field, value] of Object.entries(fields)) {
    text = value ? setValue(text, [...path, field], value) : removeValue(text, [...path, field]);
  }
  return JSON.stringify(valueAt(text, path)) === "{}" ? removeValue(text, path) : text;
}

function showFact(original: string, { id, kind }: ListedFact, isShown: boolean): string {
  let text = withOptions(original, FACTS);
  const listed = valueAt(text, HIDE);
  const hidden = Array.isArray(listed) ? listed.map((entry) => keyOf(entry)) : [];
  if (!isShown) return hidden.includes(keyOf(id)) ? text : prependItem(text, HIDE, id);
  if (kind !== id && hidden.includes(kind)) {
    throw new ConfigError(`The config hides every ${kind}. Take "${kind}" out of packs.facts.hide first.`);
  }
  for (let i = hidden.length - 1; i >= 0; i--) if (hidden[i] === keyOf(id)) text = removeValue(text, [...HIDE, i]);
  return text;
}

function ownFactPath({ kind, ownIndex = 0 }: ListedFact): JSONPath {
  return kind === "organization" ? [...FACTS, kind] : [...FACTS, OWNER_LISTS[kind].key, ownIndex];
}

/** The config knows a fact by its name, so a found one is hidden and a copy under the new name is added. */
function renameFact(original: string, listed: ListedFact, name: string): string {
  const text = withOptions(original, FACTS);
  const { kind, fields, ownIndex, isFound } = listed;
  const { key, nameField, copied } = OWNER_LISTS[kind];
  if (kind === "organization") return setValue(text, [...FACTS, kind, nameField], name);
  const kept = Object.fromEntries(copied.flatMap((field) => (fields[field] ? [[field, fields[field]]] : [])));
  const entry = { [nameField]: name, ...kept };
  const added =
    ownIndex === undefined
      ? prependItem(text, [...FACTS, key], entry)
      : Object.entries(entry).reduce(
          (edited, [field, value]) => setValue(edited, [...ownFactPath(listed), field], value),
          text,
        );
  return isFound && keyOf(name) !== keyOf(listed.name) ? showFact(added, listed, false) : added;
}

function removeOwnFact(text: string, listed: ListedFact): string {
  return listed.ownIndex === undefined ? text : removeValue(text, ownFactPath(listed));
}
