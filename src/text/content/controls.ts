// Buttons and fields whose words or values are part of what the page says.
import type { Element } from "domhandler";
import { closest, headingLevel, isBlock, isCell, oneLine, parentOf, rawText } from "../tree.ts";
import { isPrice, isStockState } from "./offers.ts";

const ENDS_IN_QUESTION = /[?？؟]\W{0,4}$/;
const CHOICES_NAME = /variant|variation|swatch|(?:product|size|colou?r)[_-]?(?:option|select|pick|list)/i;
/** How far above a button the name of its group may stand. */
const GROUP_LEVELS = 3;
const QUANTITY_NAME = /qty|quantity/i;

export const isQuestion = (text: string): boolean => ENDS_IN_QUESTION.test(text.trimEnd().slice(-8));

export const opensMenu = ({ attribs }: Element): boolean =>
  (attribs["aria-haspopup"] ?? "false") !== "false" ||
  /copy|clipboard|menu|nav|dropdown|toc(?!k)/i.test(`${attribs.class} ${attribs["aria-label"]}`);

/** A button that opens a panel holds that panel's question or title, and one in an order form may hold the offer. */
export function isContentButton(button: Element): boolean {
  const { attribs } = button;
  if (opensMenu(button)) return false;
  if (attribs["aria-expanded"] || attribs.role === "tab" || /accordion|faq|question/i.test(attribs.class ?? ""))
    return true;
  const text = oneLine(rawText(button));
  return opensPanel(button) || isChoice(button) || isStockState(text) || isPrice(text);
}

/** An accordion's button stands in a heading or a term, or asks a question. */
export function opensPanel(button: Element): boolean {
  if (button.attribs["aria-controls"] && isQuestion(rawText(button))) return true;
  const block = closest(parentOf(button), isBlock);
  return !!block && (headingLevel(block) > 0 || block.name === "dt" || block.name === "th");
}

/** One of a product's colours or sizes. */
export function isChoice(button: Element): boolean {
  if (button.attribs.role === "radio") return true;
  let element: Element | undefined = button;
  for (let level = 0; element && level <= GROUP_LEVELS; level++, element = parentOf(element)) {
    // Utility classes have brackets and colons, and may mention a variant of the button's own style.
    if (CHOICES_NAME.test(element.attribs.class?.replace(/\S*[:[]\S*|\S*button\S*/gi, "") ?? "")) return true;
  }
  return false;
}

/** The one kind of field whose value is read: how many of a thing a row of a cart or an order has. */
export function isQuantity(field: Element): boolean {
  const { type = "text", name, class: classes, "aria-label": label } = field.attribs;
  const isNamed = QUANTITY_NAME.test(`${name} ${classes} ${label}`);
  if (field.name === "select") return isNamed;
  return /^(?:number|text|tel)$/i.test(type) && (isNamed || (type === "number" && !!closest(field, isCell)));
}
