import { lineage } from "../../../text/forms/markup.ts";
import type { FormRule } from "../options.ts";
import { matches } from "./dom.ts";
import { liveMarkup } from "./read.ts";
import { type Root, rootsUnder } from "./roots.ts";

export interface Found {
  element: Element;
  rule?: FormRule;
}

const heard = new WeakSet<Root>();

/** Style sheets alone can show a form, with no change to the DOM. */
function listenForStyles(root: Root, onChange: () => void): void {
  if (heard.has(root)) return;
  heard.add(root);
  for (const type of ["transitionend", "animationend", "change"]) root.addEventListener(type, onChange, true);
}

/** The server accepts a few selectors that browsers do not, which `:is()` skips. */
const forgiving = ({ selector }: FormRule) => `:is(${selector})`;

/** The page's forms and the listed groups of fields, each with the owner's entry for it. */
export function findForms(rules: FormRule[], onChange: () => void): Found[] {
  const roots = rootsUnder(document, onChange);
  for (const root of roots) listenForStyles(root, onChange);
  const select = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const forms = select("form");
  if (rules.length === 0) return forms.map((element) => ({ element }));

  const aroundForms = new Set(forms.flatMap((form) => lineage(liveMarkup, form)));
  const isGroup = (element: Element) =>
    !aroundForms.has(element) && !lineage(liveMarkup, element).some((at) => at instanceof HTMLFormElement);
  const groups = new Set(rules.flatMap((rule) => select(forgiving(rule))).filter(isGroup));
  return [...forms, ...groups].map((element) => {
    const line = lineage(liveMarkup, element);
    return { element, rule: rules.find((rule) => line.some((at) => matches(at, forgiving(rule)))) };
  });
}
