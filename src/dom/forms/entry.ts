import type { FieldEntry } from "../gate/entries.ts";
import { SEARCH_BOX } from "../load.ts";
import { attributeOf } from "./elements.ts";
import { formOf } from "./find.ts";
import { readLiveForm } from "./read.ts";
import { asText, type LiveField, pageValue, readValue, shownValue, type Value } from "./values.ts";
import { faceOf } from "./visibility.ts";

const LOOKUP = `${SEARCH_BOX},[placeholder^=search i],[aria-label^=search i],[role=combobox],[role=combobox] *,[list],[aria-autocomplete]:not([aria-autocomplete=none])`;

/** A value that is about to go into a field, as the gate has to know it. */
export function entryOf(field: LiveField, value: Value, form = field.control): FieldEntry {
  const { key, label, control, backing, choices = [] } = field;
  const now = () => (control.isConnected ? field : readLiveForm(form).fields.find((other) => other.key === key));
  const sent = (some: Value) => (typeof some === "boolean" ? "" : `${pageValue(field, some) ?? ""}`);
  const parts = [control, ...choices.map(({ element }) => element)];
  return {
    label: label || key,
    names: [control, backing].flatMap((at) => (at && (attributeOf(at, "name") ?? attributeOf(at, "id"))) || []),
    text: sent(value),
    before: sent(readValue(field)),
    parts: [...new Set([...parts, faceOf(control, form) ?? control])],
    shown: (current = now()) => (current ? asText(shownValue(current)) : ""),
    isLookup: () => control.matches(LOOKUP) || readLiveForm(formOf(control) ?? form).purpose !== "other",
  };
}
