import type { Control } from "./controls.ts";
import { controlLabel, groupLabel, inherited, widgetLabel } from "./labels.ts";
import { asLabel, descendants, lineage, type Markup, rawTextOf, textOf, wordsOf } from "./markup.ts";
import { meaningfulWords, numbered } from "./naming.ts";
import type { Kind } from "./widgets.ts";

export interface Choice<E> {
  label: string;
  value: string;
  /** An option, a radio or a checkbox. */
  element: E;
}

/** One argument of a tool. */
export interface Field<E> extends Kind {
  key: string;
  label: string;
  /** The first, where it is a group. */
  control: E;
  /** The native control that holds what a widget will send. */
  backing?: E;
  required: boolean;
  /** Absent for a menu that has its options only while it is open. */
  choices?: Choice<E>[];
  /** Takes several choices. */
  multiple?: boolean;
}

const MAX_FIELDS = 100;
const MAX_KEY_CHARS = 56;
/** React's `useId` gives names such as `:r1:` and `_r_1_`, which differ from one load to the next. */
const GENERATED_NAME = /^[:_«]r/i;
/** How far above a menu a class may say that it takes several choices. */
const MENU_LEVELS = 4;
const NOT_FILLED = /^(hidden|file|password|submit|image|reset|button)$/;
/** Fields that exist to tell people from programs. */
const TRAP =
  /honey ?pot|gotcha|\bbot (field|check)|\bhp\b|captcha|leave (this |it )?(field )?(blank|empty)|do not fill/;

export const isTrap = (naming: string): boolean => TRAP.test(wordsOf(naming));

export const labelOf = <E>(markup: Markup<E>, control: Control<E>, form: E): string =>
  control.widget ? widgetLabel(markup, control, form) : controlLabel(markup, control.element, form);

const nameOf = <E>(markup: Markup<E>, { element, backing }: Pick<Control<E>, "element" | "backing">) =>
  (backing && markup.attribute(backing, "name")) || (inherited(markup, element, "name") ?? "");

/** A name that every model's API accepts as a property. */
export function keyOf<E>(markup: Markup<E>, control: Control<E>, label: string): string {
  const given = nameOf(markup, control);
  const name = GENERATED_NAME.test(given) ? "" : given.replace(/[^\w.-]+/g, "_").replace(/^_+|_+$/g, "");
  const spelled = () => [label, inherited(markup, control.element, "id") ?? ""].map(meaningfulWords).find(Boolean);
  return (name || spelled() || control.type).slice(0, MAX_KEY_CHARS);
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

function choicesOf<E>(markup: Markup<E>, { element, backing, widget }: Control<E>, required: boolean) {
  if (widget === "list") {
    const choices = descendants(markup, element)
      .filter(
        (part) => markup.attribute(part, "role") === "option" && markup.attribute(part, "aria-disabled") !== "true",
      )
      .map((option) => ({ label: textOf(markup, option), value: textOf(markup, option), element: option }));
    return { choices, multiple: markup.attribute(element, "aria-multiselectable") === "true" };
  }
  const select = [element, backing].find((at) => at && markup.tag(at) === "select");
  const choices = select && optionsOf(markup, select, required).filter(({ label }) => label || !widget);
  const saysMultiple = (at: E) => /[\s-]multi(ple)?\b/.test(markup.attribute(at, "class") ?? "");
  const multiple = select
    ? markup.attribute(select, "multiple") !== undefined
    : lineage(markup, element).slice(0, MENU_LEVELS).some(saysMultiple);
  // Behind a menu that loads its options, the `<select>` holds only what is chosen.
  const isChosen = (choice: Choice<E>) => markup.attribute(choice.element, "selected") !== undefined;
  const isPartial = widget && choices && (choices.length < 2 || choices.every(isChosen));
  return { choices: isPartial ? undefined : choices, multiple };
}

export function isRequired<E>(markup: Markup<E>, { element, backing }: Control<E>): boolean {
  const says = (at?: E) =>
    !!at && (markup.attribute(at, "required") !== undefined || markup.attribute(at, "aria-required") === "true");
  return says(element) || says(backing);
}

function isFillable<E>(markup: Markup<E>, { element, type, widget }: Control<E>, form: E): boolean {
  const has = (name: string) => markup.attribute(element, name) !== undefined;
  // The input of a menu or a calendar is read-only to keep people from typing.
  const isLocked = has("readonly") && widget !== "menu" && widget !== "picker";
  const isOff = has("disabled") || markup.attribute(element, "aria-disabled") === "true";
  return !NOT_FILLED.test(type) && !isOff && !isLocked && markup.isShown(element, form);
}

/** What the ticks of one group have in common: a name, or for ARIA radios an element around them. */
function groupOf<E>(markup: Markup<E>, control: Control<E>, form: E): E | string | undefined {
  const name = nameOf(markup, control);
  if (name) return `${control.type} ${name}`;
  if (control.type !== "radio") return undefined;
  const around = lineage(markup, control.element, form).slice(1);
  const isOther = (part: E) => part !== control.element && markup.attribute(part, "role") === "radio";
  return around.find((at) => markup.attribute(at, "role") === "radiogroup" || descendants(markup, at).some(isOther));
}

/** The fields that a visitor could fill, in page order. */
export function readFields<E>(markup: Markup<E>, form: E, controls: Control<E>[]): Field<E>[] {
  const fields: Omit<Field<E>, "key">[] = [];
  const groups = new Map<E | string | undefined, Omit<Field<E>, "key">>();
  for (const control of controls) {
    if (!isFillable(markup, control, form)) continue;
    const { element, type, widget, backing } = control;
    const label = labelOf(markup, control, form);
    if (isTrap(`${nameOf(markup, control)} ${label}`)) continue;

    const value = inherited(markup, element, "value") ?? "on";
    const choice = { label: label || value, value, element };
    const isTicked = type === "radio" || type === "checkbox";
    const groupId = isTicked ? groupOf(markup, control, form) : undefined;
    const required = isRequired(markup, control);
    const group = groups.get(groupId);
    if (group) {
      group.choices?.push(choice);
      group.required ||= required;
    } else if (fields.length < MAX_FIELDS) {
      const isMenu = type === "select" || widget === "menu";
      const choices = isTicked ? { choices: [choice] } : isMenu ? choicesOf(markup, control, required) : {};
      const field = { label, type, widget, control: element, backing, required, ...choices };
      if (groupId) groups.set(groupId, field);
      fields.push(field);
    }
  }

  const keys = new Set<string>();
  return fields.map((found) => {
    const { type, control, choices } = found;
    const isGroup = type === "radio" || (type === "checkbox" && choices?.length !== 1);
    const field = isGroup
      ? { ...found, label: groupLabel(markup, control, form), multiple: type === "checkbox" }
      : { ...found, choices: type === "checkbox" ? undefined : choices };
    const key = numbered(keyOf(markup, { ...found, element: control }, field.label || found.label), (taken) =>
      keys.has(taken),
    );
    keys.add(key);
    return { key, ...field };
  });
}
