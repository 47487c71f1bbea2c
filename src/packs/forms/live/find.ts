import { lineage } from "../model/markup.ts";
import type { FormRule } from "../options.ts";
import { builtIn, matches } from "./dom.ts";
import { liveMarkup } from "./read.ts";

export interface Found {
  element: Element;
  rule?: FormRule;
}

const watched = new WeakSet<Node>();
const awaited = new Set<string>();

/** The document and its open shadow roots. The bridge sees changes in the first only, so this watches the others. */
function rootsUnder(root: Document | ShadowRoot, onChange: () => void): (Document | ShadowRoot)[] {
  if (!watched.has(root)) {
    watched.add(root);
    if (root !== document)
      new MutationObserver(onChange).observe(root, { subtree: true, childList: true, attributes: true });
    // Style sheets alone can show a form, with no change to the DOM.
    for (const type of ["transitionend", "animationend", "change"]) root.addEventListener(type, onChange, true);
  }
  for (const element of root.querySelectorAll(":not(:defined)")) {
    const name = builtIn(element, "localName");
    if (!awaited.has(name)) customElements.whenDefined(name).then(onChange, () => {});
    awaited.add(name);
  }
  const roots = [root];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const { shadowRoot } = walker.currentNode as Element;
    if (shadowRoot instanceof ShadowRoot) roots.push(...rootsUnder(shadowRoot, onChange));
  }
  return roots;
}

/** The server accepts a few selectors that browsers do not. */
const isUsable = ({ selector }: FormRule) => CSS.supports(`selector(:is(${selector}))`);

/** The page's forms and the listed groups of fields, each with the owner's entry for it. */
export function findForms(allRules: FormRule[], onChange: () => void): Found[] {
  const roots = rootsUnder(document, onChange);
  const select = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const rules = allRules.filter(isUsable);
  const forms = select("form");
  if (rules.length === 0) return forms.map((element) => ({ element }));

  const aroundForms = new Set(forms.flatMap((form) => lineage(liveMarkup, form)));
  const isGroup = (element: Element) =>
    !aroundForms.has(element) && !lineage(liveMarkup, element).some((at) => at instanceof HTMLFormElement);
  const groups = new Set(rules.flatMap(({ selector }) => select(selector)).filter(isGroup));
  return [...forms, ...groups].map((element) => {
    const line = lineage(liveMarkup, element);
    return { element, rule: rules.find(({ selector }) => line.some((at) => matches(at, selector))) };
  });
}
