// How the owner's word on a fact is written under `packs.facts`.
import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { OptionPath, OptionsEditor } from "../../core/listing.ts";
import { type Kind, keyOf } from "./facts.ts";

export interface ListedFact {
  kind: Kind;
  id: string;
  fields: JsonObject;
  hidden: boolean;
  /** The site says it, and not only the config. */
  isFound: boolean;
  /** Its place in the config's list of that kind, if the owner added or corrected it. */
  ownIndex?: number;
}

/** For each kind: its key under `packs.facts`, the field that names a fact, and the other fields that the key takes. */
const OWNER_LISTS: Record<Kind, { key: string; nameField: string; copied: string[] }> = {
  organization: { key: "organization", nameField: "name", copied: [] },
  person: { key: "people", nameField: "name", copied: ["role", "description", "url", "source"] },
  contact: { key: "contacts", nameField: "value", copied: ["type", "label", "source"] },
  social: { key: "social", nameField: "url", copied: ["label", "source"] },
  service: {
    key: "services",
    nameField: "name",
    copied: ["type", "description", "price", "currency", "per", "availability", "url", "source"],
  },
  question: { key: "questions", nameField: "question", copied: ["answer", "source"] },
};

export const nameOf = ({ kind, fields }: ListedFact): string => `${fields[OWNER_LISTS[kind].nameField]}`;

export function showFact(options: OptionsEditor, { id, kind }: ListedFact, isShown: boolean): void {
  const listed = options.get(["hide"]);
  const hidden = Array.isArray(listed) ? listed.map((entry) => keyOf(entry)) : [];
  if (!isShown) {
    if (!hidden.includes(keyOf(id))) options.prepend(["hide"], id);
    return;
  }
  if (kind !== id && hidden.includes(kind)) {
    throw new ToolError(
      "invalid_input",
      `The config hides every ${kind}. Take "${kind}" out of packs.facts.hide first.`,
    );
  }
  for (let i = hidden.length - 1; i >= 0; i--) if (hidden[i] === keyOf(id)) options.remove(["hide", i]);
}

export function ownFactPath({ kind, ownIndex = 0 }: ListedFact): OptionPath {
  return kind === "organization" ? [kind] : [OWNER_LISTS[kind].key, ownIndex];
}

/** The config knows a fact by its name, so a found one is hidden and a copy under the new name is added. */
export function renameFact(options: OptionsEditor, listed: ListedFact, name: string): void {
  const { kind, fields, ownIndex, isFound } = listed;
  const { key, nameField, copied } = OWNER_LISTS[kind];
  if (kind === "organization") {
    options.set([kind, nameField], name);
    return;
  }
  const kept = Object.fromEntries(copied.flatMap((field) => (fields[field] ? [[field, fields[field]]] : [])));
  const entry = { [nameField]: name, ...kept };
  if (ownIndex === undefined) options.prepend([key], entry);
  else for (const [field, value] of Object.entries(entry)) options.set([...ownFactPath(listed), field], value);
  if (isFound && keyOf(name) !== keyOf(nameOf(listed))) showFact(options, listed, false);
}
