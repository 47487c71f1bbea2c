// One field's value: from what an agent gave, into the page, and back out.
import { closest } from "fastest-levenshtein";
import { shorten } from "../../core/shorten.ts";
import type { Choice, Field } from "../../text/forms/fields.ts";

export type LiveField = Field<Element>;
/** Text, a tick, or the values of the chosen choices. */
export type Value = string | boolean | string[];
export type Parsed = { value: Value } | { problem: string };

const SUGGESTIONS = 8;
/** Longer guesses are not worth comparing with each choice. */
const MAX_COMPARED_CHARS = 200;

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

const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
export const quote = (value: unknown): string => JSON.stringify(shorten(`${value}`, 60));

function suggest(names: string[], wanted: string): string {
  if (names.length <= SUGGESTIONS) return `Choices: ${names.map(quote).join(", ") || "none yet"}.`;
  const guess = fold(wanted).slice(0, MAX_COMPARED_CHARS);
  const folded = names.map(fold);
  const nearest = closest(guess, folded);
  const near = names.filter((_, i) => folded[i] === nearest || folded[i]?.includes(guess));
  return `Nearest: ${near.slice(0, SUGGESTIONS).map(quote).join(", ")}.`;
}

function parseChoices({ choices = [], multiple }: LiveField, given: unknown[]): Parsed {
  if (!multiple && given.length !== 1) return { problem: "Give one choice." };
  const names = choiceNames(choices);
  const values = choices.map(({ value }) => value);
  const picked = new Set<string>();
  for (const wanted of given.map(String)) {
    const exact = [names, values].map((list) => list.indexOf(wanted));
    const loose = [names, values].map((list) => list.map(fold).indexOf(fold(wanted)));
    const at = [...exact, ...loose].find((index) => index >= 0) ?? -1;
    if (at < 0) return { problem: `${quote(wanted)} is not a choice. ${suggest(names, wanted)}` };
    picked.add(identityOf(choices, at));
  }
  return { value: choices.map((_, i) => identityOf(choices, i)).filter((id) => picked.has(id)) };
}

/** Radios that a script reads often all have the value "on". */
const identityOf = (choices: NonNullable<LiveField["choices"]>, at: number) =>
  `${choices[at]?.value}\n${choices[at]?.label}`;

function parseText({ control, type }: LiveField, given: string): Parsed {
  const text = given.replace(/\r\n?/g, "\n");
  const limit = Number.parseInt(control.getAttribute("maxlength") ?? "", 10);
  if (limit >= 0 && text.length > limit)
    return { problem: `Takes at most ${limit} characters, not ${text.length}. Shorten it.` };
  if (!(control instanceof HTMLInputElement)) return { value: text };
  if (text.trim().includes("\n")) return { problem: "Takes one line only." };
  // An input quietly drops or rounds what it cannot hold. A copy shows that without costing the field its value.
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "multiple"]) {
    const value = control.getAttribute(name);
    if (value !== null) copy.setAttribute(name, value);
  }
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
  return typeof given === "object" ? { problem: "Give a string." } : parseText(field, `${given}`);
}

export function readValue(field: LiveField): Value {
  const { control, choices } = field;
  if (isSwitch(field)) return !!Reflect.get(control, "checked");
  if (!choices) return `${Reflect.get(control, "value") ?? ""}`;
  return choices.flatMap(({ element }, i) => (element.matches(":checked") ? identityOf(choices, i) : []));
}

/** The value as the page's own scripts know it. */
export function pageValue({ choices, multiple, type }: LiveField, value: Value): unknown {
  if (!choices || !Array.isArray(value)) return /^(number|range)$/.test(type) && value !== "" ? Number(value) : value;
  const values = choices.filter((_, i) => value.includes(identityOf(choices, i))).map((choice) => choice.value);
  return multiple ? values : values[0];
}

function announce(control: Element): void {
  control.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true, inputType: "insertReplacementText" }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
  // Many forms validate a field, or store its value, only when it is left.
  control.dispatchEvent(new FocusEvent("blur", { composed: true }));
  control.dispatchEvent(new FocusEvent("focusout", { bubbles: true, composed: true }));
}

/** Takes one step towards `value`, and tells whether to call again once the page has drawn. No key is pressed. */
export function writeValue(field: LiveField, value: Value, clicked: Set<string>): boolean {
  const { control, choices, type } = field;
  if (choices && Array.isArray(value)) {
    const wants = (i: number) => value.includes(identityOf(choices, i));
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = -1;
      for (const [i, { element }] of choices.entries()) if (wants(i)) Reflect.set(element, "selected", true);
      announce(control);
      return false;
    }
    const next = choices.findIndex(
      ({ element }, i) =>
        element.matches(":checked") !== wants(i) &&
        (type === "checkbox" || wants(i)) &&
        !clicked.has(identityOf(choices, i)),
    );
    const box = choices[next]?.element;
    if (!(box instanceof HTMLElement)) return false;
    clicked.add(identityOf(choices, next));
    box.click();
    return true;
  }
  // React hears of a tick through `click` alone.
  if (type === "checkbox") (control as HTMLElement).click();
  else {
    // React shadows `value` on the element, and ignores events after writes that it saw.
    const owner = type === "custom" ? control : Object.getPrototypeOf(control);
    Reflect.set(owner, typeof value === "boolean" ? "checked" : "value", value, control);
    announce(control);
  }
  return false;
}

/** The value as the visitor reads it: text, a tick, or the labels of what is chosen. */
export function shownValue(field: LiveField): Value {
  const value = readValue(field);
  const { choices } = field;
  if (!choices || !Array.isArray(value)) return value;
  return choices.filter((_, i) => value.includes(identityOf(choices, i))).map(({ label }) => label);
}
