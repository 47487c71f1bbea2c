import { attributeOf, isTag } from "../../../dom/forms/elements.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import type { FormRule } from "../options.ts";
import { describeField } from "./schema.ts";

/** What is settled when a form is first seen, so that its tool stays the same while the visitor types. */
export interface Identity {
  name: string;
  /** Such as `"Contact us" form`. */
  title: string;
  isSearch: boolean;
  /** It came with text to edit, as a wiki's editor does. */
  isEditor: boolean;
}

export interface Offer extends Identity {
  form: LiveForm;
  rule?: FormRule;
}

const stamped = new WeakSet<Element>();
export const isStamped = (form: Element): boolean => stamped.has(form);

/** Leaves the form to the browser, if the owner asks for that and this browser can take it. */
export function stamp({ name, title, form, rule }: Offer): boolean {
  // The browser would offer the password too.
  if (form.secrets.length > 0) return false;
  if (!rule?.declarative || !isTag(form.element, "form") || !("agentInvoked" in SubmitEvent.prototype)) {
    return false;
  }
  const set = (element: Element, attribute: string, value: string) => {
    // Setting an equal value would count as a change, and have the page looked at again for ever.
    if (attributeOf(element, attribute) === value) return;
    Element.prototype.setAttribute.call(element, attribute, value);
  };
  for (const field of form.fields) {
    const description = describeField(field, rule);
    const isOwn = field.control.hasAttribute("toolparamdescription") && description === field.label;
    if (description && !isOwn) set(field.control, "toolparamdescription", description);
  }
  if (rule.autosubmit && form.isSameOriginGet) set(form.element, "toolautosubmit", "");
  set(form.element, "tooldescription", rule.description ?? `Fills in this page's ${title}.`);
  set(form.element, "toolname", name);
  stamped.add(form.element);
  return true;
}
