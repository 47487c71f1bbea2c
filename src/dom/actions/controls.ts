// What a control's own markup says about it.
import { lineage } from "../../text/forms/markup.ts";
import { attributeOf, isTag, matches } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";

export const DIALOG = "dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true],.modal";
/** How Rails, Turbo and htmx mark a link that sends something. */
export const SENDING_LINK =
  "[data-method],[data-turbo-method],[data-confirm],[data-url],[hx-post],[hx-delete],[hx-put],[hx-patch],[hx-get]";
const OPENER = "[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[role=tab],summary,[popovertarget]";

export const around = (element: Element, selector: string): Element | undefined =>
  lineage(liveMarkup, element).find((at) => matches(at, selector));

/** Its markup says that it only opens something. The gate makes sure. */
export const isOpener = (control: Element): boolean => matches(control, OPENER);

export function addressOf(control: Element): URL | undefined {
  const href = isTag(control, "a") ? attributeOf(control, "href") : undefined;
  return href && !/^\s*(#!?$|javascript:)/i.test(href) ? (URL.parse(href, control.baseURI) ?? undefined) : undefined;
}

export const submits = (control: Element): boolean =>
  (isTag(control, "button") || isTag(control, "input")) && /^(submit|image)$/.test(control.type) && !!control.form;
