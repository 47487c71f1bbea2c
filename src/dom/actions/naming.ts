// What a control is called, and what it belongs to.
import { shorten } from "../../core/shorten.ts";
import { controlLabel, formLabel } from "../../text/forms/labels.ts";
import { ariaLabelOf, descendants, lineage, siblingOf, textOf, wordsOf } from "../../text/forms/markup.ts";
import { attributeOf, childrenOf, documentOf, labelsOf, matches, rootOf, selectAll } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";
import { isDrawn } from "../forms/visibility.ts";
import { around, DIALOG, POPUP, ROW, TICK } from "./controls.ts";
import { PRESSABLE } from "./selectors.ts";

const MAX_LABEL_CHARS = 80;
const MAX_CONTEXT_CHARS = 100;
const MAX_DIALOG_CHARS = 200;
/** How far above a control its row or card may be. */
const CARD_LEVELS = 9;
/** With more text, look-alike neighbours are the columns of a layout. */
const MAX_CARD_CHARS = 3000;
const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading],legend,caption";
/** These change by themselves, or are no part of what a row is about. */
const NOT_CONTEXT = `script,style,svg,select,textarea,time,relative-time,[aria-hidden=true],[role=tooltip],[role=alert],${POPUP}`;
const TOOLTIPS = ["title", "data-tooltip-content", "data-tooltip", "data-original-title", "data-bs-title", "data-tip"];
/** Font Awesome, Bootstrap, Octicons, Lucide, Material Design and Tabler name the icon in a class. */
const ICON_CLASS = /(?:^|\s)(?:fa|bi|octicon|lucide|mdi|ti|dashicons|icon)-(?!solid|regular|fw|lg|sm)([a-z-]+)/;

function iconName(control: Element): string {
  const names = [control, ...selectAll(control, "*")].map(
    (part) =>
      (part !== control && (attributeOf(part, "aria-label") ?? attributeOf(part, "data-icon"))) ||
      (matches(part, "svg title") && part.textContent) ||
      ICON_CLASS.exec(attributeOf(part, "class") ?? "")?.[1] ||
      // MUI's icons, in development.
      /^(\w+)Icon$/.exec(attributeOf(part, "data-testid") ?? "")?.[1],
  );
  return wordsOf(names.find(Boolean) || "");
}

function wordsIn(element: Element, isSkipped: (part: Element) => boolean, limit: number): string {
  let text = "";
  for (const child of childrenOf(element)) {
    if (text.length > limit) break;
    if (typeof child === "string") text += child.replace(/\s+/g, " ");
    else if (!isSkipped(child) && (isDrawn(child) || getComputedStyle(child).display === "contents")) {
      const gap = getComputedStyle(child).display === "inline" ? "" : " ";
      text += gap + (attributeOf(child, "alt") ?? wordsIn(child, isSkipped, limit)) + gap;
    }
  }
  return text.replace(/[\s\u200b]+/g, " ");
}

/** Empty where the page gives no way to tell what it is. */
export function labelOfControl(control: Element): string {
  const aria = ariaLabelOf(liveMarkup, control);
  const isField = matches(control, `${TICK},[role=combobox],input:not([type=submit i],[type=button i],[type=image i])`);
  const shown = wordsIn(control, (part) => matches(part, `script,style,svg,${POPUP}`), MAX_LABEL_CHARS).trim();
  const worded = /\p{L}|\p{N}/u.test(shown) ? shown : "";
  const hasOwnLabel = labelsOf(control).length > 0 || (isField && !worded && !around(control, ROW));
  const field = isField && hasOwnLabel ? controlLabel(liveMarkup, control, documentOf(control).body) : "";
  const hint = [...(isField ? [] : ["value", "alt"]), ...TOOLTIPS]
    .map((name) => attributeOf(control, name))
    .find(Boolean);
  // The visitor goes by the words on it, whatever its markup calls it.
  const named = aria && worded && !wordsOf(aria).includes(wordsOf(worded)) ? `${worded} (${aria})` : aria;
  return shorten(
    named || field || worded || hint || shown || iconName(control) || (matches(control, TICK) ? "Select" : ""),
    MAX_LABEL_CHARS,
  );
}

function aboutText(element: Element, control: Element, limit: number): string {
  const isSkipped = (part: Element) =>
    part === control || matches(part, `${NOT_CONTEXT},button,[role=button],[role=menuitem]`);
  return shorten(wordsIn(element, isSkipped, limit), limit);
}

export const dialogText = (dialog: Element, control = dialog): string =>
  aboutText(dialog, control, MAX_DIALOG_CHARS) || ariaLabelOf(liveMarkup, dialog);

function isCard(element: Element): boolean {
  if (matches(element, `${ROW},[class*=card i]:not([class*=action i],[class*=footer i],[class*=cards i])`)) return true;
  if (element.textContent.length > MAX_CARD_CHARS) return false;
  const firstClass = (at: Element) => attributeOf(at, "class")?.split(" ")[0];
  return ([-1, 1] as const).some((step) => {
    const other = siblingOf(liveMarkup, element, step);
    const isAlike =
      other && liveMarkup.tag(other) === liveMarkup.tag(element) && firstClass(other) === firstClass(element);
    return isAlike && selectAll(other, PRESSABLE).length > 0;
  });
}

function headingOver(control: Element): string {
  for (const at of lineage(liveMarkup, control).slice(1)) {
    if (matches(at, "main,[role=main],body")) break;
    if (matches(at, "form")) return formLabel(liveMarkup, at, descendants(liveMarkup, at));
    const named =
      matches(at, "section,aside,fieldset,[role=group],[role=region],[role=tabpanel],[role=radiogroup]") &&
      ariaLabelOf(liveMarkup, at);
    const isBefore = (heading: Element) =>
      !heading.contains(control) && heading.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    const found =
      named ||
      textOf(
        liveMarkup,
        selectAll(at, HEADING).findLast((heading) => isBefore(heading) && isDrawn(heading)),
      );
    if (found) return found;
  }
  return "";
}

export function openerOf(popup: Element): Element | undefined {
  const root = rootOf(popup);
  const id = CSS.escape(attributeOf(popup, "id") ?? "");
  const named = id ? root.querySelector(`[aria-controls="${id}"],[aria-owns="${id}"],[popovertarget="${id}"]`) : null;
  const labelling = root.getElementById(attributeOf(popup, "aria-labelledby") ?? "");
  const opener = named ?? labelling ?? around(popup, "[aria-haspopup],[aria-expanded]") ?? openers.get(popup);
  return opener?.isConnected && !popup.contains(opener) ? opener : undefined;
}

/** By popup, for those whose markup does not say what opened them. */
export const openers = new WeakMap<Element, Element>();

/** The row, card, form or dialog that a control belongs to. A menu's items belong to what its button does. */
export function contextOf(control: Element, depth = 0): string {
  const popup = around(control, POPUP);
  const opener = popup && popup !== control && depth < 2 && openerOf(popup);
  if (opener)
    return shorten(
      [labelOfControl(opener), contextOf(opener, depth + 1)].filter(Boolean).join(": "),
      2 * MAX_CONTEXT_CHARS,
    );
  const dialog = around(control, DIALOG);
  const isBound = (at: Element) => at === dialog || at === popup || matches(at, "main,[role=main],body");
  for (const at of lineage(liveMarkup, control).slice(1, CARD_LEVELS)) {
    if (isBound(at)) break;
    // A cell's neighbours are cells, and the row is what they are about.
    const isCell = !matches(at, ROW) && !!around(at, "tr,[role=row]");
    if (matches(at, "label")) continue;
    const text = !isCell && isCard(at) && aboutText(at, control, MAX_CONTEXT_CHARS);
    const isLinks =
      selectAll(at, "a").length > 0 &&
      !matches(at, ROW) &&
      wordsIn(at, (part) => matches(part, `a,${PRESSABLE}`), 1).trim() === "" &&
      selectAll(at, HEADING).length === 0;
    if (text && /\p{L}/u.test(text) && !isLinks) return text;
  }
  return dialog ? dialogText(dialog, control) : shorten(headingOver(control), MAX_CONTEXT_CHARS);
}
