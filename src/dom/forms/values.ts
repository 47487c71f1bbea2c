// One field's value: from what an agent gave, into the page, and back out.

import { fold } from "../../core/phrases.ts";
import type { Choice, Field } from "../../text/forms/fields.ts";
import { click, commitValue, dispatch, press, typeInto } from "../press.ts";
import { notAChoice, quote } from "./choices.ts";
import { isTag } from "./elements.ts";
import { shownInEditor } from "./widgets/editor.ts";
import { numberOf, shownInMenu, shownInPicker, shownInSegments } from "./widgets/shown.ts";

export type LiveField = Field<Element>;
/** Text, a tick, or the values of the chosen choices. */
export type Value = string | boolean | string[];
export type Parsed = { value: Value } | { problem: string };

export const NOTATIONS: Record<string, string> = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  month: "YYYY-MM",
  week: "YYYY-Www",
  color: "#rrggbb",
};

/** What agents call each choice: its label, with the value where labels repeat. */
export function choiceNames(choices: Choice<Element>[]): string[] {
  const counts = new Map<string, number>();
  for (const { label } of choices) counts.set(label, (counts.get(label) ?? 0) + 1);
  return choices.map(({ label, value }) => (counts.get(label) === 1 ? label : `${label} (${value})`));
}

export const isSwitch = ({ type, choices, control }: Field<Element>): boolean =>
  type === "custom" ? "checked" in control : type === "checkbox" && !choices;

function parseChoices({ choices = [], multiple }: LiveField, given: unknown[]): Parsed {
  if (!multiple && given.length !== 1) return { problem: "Give one choice." };
  const names = choiceNames(choices);
  const values = choices.map(({ value }) => value);
  const picked = new Set<string>();
  for (const wanted of given.map(String)) {
    const exact = [names, values].map((list) => list.indexOf(wanted));
    const loose = [names, values].map((list) => list.map(fold).indexOf(fold(wanted)));
    const at = [...exact, ...loose].find((index) => index >= 0) ?? -1;
    if (at < 0) return { problem: notAChoice(names, wanted) };
    picked.add(identityOf(choices, at));
  }
  return { value: choices.map((_, i) => identityOf(choices, i)).filter((id) => picked.has(id)) };
}

/** Radios that a script reads often all have the value "on". */
const identityOf = (choices: NonNullable<LiveField["choices"]>, at: number) =>
  `${choices[at]?.value}\n${choices[at]?.label}`;

function parseText({ control, type, widget }: LiveField, given: string): Parsed {
  const text = given.replace(/\r\n?/g, "\n");
  const limit = Number.parseInt(control.getAttribute("maxlength") ?? "", 10);
  if (limit >= 0 && text.length > limit)
    return { problem: `Takes at most ${limit} characters, not ${text.length}. Shorten it.` };
  if (type === "textarea" || type === "custom") return { value: text };
  if (widget === "slider")
    return Number.isFinite(Number.parseFloat(text)) ? { value: `${Number(text)}` } : { problem: "Give a number." };
  if (text.trim().includes("\n")) return { problem: "Takes one line only." };
  // An input quietly drops or rounds what it cannot hold. A copy shows that without costing the field its value.
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "multiple"]) {
    const value = control.getAttribute(name);
    if (value !== null) copy.setAttribute(name, value);
  }
  if (widget) copy.type = type;
  copy.value = text;
  if (type === "range" && Number(copy.value) !== Number(text))
    return { problem: `Out of range or step. Nearest: ${copy.value}.` };
  const isLost = type === "color" ? copy.value !== text.toLowerCase() : copy.value === "" && text.trim() !== "";
  return isLost ? { problem: `Give ${NOTATIONS[type] ?? "a number"}, not ${quote(text)}.` } : { value: copy.value };
}

export function parseValue(field: LiveField, given: unknown): Parsed {
  if (isSwitch(field))
    return /^(true|false)$/.test(`${given}`) ? { value: `${given}` === "true" } : { problem: "Give true or false." };
  if (field.choices) return parseChoices(field, [given].flat());
  if (field.widget === "menu") return { value: [given].flat().map(String) };
  return typeof given === "object" ? { problem: "Give a string." } : parseText(field, `${given}`);
}

const isChosen = (element: Element) =>
  element.matches(":checked,[aria-checked=true],[role=option][aria-selected=true]");

const SHOWN_IN = {
  menu: shownInMenu,
  segments: shownInSegments,
  picker: shownInPicker,
  editor: ({ control }: LiveField) => shownInEditor(control),
  slider: ({ control }: LiveField) => `${numberOf(control, "now")}`,
};

/** Ticks and open lists are pressed as native ones are. The others have to be worked step by step. */
export const needsOperating = ({ widget }: LiveField): boolean => !!widget && widget in SHOWN_IN;

export function readValue(field: LiveField): Value {
  const { control, choices, widget, multiple } = field;
  if (isSwitch(field)) return isChosen(control) || Reflect.get(control, "checked") === true;
  if (!choices)
    return needsOperating(field)
      ? SHOWN_IN[widget as keyof typeof SHOWN_IN](field)
      : `${Reflect.get(control, "value") ?? ""}`;
  // What the control behind a menu holds counts only if the visitor sees it too.
  const shown = widget === "menu" && !multiple ? fold(shownInMenu(field).join(" ")) : undefined;
  return choices.flatMap(({ element, label }, i) =>
    isChosen(element) && (shown?.includes(fold(label)) ?? true) ? identityOf(choices, i) : [],
  );
}

/** The value as the page's own scripts know it. */
export function pageValue({ choices, multiple, type }: LiveField, value: Value): unknown {
  if (!choices || !Array.isArray(value)) return /^(number|range)$/.test(type) && value !== "" ? Number(value) : value;
  const values = choices.filter((_, i) => value.includes(identityOf(choices, i))).map((choice) => choice.value);
  return multiple ? values : values[0];
}

function announce(control: Element): void {
  dispatch(control, new InputEvent("input", { bubbles: true, composed: true }));
  leave(control);
}

export function leave(control: Element): void {
  commitValue(control);
  // Many forms validate a field, or store its value, only when it is left.
  dispatch(control, new FocusEvent("blur", { composed: true }));
  dispatch(control, new FocusEvent("focusout", { bubbles: true, composed: true }));
}

/** Takes one step towards `value`, and tells whether to call again once the page has drawn. No key is pressed. */
export function writeValue(field: LiveField, value: Value, clicked: Set<string>): boolean {
  const { control, choices, type, multiple } = field;
  if (choices && Array.isArray(value)) {
    const wants = (i: number) => value.includes(identityOf(choices, i));
    if (isTag(control, "select")) {
      control.selectedIndex = -1;
      for (const [i, { element }] of choices.entries()) if (wants(i)) Reflect.set(element, "selected", true);
      // A prompt such as "Choose one" is no choice, but shows while there is none.
      if (control.selectedIndex < 0 && !multiple && control.options[0]?.value === "") control.selectedIndex = 0;
      announce(control);
      return false;
    }
    // No click clears a group of radios.
    for (const { element } of value.length === 0 && !multiple ? choices : []) {
      if (!isTag(element, "input") || !element.checked) continue;
      element.checked = false;
      announce(element);
    }
    const next = choices.findIndex(
      ({ element }, i) =>
        isChosen(element) !== wants(i) && (multiple || wants(i)) && !clicked.has(identityOf(choices, i)),
    );
    const box = choices[next]?.element;
    if (!box) return false;
    clicked.add(identityOf(choices, next));
    tick(box);
    return true;
  }
  if (type === "checkbox") tick(control);
  else if (type === "custom") {
    Reflect.set(control, typeof value === "boolean" ? "checked" : "value", value);
    announce(control);
  } else {
    typeInto(control, `${value}`);
    leave(control);
  }
  return false;
}

/** React hears of a tick through `click` alone. */
const tick = (box: Element) => (isTag(box, "input") ? click(box) : press(box));

/** A value as the visitor reads it: text, a tick, or the labels of what is chosen. */
export function pageLabels({ choices }: LiveField, value: Value): Value {
  if (!choices || !Array.isArray(value)) return value;
  return choices.filter((_, i) => value.includes(identityOf(choices, i))).map(({ label }) => label);
}

export const shownValue = (field: LiveField): Value => pageLabels(field, readValue(field));

export const isEmpty = (value: Value): boolean => value === false || (value !== true && value.length === 0);

export const asText = (value: Value): string =>
  typeof value === "boolean" ? (value ? "☑" : "☐") : [value].flat().join(", ");
