import { type Form, readForm } from "../../text/forms/form.ts";
import { descendants, type Markup } from "../../text/forms/markup.ts";
import { attributeOf, builtIn, childrenOf, documentOf, hostOf, isTag, labelsOf, parentOf, rootOf } from "./elements.ts";
import { faceOf } from "./visibility.ts";

export type LiveForm = Form<Element>;

const CONTROLS = "input:not([type=hidden i]),select,textarea";

export const liveMarkup: Markup<Element> = {
  tag: (element) => builtIn(element, "localName"),
  attribute: attributeOf,
  parent: parentOf,
  children: childrenOf,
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
  isShown: (control, form) => !!faceOf(control, form),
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
  return readForm(liveMarkup, element, [...parts], { url, base });
}
