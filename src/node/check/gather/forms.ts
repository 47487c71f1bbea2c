// A page's forms, as the browser would turn them into tools.
import { Element } from "domhandler";
import type { Form } from "../../../text/forms/form.ts";
import { descendants, textOf } from "../../../text/forms/markup.ts";
import { markupOf, readPageForms, selectorOf } from "../../../text/forms/parsed.ts";
import { controlType } from "../../../text/forms/widgets.ts";
import type { Seen } from "../seen.ts";

const NOT_IN_SCHEMA = /^(hidden|file|submit|image|reset|button)$/;

export interface FormControl {
  /** Its `name`. Without one it is no parameter. */
  key: string;
  type: string;
  description: string;
  attributes: Record<string, string>;
  /** As far as the markup tells. */
  isShown: boolean;
}

export interface PageForm {
  model: Form<Element>;
  selector: string;
  /** `toolname` and `tooldescription`. */
  name?: string;
  description?: string;
  controls: FormControl[];
  /** The first control of each name. */
  parameters: FormControl[];
}

function controlsOf(form: Element): FormControl[] {
  const markup = markupOf(form, new Element("body", {}));
  return descendants(markup, form).flatMap((control) => {
    const type = controlType(markup, control) ?? "hidden";
    const { attribs } = control;
    if (NOT_IN_SCHEMA.test(type) || "disabled" in attribs || "readonly" in attribs) return [];
    const label = textOf(markup, markup.labels(control)[0]);
    const description = attribs.toolparamdescription || label || attribs["aria-description"] || "";
    const key = attribs.name?.trim() ?? "";
    return { key, type, description, attributes: attribs, isShown: markup.isShown(control, form) };
  });
}

export function formsOf(documents: Seen["documents"]): PageForm[] {
  return documents.flatMap(({ root, url }) =>
    readPageForms(root, url).map((model, _, all) => {
      const { id, toolname: name, tooldescription: description } = model.element.attribs;
      const controls = controlsOf(model.element);
      const keys = new Set([""]);
      const parameters = controls.filter(({ key }) => !keys.has(key) && keys.add(key));
      const selector = name ? formSelector(name, id) : id ? formSelector("", id) : selectorOf(model, all);
      return { model, selector, name, description, controls, parameters };
    }),
  );
}

export function formSelector(toolName: string, id = ""): string {
  if (!id) return `form[toolname=${JSON.stringify(toolName)}]`;
  return /^[a-z][\w-]*$/i.test(id) ? `form#${id}` : `form[id=${JSON.stringify(id)}]`;
}
