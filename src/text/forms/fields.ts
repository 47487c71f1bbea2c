import { controlLabel, groupLabel, inherited } from "./labels.ts";
import { asLabel, descendants, type Markup, rawTextOf, wordsOf } from "./markup.ts";
import { meaningfulWords, numbered } from "./naming.ts";

export interface Choice<E> {
  label: string;
  value: string;
  /** An option, a radio or a checkbox. */
  element: E;
}

/** One argument of a tool. */
export interface Field<E> {
  key: string;
  label: string;
  /** An input's type, or `select`, `textarea` or `custom`. */
  type: string;
  /** The first, where it is a group. */
  control: E;
  required: boolean;
  choices?: Choice<E>[];
  /** Takes several choices. */
  multiple?: boolean;
}

const MAX_FIELDS = 100;
const MAX_KEY_CHARS = 56;
const NOT_FILLED = /^(hidden|file|password|submit|image|reset|button)$/;
/** Fields that exist to tell people from programs. */
const TRAP =
  /honey ?pot|gotcha|\bbot (field|check)|\bhp\b|captcha|leave (this |it )?(field )?(blank|empty)|do not fill/;

export const isTrap = (naming: string): boolean => TRAP.test(wordsOf(naming));

export function controlType<E>(markup: Markup<E>, element: E): string | undefined {
  const tag = markup.tag(element);
  if (tag === "select" || tag === "textarea") return tag;
  if (tag !== "input" && tag !== "button") return markup.isCustomControl(element) ? "custom" : undefined;
  const type = markup.attribute(element, "type")?.toLowerCase();
  if (tag === "input") return type || "text";
  return type === "button" || type === "reset" ? type : "submit";
}

/** A name that every model's API accepts as a property. */
function keyOf<E>(markup: Markup<E>, control: E, label: string, type: string): string {
  const name = (inherited(markup, control, "name") ?? "").replace(/[^\w.-]+/g, "_").replace(/^_+|_+$/g, "");
  const spelled = () => [label, inherited(markup, control, "id") ?? ""].map(meaningfulWords).find(Boolean);
  return (name || spelled() || type).slice(0, MAX_KEY_CHARS);
}

function optionsOf<E>(markup: Markup<E>, select: E, required: boolean): Choice<E>[] {
  const isOff = (element: E | undefined) => !!element && markup.attribute(element, "disabled") !== undefined;
  return descendants(markup, select).flatMap((element) => {
    if (markup.tag(element) !== "option" || isOff(element) || isOff(markup.parent(element))) return [];
    const text = rawTextOf(markup, element).replace(/\s+/g, " ").trim();
    const value = markup.attribute(element, "value") ?? text;
    const isPlaceholder = value === "" && (required || markup.attribute(element, "hidden") !== undefined);
    return isPlaceholder
      ? []
      : [{ label: asLabel(markup.attribute(element, "label") || text) || value, value, element }];
  });
}

/** The fields that a visitor could fill, in page order. */
export function readFields<E>(markup: Markup<E>, form: E, controls: E[]): Field<E>[] {
  const fields: Field<E>[] = [];
  const groups = new Map<string, Field<E>>();
  for (const control of controls) {
    const type = controlType(markup, control) ?? "hidden";
    const has = (name: string) => markup.attribute(control, name) !== undefined;
    if (NOT_FILLED.test(type) || has("disabled") || has("readonly") || !markup.isShown(control, form)) continue;
    const name = inherited(markup, control, "name") ?? "";
    const label = controlLabel(markup, control, form);
    if (isTrap(`${name} ${label}`)) continue;

    const value = inherited(markup, control, "value") ?? "on";
    const choice = { label: label || value, value, element: control };
    const required = has("required") || markup.attribute(control, "aria-required") === "true";
    const isTicked = type === "radio" || type === "checkbox";
    const groupId = `${type} ${name}`;
    const group = groups.get(groupId);
    if (group) {
      group.choices?.push(choice);
      group.required ||= required;
    } else if (fields.length < MAX_FIELDS) {
      const key = numbered(keyOf(markup, control, label, type), (taken) => fields.some(({ key }) => key === taken));
      const field: Field<E> = { key, label, type, control, required };
      if (type === "select")
        Object.assign(field, { choices: optionsOf(markup, control, required), multiple: has("multiple") });
      if (isTicked) field.choices = [choice];
      if (isTicked && name) groups.set(groupId, field);
      fields.push(field);
    }
  }
  return fields.map((field) => {
    if (field.type === "checkbox" && field.choices?.length === 1) return { ...field, choices: undefined };
    if (field.type !== "checkbox" && field.type !== "radio") return field;
    return { ...field, label: groupLabel(markup, field.control, form), multiple: field.type === "checkbox" };
  });
}
