import type { JsonSchema } from "../../../core/json.ts";
import type { DiscoveredTool } from "../../../core/page-pack.ts";
import type { FormRule, FormsOptions } from "../options.ts";
import { attributeOf } from "./dom.ts";
import type { LiveForm } from "./read.ts";
import { describeField, schemaOf } from "./schema.ts";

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

const APPEND: JsonSchema = {
  type: "boolean",
  description: "Add to the end of the text already there, instead of replacing it",
};
const CURSOR: JsonSchema = {
  type: "string",
  description: "nextCursor of the previous call, with the same other arguments",
};

export function toolOf(offer: Offer): DiscoveredTool<FormsOptions> {
  const { name, title, isSearch, isEditor, form, rule } = offer;
  const description = isSearch
    ? `Runs this page's ${title} and returns the results as Markdown.`
    : `Fills in this page's ${title} for the visitor to review. Nothing is sent until the visitor submits it.`;
  return {
    name,
    description: rule?.description ?? description,
    inputSchema: schemaOf(form.fields, rule, isSearch ? { cursor: CURSOR } : isEditor ? { append: APPEND } : {}),
    effect: "page",
    runs: "page",
    // One bad value should not keep the others from being filled.
    checksOwnInput: true,
    run: async (input, context) =>
      isSearch
        ? (await import("../run/search.ts")).search(offer, input, context)
        : (await import("../run/prepare.ts")).prepare(offer, input, context),
  };
}

const stamped = new WeakSet<Element>();
export const isStamped = (form: Element): boolean => stamped.has(form);

/** Leaves the form to the browser, if the owner asks for that and this browser can take it. */
export function stamp({ name, title, form, rule }: Offer): boolean {
  if (!rule?.declarative || !(form.element instanceof HTMLFormElement) || !("agentInvoked" in SubmitEvent.prototype)) {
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
