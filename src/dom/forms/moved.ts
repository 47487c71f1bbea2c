// A field that hands its value on and is ready for the next, as an "Add a label" menu does.
import { rawTextOf } from "../../text/forms/markup.ts";
import { isTag } from "./elements.ts";
import { type LiveForm, liveMarkup } from "./read.ts";
import { type LiveField, pageLabels, pageValue, readValue, type Value } from "./values.ts";

/** How often the rest of the form shows or holds `value`. Its complaints do not count. */
export function echoesOf({ element, controls }: LiveForm, field: LiveField, value: Value): number {
  if (typeof value === "boolean" || (field.choices && !isTag(field.control, "select"))) return 0;
  const others = controls.map((control) => control.element).filter((at) => at !== field.control);
  const text = [rawTextOf(liveMarkup, element), ...others.map((at) => Reflect.get(at, "value") ?? "")].join("\n");
  const spellings = [pageLabels(field, value), pageValue(field, value)].flat().map(String).filter(Boolean);
  return spellings.reduce((count, spelling) => count + text.split(spelling).length - 1, 0);
}

export const isBackAtStart = (field: LiveField): boolean =>
  isTag(field.control, "select") ? field.control.selectedIndex <= 0 : readValue(field) === "";
