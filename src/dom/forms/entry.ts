import type { FieldEntry } from "../gate/entries.ts";
import { attributeOf } from "./elements.ts";
import { readLiveForm } from "./read.ts";
import { asText, type LiveField, pageValue, readValue, shownValue, type Value } from "./values.ts";
import { faceOf } from "./visibility.ts";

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
  };
}
