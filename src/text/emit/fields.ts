import type { Element } from "domhandler";
import { isChoice, isQuantity } from "../content/controls.ts";
import { closest, isCell, isElement, oneLine, rawText } from "../tree.ts";
import type { Output } from "./output.ts";

/** A longer list is a list of countries or dates, not a product's variants. */
const MAX_OPTIONS = 30;
/** These change how the page is shown, and are no part of what it offers. */
const VIEW_SETTING = /sort|order_?by|per.?page|limit|lang|locale|currency|country|theme|version|archive|jump/i;
const UNAVAILABLE_CLASS = /(?:^|[\s_-])(?:disabled|un-?available|sold-?out|out-?of-?stock)(?:\s|$)/i;

/** The choices of an order form, such as sizes, are part of what is on offer. In a row, the chosen one is its state. */
export function writeSelect(out: Output, select: Element): void {
  const options = select.children
    .filter(isElement)
    .flatMap((child) => (child.name === "optgroup" ? child.children.filter(isElement) : child))
    .filter(({ attribs }) => attribs.value !== "");
  const chosen = options.find(({ attribs }) => attribs.selected !== undefined);
  const { name, id, class: classes, "aria-label": label } = select.attribs;
  if (isQuantity(select) || (chosen && closest(select, isCell))) {
    if (chosen) out.text(` ${rawText(chosen)} `);
  } else if (options.length <= MAX_OPTIONS && !VIEW_SETTING.test(`${name} ${id} ${label} ${classes?.split(" ")[0]}`)) {
    out.text(` ${options.map((option) => oneLine(rawText(option)) + stateOf(option)).join(" / ")} `);
  }
}

export function writeInput(out: Output, input: Element): void {
  const { type, disabled, checked, value = "" } = input.attribs;
  if (type === "checkbox" && disabled !== undefined && out.line.isEmpty) {
    const box = checked === undefined ? "[ ] " : "[x] ";
    if (out.cellCode) out.text(box);
    else out.lead = box;
  } else if (/^\d{1,6}(?:[.,]\d+)?$/.test(value) && isQuantity(input)) out.text(` ${value} `);
}

/** What follows a button's words: the name of a swatch that has none, and whether it is chosen or cannot be had. */
export function writeChoiceState(out: Output, button: Element): void {
  if (!isChoice(button)) return;
  const name = rawText(button).trim() ? "" : (button.attribs["aria-label"] ?? button.attribs.title);
  if (name !== undefined) out.text(`${name}${stateOf(button)} `);
}

function stateOf({ attribs }: Element): string {
  if (
    attribs.disabled !== undefined ||
    attribs["aria-disabled"] === "true" ||
    UNAVAILABLE_CLASS.test(attribs.class ?? "")
  )
    return " (unavailable)";
  return attribs["aria-checked"] === "true" || attribs["aria-pressed"] === "true" ? " (selected)" : "";
}
