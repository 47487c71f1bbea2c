import { type Form, readForm } from "../../text/forms/form.ts";
import { descendants, type Markup } from "../../text/forms/markup.ts";
import { attributeOf, builtIn, childrenOf, hostOf, labelsOf, parentOf, rootOf } from "./elements.ts";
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

/** The form as it is now. `element` may also be a group of fields that the owner listed. */
export function readLiveForm(element: Element): LiveForm {
  // Controls can belong to a form from outside it, by `form="id"` or through a misnested table.
  const owned = element instanceof HTMLFormElement ? builtIn(element, "elements") : [];
  const isOwn = (part: Element) => !("form" in part && part.form instanceof HTMLFormElement && part.form !== element);
  const parts = new Set([...descendants(liveMarkup, element).filter(isOwn), ...owned]);
  return readForm(liveMarkup, element, [...parts], { url: new URL(location.href), base: document.baseURI });
}
