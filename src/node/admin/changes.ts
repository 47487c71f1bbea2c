// Every change that the dashboard can make to the config file.

import type { JSONPath } from "jsonc-parser";
import { z } from "zod";
import { ConfigError } from "../../config/parse.ts";
import { toolName } from "../../core/config-fields.ts";
import { isObject } from "../../core/json.ts";
import type { OptionsEditor, RowEdits } from "../../core/listing.ts";
import type { Pack } from "../../core/pack.ts";
import type { ToolOverride } from "../../core/tool.ts";
import type { Change } from "./api-types.ts";
import { setArea } from "./closed-areas.ts";
import { prependItem, removeValue, setValue, valueAt } from "./edit-jsonc.ts";
import type { PackListing } from "./found.ts";

const CHANGED = "This entry has changed meanwhile. Reload the page.";

const on = z.boolean();
const row = z.string().optional();
export const changeSchema = (packIds: string[]): z.ZodType<Change> =>
  z.discriminatedUnion("set", [
    z.strictObject({ set: z.enum(["enabled", "usage", "misses"]), on }),
    z.strictObject({ set: z.literal("pack"), id: z.enum(packIds), option: z.string().optional(), on }),
    z.strictObject({ set: z.literal("area"), id: z.string(), on }),
    z.strictObject({ set: z.literal("tool"), id: toolName, row, on }),
    z.strictObject({
      set: z.literal("toolText"),
      id: toolName,
      row,
      name: z.string().trim(),
      description: z.string().trim(),
    }),
    z.strictObject({
      set: z.literal("customTool"),
      id: toolName,
      tool: z.record(z.string(), z.unknown()),
      replaces: on,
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
    case "pack": {
      const root = ["packs", change.id];
      if (!change.option) return setSwitch(text, root, change.on);
      const switched = change.on ? setSwitch(text, root, true) : text;
      return setValue(withOptions(switched, root), [...root, change.option], change.on);
    }
    case "area":
      return setArea(text, change.id, change.on);
    case "tool": {
      const own = ownTool(text, listings, change);
      return override(own.text, own.id, { hidden: !change.on });
    }
    case "toolText": {
      const { id, name, description } = change;
      const own = ownTool(text, listings, change);
      return override(own.text, own.id, { description, name: name !== id && name });
    }
    case "customTool": {
      const added = editOptions(text, "custom", (options) => options.set(["tools", change.id], change.tool));
      return setSwitch(added, ["packs", "custom"], true);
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
      const entry = { question, answer, source: path || undefined };
      return editOptions(text, pack.id, (options) => pack.addAnswer?.(options, entry));
    }
  }
}

/** Makes sure that an id means the row's tool alone. That may be a new id, which inherits the owner's settings. */
function ownTool(original: string, listings: PackListing[], { id, row }: { id: string; row?: string }) {
  const rows = listings.flatMap(({ pack, rows }) =>
    rows.flatMap((listed) => (listed.tool === id ? { ...listed, pack } : [])),
  );
  const chosen = rows.find((listed) => listed.id === row);
  if (row !== undefined && !chosen) throw new ConfigError(CHANGED);
  const own = { id, text: original };
  if (chosen?.edits?.part) {
    own.text = editOptions(original, chosen.pack, (options) => {
      own.id = chosen.edits?.part?.(options) ?? id;
    });
    const { name: _, ...shared } = (valueAt(original, ["tools", id]) ?? {}) as ToolOverride;
    if (Object.keys(shared).length > 0) own.text = setValue(own.text, ["tools", own.id], shared);
  }
  for (const { pack, edits } of own.id === id ? rows : [])
    if (edits?.pin) own.text = editOptions(own.text, pack, edits.pin);
  return own;
}

type ChooseEdit = (edits: RowEdits) => ((options: OptionsEditor) => void) | undefined;

function editRow(original: string, listings: PackListing[], id: string, choose: ChooseEdit): string {
  const [row] = listings.flatMap(({ pack, rows }) =>
    rows.flatMap((listed) => (listed.id === id && listed.edits ? { pack, edit: choose(listed.edits) } : [])),
  );
  if (!row?.edit) throw new ConfigError(CHANGED);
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
