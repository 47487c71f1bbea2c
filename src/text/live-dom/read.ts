import { type ChildNode, Document as TreeDocument, Element as TreeElement, Text as TreeText } from "domhandler";
import { isFoldedPanel } from "../content/hidden.ts";
import { checkTreeSize } from "../limits.ts";

/** Never drawn, but they describe the page or carry a formula's source. */
const UNDRAWN = `head, title, base, meta, link, option, optgroup, source, audio, rp, math, .katex-mathml, .mwe-math-mathml-inline,
  .mwe-math-mathml-display, mjx-assistive-mml, script[type^="application/ld+json" i], script[type^="math/tex"]`;
/** What MathJax 2 draws beside the script that holds the formula. */
const DRAWN_FORMULA = ".MathJax:not(mjx-container), .MathJax_Display, .MathJax_CHTML, .MathJax_SVG";
const EDITABLE = 'textarea, [contenteditable]:not([contenteditable="false" i]), [role="textbox"], [role="searchbox"]';
const HIDING_CLASS = /(?<=^|\s)(?:hidden|hide|d-none|is-hidden|invisible)(?=\s|$)/g;

/**
 * Copies the page as the visitor sees it, for the same converter that reads HTML on the server. Open shadow
 * roots are flattened. What styles hide, and what the visitor typed, is left out. The page is not changed.
 */
export function readLiveDom(root: Document | Element): TreeDocument {
  let tags = 0;
  /** What the buttons of accordions open. */
  const panelIds = new Set<string>();

  function copyElement(element: Element, depth: number, keepsAll: boolean): ChildNode[] {
    checkTreeSize(depth, ++tags);
    const name = builtIn(element, "localName");
    const keeps = keepsAll || matches(element, UNDRAWN);
    if (name === "style" || name === "noscript" || matches(element, DRAWN_FORMULA)) return [];
    if (name === "script" && !matches(element, UNDRAWN)) return [];
    const controlled = element.getAttribute("aria-controls");
    if (controlled && (element.closest("h2, h3, h4, h5, h6, dt") || /[?？؟]/.test(element.textContent.slice(-20))))
      panelIds.add(controlled);
    const style = keeps ? undefined : getComputedStyle(element);
    const isFolded = !!style && isUnseen(element, style);
    if (
      isFolded &&
      !isFoldedPanel((attribute) => element.getAttribute(attribute)) &&
      !panelIds.has(builtIn(element, "id"))
    ) {
      return [...element.querySelectorAll('script[type^="application/ld+json" i], meta')].flatMap((data) =>
        copyElement(data, depth, true),
      );
    }

    const children: ChildNode[] = [];
    // A closed panel may pass its invisibility on to all it holds.
    const keepsChildren = keeps || (isFolded && style?.visibility !== "visible");
    for (const child of matches(element, EDITABLE) ? [] : shownChildren(element)) {
      if (isTextNode(child)) children.push(new TreeText(child.data));
      else if (isElementNode(child))
        for (const copy of copyElement(child, depth + 1, keepsChildren)) children.push(copy);
    }
    if (name === "slot") return children;
    const copy = adopt(new TreeElement(name, attributesOf(element, !!style), children));
    // A style sheet can set a span on a line of its own, where its words must not run into the next.
    const standsAlone =
      name === "span" && /^(?:block|flex|grid)$/.test(style?.display ?? "") && !element.closest("pre, code");
    return standsAlone ? [new TreeText(" "), copy, new TreeText(" ")] : [copy];
  }

  return adopt(new TreeDocument(copyElement("documentElement" in root ? root.documentElement : root, 1, false)));
}

/** A form's fields hide its properties by name: with `<input name="id">`, `form.id` is that field. */
const builtIn = <Key extends keyof Element>(element: Element, key: Key): Element[Key] =>
  Reflect.get(Element.prototype, key, element);
const matches = (element: Element, selector: string) => Element.prototype.matches.call(element, selector);
const isTextNode = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
const isElementNode = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

function isUnseen(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.localName === "html" || element.localName === "body") return false;
  if (style.display === "none" || style.visibility === "hidden" || style.visibility === "collapse") return true;
  if (style.position !== "absolute" && style.position !== "fixed") return false;
  // Text for screen readers is clipped to nothing, or parked far off the page.
  const { width, height, right, bottom } = element.getBoundingClientRect();
  return (
    (width <= 1 && height <= 1 && style.overflow !== "visible") || right + scrollX < -999 || bottom + scrollY < -999
  );
}

function shownChildren(element: Element): Iterable<Node> {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
  return element.shadowRoot?.childNodes ?? builtIn(element, "childNodes");
}

function attributesOf(element: Element, isKnownVisible: boolean): Record<string, string> {
  const attributes = Object.fromEntries(
    element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? ""]),
  );
  // Frameworks mirror what is typed into the attribute.
  if (element.localName === "input") delete attributes.value;
  // The computed style has settled what these only suggest.
  if (isKnownVisible && attributes.class) attributes.class = attributes.class.replace(HIDING_CLASS, "");
  return attributes;
}

function adopt<Parent extends TreeDocument | TreeElement>(parent: Parent): Parent {
  for (const [index, child] of parent.children.entries()) {
    child.parent = parent;
    child.prev = parent.children[index - 1] ?? null;
    child.next = parent.children[index + 1] ?? null;
  }
  return parent;
}
