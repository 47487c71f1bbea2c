import { lineage } from "../../text/forms/markup.ts";
import { isTag } from "./elements.ts";
import { findGroups } from "./groups.ts";
import { liveMarkup } from "./read.ts";
import { type Root, rootsUnder } from "./roots.ts";
import { type FormMatch, ruleFor, selectorOf } from "./rules.ts";

export interface Found<Rule> {
  element: Element;
  rule?: Rule;
}

const heard = new WeakSet<Root>();

/** Style sheets alone can show a form, with no change to the DOM. */
function listenForStyles(root: Root, onChange: () => void): void {
  if (heard.has(root)) return;
  heard.add(root);
  for (const type of ["transitionend", "animationend", "change"]) root.addEventListener(type, onChange, true);
}

/** The page's forms and groups of fields, each with the owner's entry for it. */
export function findForms<Rule extends FormMatch>(rules: Rule[], onChange?: () => void): Found<Rule>[] {
  const roots = rootsUnder(document, onChange);
  if (onChange) for (const root of roots) listenForStyles(root, onChange);
  const select = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const forms = select("form");
  const found = findGroups(roots);
  if (rules.length === 0) return [...forms, ...found].map((element) => ({ element }));

  const aroundForms = new Set(forms.flatMap((form) => lineage(liveMarkup, form)));
  const isGroup = (element: Element) =>
    !aroundForms.has(element) && !lineage(liveMarkup, element).some((at) => isTag(at, "form"));
  const groups = new Set(rules.flatMap((rule) => select(selectorOf(rule))).filter(isGroup));
  const isApart = (group: Element) => ![...groups].some((listed) => listed.contains(group) || group.contains(listed));
  return [...forms, ...groups, ...found.filter(isApart)].map((element) => ({ element, rule: ruleFor(element, rules) }));
}

/** The form that a control or button belongs to. */
export function formOf(control: Element): Element | undefined {
  if ("form" in control && isTag(control.form, "form")) return control.form;
  return lineage(liveMarkup, control).find((at) => isTag(at, "form"));
}

/** The name of each form's tool, once the forms pack has given it one. */
export const toolNames = new WeakMap<Element, string>();
