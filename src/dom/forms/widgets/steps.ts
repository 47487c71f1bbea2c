// Sliders and the parts of a date field, moved by the keys that ARIA gives them.
import type { Field } from "../../../text/forms/fields.ts";
import { type Segment, segmentsOf } from "../../../text/forms/widgets.ts";
import { focus, pressKey } from "../../press.ts";
import { liveMarkup } from "../read.ts";
import { nextTask } from "../timing.ts";
import { numberOf, shownInSegments } from "./shown.ts";

const MAX_STEPS = 1000;
/** A slider that is further off than this many steps is first moved by pages. */
const STEPS_BEFORE_PAGING = 20;

async function step(element: Element, key: Parameters<typeof pressKey>[1]): Promise<number> {
  pressKey(element, key);
  await nextTask();
  return numberOf(element, "now");
}

/** Stops at `wanted`, or where no step comes nearer. */
async function stepTo(element: Element, wanted: number, mayPage = false): Promise<void> {
  focus(element);
  await nextTask();
  let now = numberOf(element, "now");
  if (Number.isNaN(now)) now = await step(element, "ArrowUp");
  for (let count = 0, size = Infinity, pages = mayPage; now !== wanted && count < MAX_STEPS; count++) {
    const isPaging = pages && Math.abs(wanted - now) > STEPS_BEFORE_PAGING * size;
    const key = isPaging ? (now < wanted ? "PageUp" : "PageDown") : now < wanted ? "ArrowUp" : "ArrowDown";
    const next = await step(element, key);
    const isNearer = Math.abs(wanted - next) < Math.abs(wanted - now);
    if (!isPaging) size = Math.abs(next - now);
    now = next;
    if (!isNearer && !isPaging) return;
    pages &&= isNearer;
  }
}

export async function slide({ control }: Field<Element>, wanted: number): Promise<string | boolean> {
  const before = numberOf(control, "now");
  await stepTo(control, wanted, true);
  const reached = numberOf(control, "now");
  if (reached === wanted || reached === before) return reached === wanted;
  await stepTo(control, before, true);
  return `Out of range or step. Nearest: ${reached}.`;
}

/** `wanted` is in the notation of the native input of that type. */
export async function fillSegments(field: Field<Element>, wanted: string): Promise<boolean> {
  const segments = segmentsOf(liveMarkup, field.control);
  const numbers = wanted.split(/\D/).map(Number);
  // The day last, since month and year decide how many there are.
  const names: Segment[] = field.type === "time" ? ["hour", "minute"] : ["year", "month", "day", "hour", "minute"];
  const period = segments.get("period");
  for (const [i, name] of names.entries()) {
    const [segment, number] = [segments.get(name), numbers[i]];
    if (!segment || number === undefined) continue;
    const isTwelveHour = name === "hour" && numberOf(segment, "max") <= 12;
    await stepTo(segment, isTwelveHour ? number % 12 || 12 : number);
  }
  // An empty period takes one step to fill, and may take another to be right.
  for (let tries = 0; period && tries < 2 && shownInSegments(field) !== wanted; tries++) {
    focus(period);
    await nextTask();
    await step(period, "ArrowUp");
  }
  return shownInSegments(field) === wanted;
}
