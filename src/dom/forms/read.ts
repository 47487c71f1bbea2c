import { type Form, readForm } from "../../text/forms/form.ts";
import { descendants, type Markup } from "../../text/forms/markup.ts";
import { attributeOf, builtIn, childrenOf, documentOf, hostOf, isTag, labelsOf, parentOf, rootOf } from "./elements.ts";
import { faceOf } from "./visibility.ts";

export type LiveForm = Form<Element>;

const CONTROLS = "input:not([type=hidden i]),select,textarea";
const SENDS = "form,button,[type=submit i],[type=button i],[role=button]";

/** The body of a same-origin frame that only holds fields. They belong to the form around the frame. */
function framedBody(frame: Element | null | undefined): Element | undefined {
  const page = isTag(frame, "iframe") ? frame.contentDocument : undefined;
  const hasFields = page?.querySelector(`${CONTROLS},[contenteditable]`);
  return hasFields && !page?.querySelector(SENDS) ? page?.body : undefined;
}

function frameAround(element: Element): Element | undefined {
  const frame = documentOf(element).defaultView?.frameElement;
  return documentOf(element) !== document && frame && framedBody(frame) ? frame : undefined;
}

export const liveMarkup: Markup<Element> = {
  tag: (element) => builtIn(element, "localName"),
  attribute: attributeOf,
  parent: (element) => (isTag(element, "body") && frameAround(element)) || parentOf(element),
  children(element) {
    const body = framedBody(element);
    return body ? [body] : childrenOf(element);
  },
  sibling: (element, step) =>
    builtIn(element, "assignedSlot") || isTag(element, "body")
      ? undefined
      : builtIn(element, step < 0 ? "previousElementSibling" : "nextElementSibling"),
  byId: (near, id) => rootOf(near).getElementById(id) ?? undefined,
  labels: labelsOf,
  host(control) {
    const host = hostOf(control);
    const inside = host?.shadowRoot;
    return inside && !inside.querySelector("form") && inside.querySelectorAll(CONTROLS).length === 1 ? host : undefined;
  },
  isCustomControl: (element) =>
    "formAssociated" in Object.getPrototypeOf(element).constructor &&
    ("value" in element || "checked" in element) &&
    !element.shadowRoot?.querySelector(CONTROLS) &&
    !element.querySelector(CONTROLS) &&
    !/button/.test(element.localName),
  isShown(control, form) {
    const frame = documentOf(control) !== documentOf(form) && frameAround(control);
    return !!faceOf(control, form) && (!frame || liveMarkup.isShown(frame, form));
  },
};

/** The form as it is now. `element` may also be a group of fields with no `<form>`. */
export function readLiveForm(element: Element): LiveForm {
  // Controls can belong to a form from outside it, by `form="id"` or through a misnested table.
  const owned = isTag(element, "form") ? builtIn(element, "elements") : [];
  const isOwn = (part: Element) => !("form" in part && isTag(part.form, "form") && part.form !== element);
  const parts = new Set([...descendants(liveMarkup, element).filter(isOwn), ...owned]);
  const { URL: address, baseURI: base } = documentOf(element);
  // A frame that its page wrote has no address of its own.
  const url = new URL(address.startsWith("http") ? address : location.href);
  const form = readForm(liveMarkup, element, [...parts], { url, base });
  // Whoever lists what a form holds must not come upon what the visitor typed there.
  return { ...form, controls: form.controls.filter((control) => !form.secrets.includes(control.element)) };
}
