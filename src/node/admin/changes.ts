// Every change that the dashboard can make to the config file.

import type { JSONPath } from "jsonc-parser";
import { z } from "zod";
import { ConfigError } from "../../config/parse.ts";
import { toolName } from "../../core/config-fields.ts";
import { isObject } from "../../core/json.ts";
import type { OptionsEditor, RowEdits } from "../../core/listing.ts";
import type { Pack } from "../../core/pack.ts";
import type { Change } from "./api-types.ts";
import { prependItem, removeValue, setValue, valueAt } from "./edit-jsonc.ts";
import type { PackListing } from "./found.ts";

const on = z.boolean();
export const changeSchema = (packIds: string[]): z.ZodType<Change> =>
  z.discriminatedUnion("set", [
    z.strictObject({ set: z.enum(["enabled", "usage", "misses"]), on }),
    z.strictObject({ set: z.literal("pack"), id: z.enum(packIds), on }),
    z.strictObject({ set: z.literal("tool"), id: toolName, on }),
    z.strictObject({
      set: z.literal("toolText"),
      id: toolName,
      name: z.string().trim(),
      description: z.string().trim(),
    }),
    z.strictObject({ set: z.literal("fact"), id: z.string(), on }),
    z.strictObject({ set: z.literal("factName"), id: z.string(), name: z.string().trim().min(1, "Give it a name.") }),
    z.strictObject({ set: z.literal("factRemoved"), id: z.string() }),
    z
      .strictObject({
        set: z.literal("answer"),
        question: z.string().trim().min(1),
        answer: z.string().trim(),
        path: z.string().trim(),
      })
      .refine(({ answer, path }) => answer || path, "Write an answer, or give the page that has it."),
  ]);

export function applyChange(
  text: string,
  change: Change,
  listings: PackListing[],
  packs: readonly Pack[] = [],
): string {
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
      return override(pinned(text, listings, change.id), change.id, { hidden: !change.on });
    case "toolText": {
      const { id, name, description } = change;
      return override(pinned(text, listings, id), id, { description, name: name !== id && name });
    }
    case "fact":
      return editRow(text, listings, change.id, ({ show }) => show && ((options) => show(options, change.on)));
    case "factName":
      return editRow(text, listings, change.id, ({ rename }) => rename && ((options) => rename(options, change.name)));
    case "factRemoved":
      return editRow(text, listings, change.id, ({ remove }) => remove);
    case "answer": {
      const { question, answer, path } = change;
      const pack = packs.find(({ addAnswer }) => addAnswer);
      if (!pack) throw new ConfigError("The facts pack holds your answers. Switch it on first.");
      const entry = { question, answer: answer || `See ${path}`, ...(path && { source: path }) };
      return editOptions(text, pack.id, (options) => pack.addAnswer?.(options, entry));
    }
  }
}

function pinned(text: string, listings: PackListing[], tool: string): string {
  const pins = listings.flatMap(({ pack, rows }) =>
    rows.flatMap((row) => (row.tool === tool && row.edits?.pin ? { pack, pin: row.edits.pin } : [])),
  );
  return pins.reduce((edited, { pack, pin }) => editOptions(edited, pack, pin), text);
}

type ChooseEdit = (edits: RowEdits) => ((options: OptionsEditor) => void) | undefined;

function editRow(original: string, listings: PackListing[], id: string, choose: ChooseEdit): string {
  const [row] = listings.flatMap(({ pack, rows }) =>
    rows.flatMap((listed) => (listed.id === id && listed.edits ? { pack, edit: choose(listed.edits) } : [])),
  );
  if (!row?.edit) throw new ConfigError("This entry has changed meanwhile. Reload the page.");
  return editOptions(original, row.pack, row.edit);
}

function editOptions(original: string, pack: string, edit: (options: OptionsEditor) => void): string {
  const root = ["packs", pack];
  let text = withOptions(original, root);
  edit({
    get: (path) => valueAt(text, [...root, ...path]),
    set(path, value) {
      text = setValue(text, [...root, ...path], value);
    },
    prepend(list, value) {
      text = prependItem(text, [...root, ...list], value);
    },
    remove(path) {
      text = removeValue(text, [...root, ...path]);
    },
  });
  return text;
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
