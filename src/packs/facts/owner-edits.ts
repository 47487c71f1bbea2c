// How the owner's word on a fact is written under `packs.facts`.

import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { OptionPath, OptionsEditor } from "../../core/listing.ts";
import type { OwnerAnswer } from "../../core/pack.ts";
import { type Kind, keyOf, NAME_FIELDS } from "./facts.ts";

export interface ListedFact {
  kind: Kind;
  id: string;
  fields: JsonObject;
  hidden: boolean;
  /** The site says it, and not only the config. */
  isFound: boolean;
  /** Its place in the config's list of that kind, if the owner added or corrected it. */
  ownIndex?: number;
  newName?: string;
}

/** Each kind's key under `packs.facts`. */
const OWNER_LISTS = {
  organization: "organization",
  person: "people",
  contact: "contacts",
  social: "social",
  service: "services",
  question: "questions",
};

export const nameOf = ({ kind, fields, newName }: ListedFact): string => newName ?? `${fields[NAME_FIELDS[kind]]}`;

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
  return kind === "organization" ? [kind] : [OWNER_LISTS[kind], ownIndex];
}

export function undoRename(options: OptionsEditor, { id }: ListedFact): void {
  for (const renamed of Object.keys(options.get(["rename"]) ?? {}))
    if (keyOf(renamed) === keyOf(id)) options.remove(["rename", renamed]);
}

/** A found fact keeps its id, so that the rest of it still follows the site. */
export function renameFact(options: OptionsEditor, listed: ListedFact, name: string, all: ListedFact[]): void {
  const { id, kind, fields, isFound } = listed;
  const isSameName = (other: ListedFact) =>
    keyOf(nameOf(other)) === keyOf(name) || (!isFound && keyOf(other.id) === keyOf(`${kind}:${name}`));
  if (all.some((other) => other !== listed && other.kind === kind && isSameName(other)))
    throw new ToolError("invalid_input", `Another ${kind} is already called “${name}”. Choose another name.`);
  if (kind === "organization" || !isFound) {
    options.set([...ownFactPath(listed), NAME_FIELDS[kind]], name);
    return;
  }
  undoRename(options, listed);
  if (name !== fields[NAME_FIELDS[kind]]) options.set(["rename", id], name);
}

const pointerTo = (source: string | undefined) => `See ${source}`;

/** An empty answer keeps the one that the owner wrote before. Without one, it points at the page. */
export function addAnswer(options: OptionsEditor, { question, answer, source }: OwnerAnswer): void {
  const known = (options.get(["questions"]) ?? []) as OwnerAnswer[];
  const index = known.findIndex((entry) => keyOf(entry.question) === keyOf(question));
  const before = known[index];
  const written = [answer, before?.answer].find((text) => text && text !== pointerTo(before?.source));
  const entry = { question, ...before, answer: written ?? (source ? pointerTo(source) : answer), source };
  if (before) options.set(["questions", index], entry);
  else options.prepend(["questions"], entry);
}
