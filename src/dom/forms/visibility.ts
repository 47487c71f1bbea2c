import { attributeOf, labelsOf, matches, parentOf, selectAll } from "./elements.ts";

/** A box this small, in pixels, shows nothing. */
const SPECK = 2;
const BOX_LEVELS = 2;
const NO_AREA = /^rect\(([01]px,? ?){4}\)$|^inset\((50|100)%\)$|^circle\(0(px|%)/;

const boxOf = (element: Element) => Element.prototype.getBoundingClientRect.call(element);
export const isDrawn = (element: Element) =>
  Element.prototype.checkVisibility.call(element, { visibilityProperty: true, checkVisibilityCSS: true });

/** Whether this element makes what it holds invisible, while leaving it on the page. */
function conceals(element: Element, isWithinForm: boolean): boolean {
  if (attributeOf(element, "inert") !== undefined) return true;
  const style = getComputedStyle(element);
  // Whole forms fade in as they are scrolled to, and stand behind dialogs. Only single fields are hidden that way.
  if (isWithinForm && (style.opacity === "0" || attributeOf(element, "aria-hidden") === "true")) return true;
  if (NO_AREA.test(style.clip) || NO_AREA.test(style.clipPath)) return true;
  if (style.overflow === "visible" || style.display === "contents" || matches(element, "html,body")) return false;
  const { width, height } = boxOf(element);
  return width <= SPECK || height <= SPECK;
}

/** Within `form`, what is transparent or hidden from screen readers counts as unseen. */
export function isSeen(element: Element, form = element): boolean {
  if (!isDrawn(element)) return false;
  const { width, height, left, right, bottom } = boxOf(element);
  if (width <= SPECK || height <= SPECK || right + Math.max(0, scrollX) <= 0 || left > 2 * innerWidth + 2000)
    return false;
  let isWithinForm = true;
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    isWithinForm &&= at !== form;
    if (conceals(at, isWithinForm)) return false;
    const { position } = getComputedStyle(at);
    const isPlaced = position === "absolute" || position === "fixed";
    if (isWithinForm && isPlaced && bottom + scrollY <= 0 && bottom < boxOf(form).top) return false;
    // What is fixed escapes the boxes around it.
    if (position === "fixed" && !isWithinForm) break;
  }
  return true;
}

/** What the visitor sees of a control: itself, or what a styled one shows in its place. Nothing for a honeypot. */
export function faceOf(control: Element, form: Element): Element | undefined {
  if (control.matches(":disabled")) return undefined;
  const isTicked = control.matches("[type=checkbox i],[type=radio i]");
  if (isSeen(control, form)) {
    const isBait = !isTicked && control.matches('input[tabindex="-1"][autocomplete]:not([autocomplete=on])');
    return isBait ? undefined : control;
  }
  const isWrapped = isTicked || control.matches("[role=combobox],[type=range i]");
  // Libraries lay a transparent or tiny control over the box that they draw.
  const box =
    isWrapped &&
    isDrawn(control) &&
    !control.matches("[aria-hidden=true],[tabindex='-1']") &&
    drawnBoxOf(control, form);
  if (box) return box;
  const isLabelled = isTicked && !control.matches('[type=checkbox i][tabindex="-1"]');
  return isLabelled ? labelsOf(control).find((label) => isSeen(label, form)) : undefined;
}

/** A close wrapper of this control alone, with more in it to see. */
function drawnBoxOf(control: Element, form: Element): Element | undefined {
  for (let at = parentOf(control), level = 0; at && at !== form && level < BOX_LEVELS; at = parentOf(at), level++) {
    if (selectAll(at, "input:not([type=hidden],[aria-hidden=true])").length > 1) break;
    const isDrawnBox = at.children.length > 1 || control.matches("[type=range i]");
    if (isDrawnBox && isSeen(at, form)) return at;
  }
  return undefined;
}
