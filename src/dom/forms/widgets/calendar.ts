// Date pickers: through the library where it is known, else by typing, else by the calendar that opens.
import { canSpell, type Day, inNotation, isNotation, isoOf, parseIsoDay } from "../../../text/forms/dates.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { lineage, wordsOf } from "../../../text/forms/markup.ts";
import { commitValue, focus, press, pressKey, typeInto } from "../../press.ts";
import { until } from "../../until.ts";
import { quote } from "../choices.ts";
import { documentOf, selectAll } from "../elements.ts";
import { liveMarkup } from "../read.ts";
import { nextTask } from "../timing.ts";
import { isSeen } from "../visibility.ts";
import { type DayCell, dayCells, languageOf, shownDays } from "./days.ts";
import { isTextBox, shownInPicker } from "./shown.ts";

/** A large picker takes over a second to draw on a busy device. */
const OPEN_MS = 2500;
const MAX_TURNS = 600;
const DISABLED = ":disabled,[aria-disabled=true],[class*=-disabled],.disabled";
const NOT_OFFERED = "The calendar does not offer this day.";

interface Flatpickr {
  selectedDates: Date[];
  isEnabled(date: Date, timeless: boolean): boolean;
  setDate(date: Date, triggerChange: boolean): void;
}

const localDate = ({ year, month, day }: Day) => new Date(year, month - 1, day);
const monthOf = ({ year, month }: Day) => 12 * year + month;

/** Opens a field's calendar, and returns a reader of its days. Undefined where none opens. */
async function openCalendar(control: Element): Promise<(() => Map<string, DayCell>) | undefined> {
  const page = documentOf(control);
  // What shows already is the last field's calendar as it closes, or the page's own.
  const isActive = control.matches(":focus,[aria-expanded=true]");
  const foreign = new Set(isActive ? [] : dayCells(page).map(({ cell }) => cell));
  press(control);
  await nextTask();
  const read = () => shownDays(page, foreign);
  // If no other opens, it is this field's too, as with the two ends of a range.
  if (!(await until(() => read().size > 0, OPEN_MS))) foreign.clear();
  return read().size > 0 ? read : undefined;
}

function turnButton(cell: Element, months: number): Element | undefined {
  const direction = months > 0 ? /\bnext\b/ : /\bprev(ious)?\b/;
  const namingOf = (button: Element) =>
    wordsOf(["aria-label", "title", "class", "name"].map((name) => button.getAttribute(name)).join(" "));
  for (const at of lineage(liveMarkup, cell, documentOf(cell).body)) {
    const buttons = selectAll(at, "button,a,[role=button],[class*=next],[class*=prev]").filter(
      (button) => direction.test(namingOf(button)) && !/\d/.test(button.textContent) && isSeen(button),
    );
    const turnsYear = (button: Element) => /\b(year|super)\b/.test(namingOf(button));
    const found = (Math.abs(months) >= 12 && buttons.find(turnsYear)) || buttons.find((button) => !turnsYear(button));
    if (found) return found;
  }
  return undefined;
}

/** Undefined where no calendar opens. */
async function pickInCalendar(field: Field<Element>, wanted: Day): Promise<string | boolean | undefined> {
  const readDays = await openCalendar(field.control);
  if (!readDays) return undefined;
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const days = readDays();
    const found = days.get(isoOf(wanted))?.cell;
    if (found?.closest(DISABLED)) return NOT_OFFERED;
    if (found) {
      press(found);
      return until(() => RegExp(`(?<!\\d)0?${wanted.day}(?!\\d)`).test(shownInPicker(field)), OPEN_MS);
    }
    const middle = [...days.values()][days.size >> 1];
    const button = middle && turnButton(middle.cell, monthOf(wanted) - monthOf(middle.day));
    if (!middle || !button) return false;
    if (button.closest(DISABLED)) return NOT_OFFERED;
    press(button);
    await nextTask();
    // A calendar that is being animated may show no day for a moment.
    const hasTurned = () => {
      const now = readDays();
      return now.size > 0 && `${[...now.keys()]}` !== `${[...days.keys()]}`;
    };
    if (!(await until(hasTurned, OPEN_MS))) return false;
  }
  return false;
}

async function typeAndEnter(box: HTMLInputElement, text: string): Promise<boolean> {
  focus(box);
  typeInto(box, text);
  await nextTask();
  commitValue(box);
  if (box.ariaExpanded === "true" || !isNotation(box.placeholder)) pressKey(box, "Enter");
  await nextTask();
  box.blur();
  await nextTask();
  return box.value !== "";
}

async function enter(field: Field<Element>, wanted: string): Promise<string | boolean> {
  const { control, backing } = field;
  const day = parseIsoDay(wanted);
  const flatpickr = [control, backing]
    .map((at) => at && (Reflect.get(at, "_flatpickr") as Flatpickr | undefined))
    .find(Boolean);
  if (flatpickr) {
    const date = day ? localDate(day) : new Date(`2000-01-01T${wanted}`);
    if (day && !flatpickr.isEnabled(date, true)) return NOT_OFFERED;
    flatpickr.setDate(date, true);
    return flatpickr.selectedDates.length > 0;
  }
  const box = isTextBox(control) ? control : undefined;
  if (day && box && isNotation(box.placeholder)) return typeAndEnter(box, inNotation(day, box.placeholder));
  const picked = day && (await pickInCalendar(field, day));
  if (picked !== undefined && picked !== true && shownDays(documentOf(control)).size > 0) pressKey(control, "Escape");
  return picked ?? (!!box && typeAndEnter(box, wanted));
}

/** `wanted` is YYYY-MM-DD, or HH:MM for a time. */
export async function pick(field: Field<Element>, wanted: string): Promise<string | boolean> {
  const { control } = field;
  const before = shownInPicker(field);
  const outcome = await enter(field, wanted);
  const shown = shownInPicker(field);
  // Enter may choose what a picker has highlighted, and a picker may move a value into its own range.
  if (outcome !== true || canSpell(shown, wanted, languageOf(documentOf(control)))) return outcome;
  if (isTextBox(control)) {
    typeInto(control, before);
    commitValue(control);
  }
  return `The page made ${quote(shown)} of this value. Leave the field to the visitor.`;
}
