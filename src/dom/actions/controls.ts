// The things on a page that a visitor could press.

import type { Access } from "../../core/access.ts";
import { WIDGET_TAG } from "../../core/widget.ts";
import { lineage } from "../../text/forms/markup.ts";
import { attributeOf, isTag, labelsOf, matches, parentOf } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";
import { type Root, rootsUnder } from "../forms/roots.ts";
import { isDrawn, isSeen } from "../forms/visibility.ts";
import { PRESSABLE } from "./selectors.ts";

const MAX_CONTROLS = 5000;
export const DIALOG =
  "dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true],.modal:not(:has([role=dialog],.modal))";
export const POPUP = "[role=menu],[role=listbox],:popover-open,.dropdown-menu,.dropdown>.menu";
export const ROW = "tr,[role=row],li,[role=listitem],article";
export const TICK =
  "[type=checkbox i],[type=radio i],[role=checkbox],[role=switch],[role=radio],[role=menuitemcheckbox],[role=menuitemradio]";
/** How Rails, Turbo and htmx mark a link that sends something. */
const SENDING_LINK =
  "[data-method],[data-turbo-method],[data-confirm],[data-url],[hx-post],[hx-delete],[hx-put],[hx-patch],[hx-get]";
const OPENER = "[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[role=tab],summary,[popovertarget]";
const MAY_BE_PRESSED = `${PRESSABLE},${SENDING_LINK},a,[role=link],[role=combobox],[role=treeitem],[tabindex="0"],[class*=btn],[class*=button i]`;

export const around = (element: Element, selector: string): Element | undefined =>
  lineage(liveMarkup, element).find((at) => matches(at, selector));

/** Its markup says that it only opens something. The gate makes sure. */
export const isOpener = (control: Element): boolean => matches(control, OPENER);

export function addressOf(control: Element): URL | undefined {
  const href = isTag(control, "a") ? attributeOf(control, "href") : undefined;
  return href && !/^\s*(#!?$|javascript:)/i.test(href) ? (URL.parse(href, control.baseURI) ?? undefined) : undefined;
}

/** It leads somewhere, and does nothing else. */
export function isPlainLink(control: Element, access: Access): boolean {
  const url = addressOf(control);
  return (
    !!url &&
    !matches(control, `${PRESSABLE},${SENDING_LINK}`) &&
    !(url.origin === location.origin && access.mayWrite(url))
  );
}

/** What the visitor sees of a control. A row's own controls count although they show only under the pointer. */
export function faceOfControl(control: Element): Element | undefined {
  if (matches(control, ":disabled,[aria-disabled=true],.disabled") || around(control, `[inert],${WIDGET_TAG}`))
    return undefined;
  const hider = around(control, "[aria-hidden=true]");
  if (hider === control || (hider && !matches(hider, DIALOG))) return undefined;
  const { left, width } = control.getBoundingClientRect();
  const isInRow = !!around(control, ROW) && !around(control, POPUP);
  const scrolls = (at: Element) =>
    /auto|scroll/.test(getComputedStyle(at).overflowX) && at.scrollWidth > at.clientWidth;
  // A closed drawer waits beside the window.
  if (
    left >= innerWidth &&
    !lineage(liveMarkup, control).some((at) => scrolls(at) && !matches(at, "html,body")) &&
    !isInRow
  )
    return undefined;
  if (isSeen(control) || (isInRow && isDrawn(control) && width > 2 && left < 0)) return control;
  return matches(control, TICK) ? labelsOf(control).find((label) => isSeen(label)) : undefined;
}

function isControl(element: Element): boolean {
  if (matches(element, "html,body,form,label,select,textarea")) return false;
  if (isTag(element, "input")) return /^(submit|button|image|checkbox|radio)$/.test(element.type) || isOpener(element);
  if (matches(element, `${PRESSABLE},${SENDING_LINK},a[href],[role=combobox],[role=treeitem],[role=link]`)) return true;
  // A script may listen on any element. Its cursor gives it away.
  const outer = parentOf(element);
  const pointsAt = (at: Element) => getComputedStyle(at).cursor === "pointer";
  return pointsAt(element) && !(outer && pointsAt(outer)) && !element.querySelector(`${PRESSABLE},a[href]`);
}

const isModal = (dialog: Element) => {
  if (matches(dialog, ":modal,[aria-modal=true],[role=alertdialog],.modal")) return true;
  // Some libraries only hide the rest of the page from screen readers.
  return [...document.body.children].some((other) => other.ariaHidden === "true" && other.querySelector("button,a"));
};

const visibleIn = (roots: Root[], selector: string) =>
  roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((at) => isSeen(at) && !around(at, WIDGET_TAG));

/** The dialog in front. */
export const openDialog = (roots = rootsUnder(document)): Element | undefined =>
  visibleIn(roots, DIALOG).findLast(
    (dialog) => !around(parentOf(dialog) ?? dialog, "[aria-hidden=true]") && dialog.textContent.trim(),
  );

/** In page order. Behind a modal dialog, nothing can be pressed. `extra` is a selector of the owner's. */
export function findControls(extra = ""): Element[] {
  const roots = rootsUnder(document);
  const dialog = openDialog(roots);
  const isReachable = (control: Element) =>
    !dialog || !isModal(dialog) || lineage(liveMarkup, control).some((at) => at === dialog || matches(at, POPUP));
  return roots
    .flatMap((root) => [...root.querySelectorAll(`:is(${MAY_BE_PRESSED},${extra})`)])
    .slice(0, MAX_CONTROLS)
    .filter(
      (control) =>
        (matches(control, `:is(${extra})`) || isControl(control)) && faceOfControl(control) && isReachable(control),
    );
}

export function isTicked(control: Element): boolean | undefined {
  if (matches(control, TICK)) return matches(control, ":checked,[aria-checked=true]");
  const state = attributeOf(control, "aria-pressed") ?? attributeOf(control, "aria-selected");
  return state === undefined ? undefined : state === "true";
}
