import { attributeOf, isTag } from "../../../dom/forms/elements.ts";
import { commitValue, focus, typeInto } from "../../../dom/press.ts";

/** Types or chooses, and leaves the field. */
export function setField(field: Element, value: string): void {
  focus(field);
  typeInto(field, value);
  commitValue(field);
  (field as HTMLElement).blur();
}

/** The most that a quantity's field takes. */
export function limitOf(field: Element | undefined): number | undefined {
  if (isTag(field, "select")) return Math.max(...[...field.options].map(({ value }) => Number(value) || 0));
  return (field && Number(attributeOf(field, "max"))) || undefined;
}
