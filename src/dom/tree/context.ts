// The row, card, section or dialog that a thing belongs to.
import { shorten } from "../../core/shorten.ts";
import { attributeOf, matches, rootOf } from "../forms/elements.ts";
import { labelOfControl } from "./names.ts";
import { isDialog, isPart, isPopup, lineOf, type Part, textOf } from "./part.ts";

export const MAX_CONTEXT_CHARS = 100;
const MAX_DIALOG_CHARS = 200;
/** With more text, look-alike neighbours are the columns of a layout. */
const MAX_CARD_CHARS = 3000;

export interface Context {
  text: string;
  /** The part that the text is of. */
  source?: Part;
}

/** By popup, the context of what opened it, for those whose markup does not say. */
export const openedFrom = new WeakMap<Element, string>();

/** Buttons are no part of what a row is about, and times change by themselves. */
const isBesideThePoint = (part: Part) =>
  part.isUnseen ||
  isPopup(part) ||
  /^(button|menuitem|tooltip|alert)$/.test(part.role) ||
  (part.use === "field" && !part.field?.widget) ||
  /time$/.test(part.element.localName);

export const aboutText = (part: Part, limit: number, control?: Element): string =>
  shorten(
    textOf(part, limit, (inner) => inner.element === control || isBesideThePoint(inner)),
    limit,
  );

export const dialogText = (dialog: Part): string =>
  aboutText(dialog, MAX_DIALOG_CHARS) || (attributeOf(dialog.element, "aria-label") ?? "");

const shapeOf = ({ element }: Part) => `${element.localName} ${attributeOf(element, "class")?.split(" ")[0]}`;
const holdsControl = (part: Part): boolean =>
  !!part.use || part.children.some((child) => isPart(child) && holdsControl(child));
const repeatedShapes = new WeakMap<Part, Set<string>>();

/** The shapes of which a part holds several, each with a control. */
function repeatedIn(parent: Part): Set<string> {
  let repeated = repeatedShapes.get(parent);
  if (repeated) return repeated;
  const seen = new Set<string>();
  repeated = new Set();
  for (const child of parent.children) {
    if (isPart(child) && holdsControl(child)) (seen.has(shapeOf(child)) ? repeated : seen).add(shapeOf(child));
  }
  repeatedShapes.set(parent, repeated);
  return repeated;
}

/** One of several alike, or marked as such. */
export function isItem(part: Part): boolean {
  if (/^(row|listitem|article)$/.test(part.role)) return true;
  if (!part.parent || part.isInline || /cell$|header$/.test(part.role) || matches(part.element, "label")) return false;
  const isCard = matches(part.element, "[class*=card i]:not([class*=action i],[class*=footer i],[class*=cards i])");
  return (
    isCard || (repeatedIn(part.parent).has(shapeOf(part)) && textOf(part, MAX_CARD_CHARS).length <= MAX_CARD_CHARS)
  );
}

/** A bar of links says nothing about the control in it. */
const isOnlyLinks = (part: Part, isMenu: boolean) =>
  (isMenu || !/^(row|listitem|article)$/.test(part.role)) &&
  textOf(part, 1, (inner) => inner.isUnseen || !!inner.use) === "" &&
  !part.element.querySelector("h1,h2,h3,h4,h5,h6");

function openerOf(popup: Element): Element | undefined {
  const root = rootOf(popup);
  const id = CSS.escape(attributeOf(popup, "id") ?? "");
  const named = id ? root.querySelector(`[aria-controls="${id}"],[aria-owns="${id}"],[popovertarget="${id}"]`) : null;
  const opener =
    named ??
    root.getElementById(attributeOf(popup, "aria-labelledby") ?? "") ??
    popup.closest("[aria-haspopup],[aria-expanded]");
  return opener && !popup.contains(opener) ? opener : undefined;
}

const contexts = new WeakMap<Part, Context>();

function findContext(control: Part): Context {
  const line = lineOf(control).slice(1);
  const popup = line.find(isPopup);
  const opened = popup && openedFrom.get(popup.element);
  if (opened) return { text: opened };
  const opener = popup && openerOf(popup.element);
  const own = popup ? line.slice(line.indexOf(popup) + 1) : line;
  const named = (context: Context) => ({
    ...context,
    text: [opener && labelOfControl(opener), context.text].filter(Boolean).join(": "),
  });
  const row = own.find(({ role }) => role === "row");
  for (const at of row ? [row, ...own.slice(own.indexOf(row) + 1)] : own) {
    if (isDialog(at)) return named({ text: dialogText(at), source: at });
    // In a form, the boxes that look alike are its fields.
    if (at.role === "main" || (!row && control.use === "field" && line.some(({ role }) => role === "form"))) break;
    const text =
      (at.role === "heading" || isItem(at)) &&
      aboutText(at, MAX_CONTEXT_CHARS, control.element).replace(/\s*[[(]\s*[\])]$/, "");
    if (
      text &&
      /\p{L}/u.test(text) &&
      (at.role === "heading" ||
        !isOnlyLinks(at, !row && control.element.localName === "a" && line.some(({ isFloating }) => isFloating)))
    )
      return named({ text, source: at });
  }
  const { heading } = control;
  const region = own.find(
    (at) => /^(form|group|region|tabpanel|radiogroup)$/.test(at.role) && at.element.hasAttribute("aria-label"),
  );
  const label =
    region && !(heading && region.element.contains(heading.element)) && attributeOf(region.element, "aria-label");
  return named(
    label
      ? { text: shorten(label, MAX_CONTEXT_CHARS) }
      : { text: heading && !control.isChrome ? aboutText(heading, MAX_CONTEXT_CHARS) : "", source: heading },
  );
}

/** A menu's items belong to what its button does. */
export function contextOf(control: Part): Context {
  const context = contexts.get(control) ?? findContext(control);
  contexts.set(control, context);
  return context;
}
