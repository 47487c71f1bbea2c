// What a widget shows the visitor.

import { isoOf, twoDigits } from "../../../text/forms/dates.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { CHOSEN_LIST, OPTION_SELECTOR } from "../../../text/forms/libraries.ts";
import { segmentsOf } from "../../../text/forms/widgets.ts";
import { childrenOf, isTag, matches, parentOf, selectAll } from "../elements.ts";
import { liveMarkup } from "../read.ts";
import { isSeen } from "../visibility.ts";

/** How many wrappers may stand between a menu's text box and the box that the visitor sees. */
const BOX_LEVELS = 4;
const NO_VALUE = [
  "[class*=placeholder i],[data-placeholder],[aria-live],[aria-hidden=true],label,select,svg,.default.text",
  `[role=listbox]:not(${CHOSEN_LIST}),${CHOSEN_LIST} button`,
  OPTION_SELECTOR,
].join();

export const isTextBox = (element: Element | null): element is HTMLInputElement =>
  isTag(element, "input") && !element.readOnly && /^(text|search)$/.test(element.type);

function boxOf(control: Element): Element {
  let box = control;
  for (let level = 0; isTag(control, "input") && level < BOX_LEVELS; level++) {
    const outer = parentOf(box);
    const isOutlined = Number.parseFloat(getComputedStyle(box).borderBottomWidth) > 0;
    if (isOutlined || !outer || isTag(outer, "form") || selectAll(outer, "label").length > 0) break;
    if (selectAll(outer, "input").some((input) => input !== control && isSeen(input, outer))) break;
    box = outer;
  }
  return box;
}

function textsIn(element: Element): string[] {
  const children = childrenOf(element);
  const own = children
    .filter((child) => typeof child === "string")
    .join("")
    .replace(/[\s\u200b]+/g, " ")
    .trim();
  const inner = children.flatMap((child) =>
    typeof child === "string" || matches(child, NO_VALUE) ? [] : textsIn(child),
  );
  return /[\p{L}\p{N}]/u.test(own) && isSeen(element) ? [own, ...inner] : inner;
}

/** The chosen options, as the closed menu spells them. */
export function shownInMenu({ control, label, multiple }: Field<Element>): string[] {
  const texts = textsIn(boxOf(control)).filter((text) => text !== label);
  const typed = isTag(control, "input") && control.value ? [control.value] : [];
  const [only, ...more] = [...typed, ...texts];
  return only === undefined ? [] : multiple && more.length === 0 ? only.split(", ") : [only, ...more];
}

export const numberOf = (element: Element | undefined, name: "now" | "min" | "max"): number =>
  Number.parseFloat(element?.getAttribute(`aria-value${name}`) ?? "");

const isAfternoon = (period: Element | undefined) =>
  numberOf(period, "now") > 0 || /^p|午後|下午|오후/i.test(period?.textContent.trim() ?? "");

/** In the notation of the native input of that type, or empty while a part is missing. */
export function shownInSegments({ control, type }: Field<Element>): string {
  const segments = segmentsOf(liveMarkup, control);
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = (
    ["year", "month", "day", "hour", "minute"] as const
  ).map((name) => (segments.has(name) ? numberOf(segments.get(name), "now") : 0));
  if (Number.isNaN(year + month + day + hour + minute)) return "";
  const period = segments.get("period");
  // Its placeholder is "aa" or dashes.
  if (period && /^(aa|[-–—]*)$/i.test(period.textContent.trim()) && !isAfternoon(period)) return "";
  const time = `${twoDigits(period ? (hour % 12) + (isAfternoon(period) ? 12 : 0) : hour)}:${twoDigits(minute)}`;
  const date = isoOf({ year, month, day });
  return { time, date, month: date.slice(0, -3) }[type] ?? `${date}T${time}`;
}

export function shownInPicker(field: Field<Element>): string {
  if (isTag(field.control, "input")) return field.control.value;
  // Until a day is picked, the button says "Pick a date".
  const text = shownInMenu(field).join(" ");
  return /\d/.test(text) ? text : "";
}
