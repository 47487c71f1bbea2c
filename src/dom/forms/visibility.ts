import { attributeOf, builtIn, labelsOf, matches, parentOf } from "./elements.ts";

/** A box this small, in pixels, shows nothing. */
const SPECK = 2;
const NO_AREA = /^rect\(([01]px,? ?){4}\)$|^inset\((50|100)%\)$|^circle\(0(px|%)/;

const boxOf = (element: Element) => Element.prototype.getBoundingClientRect.call(element);
const isDrawn = (element: Element) => element.checkVisibility({ visibilityProperty: true, checkVisibilityCSS: true });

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

function isSeen(element: Element, form: Element): boolean {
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
  if (isTicked && !control.matches('[type=checkbox i][tabindex="-1"]')) {
    return labelsOf(control).find((label) => isSeen(label, form));
  }
  const widget = control.matches("select") ? builtIn(control, "nextElementSibling") : null;
  const isMenu = widget?.matches("[role=combobox],:has([role=combobox])");
  return widget && isMenu && isSeen(widget, form) ? widget : undefined;
}
