import type { Document as TreeDocument, Element as TreeElement } from "domhandler";
import { WIDGET_TAG } from "../../core/widget.ts";
import { isQuantity } from "../content/controls.ts";
import { HIDING_CLASS } from "../content/hidden.ts";
import { Panels } from "../content/panels.ts";
import { checkTreeSize } from "../limits.ts";
import { TreeBuilder } from "../tree-builder.ts";

/** The source that KaTeX, MediaWiki and MathJax keep beside a formula that they draw. */
const FORMULA_SOURCE = `math, .katex-mathml, .mwe-math-mathml-inline, .mwe-math-mathml-display, mjx-assistive-mml,
  script[type^="math/tex"]`;
const DESCRIBING = 'script[type^="application/ld+json" i], meta';
/** Never drawn, but they describe the page or carry a formula's source. */
const UNDRAWN = `head, title, base, link, option, optgroup, source, audio, rp, ${DESCRIBING}, ${FORMULA_SOURCE}`;
/** What MathJax 2 draws beside the script that holds the formula. */
const DRAWN_FORMULA = ".MathJax:not(mjx-container), .MathJax_Display, .MathJax_CHTML, .MathJax_SVG";
const EDITABLE = 'textarea, [contenteditable]:not([contenteditable="false" i]), [role="textbox"], [role="searchbox"]';
const HIDING_CLASSES = RegExp(HIDING_CLASS, "gi");
/** Text for screen readers is parked at least this many pixels off the page. */
const FAR_OFF = 999;

type Sight = "seen" | "unseen" | "spoken";

/**
 * Copies the page as the visitor sees it, for the same converter that reads HTML on the server. Open shadow
 * roots are flattened. What styles hide, and what the visitor typed, is left out. The page is not changed.
 */
export function readLiveDom(root: Document | Element): TreeDocument {
  const tree = new TreeBuilder();
  const panels = new Panels();
  let tags = 0;

  function copyElement(element: Element, depth: number, keepsAll: boolean): void {
    checkTreeSize(depth, ++tags);
    const name = builtIn(element, "localName");
    const keeps = keepsAll || matches(element, UNDRAWN);
    if (name === "style" || name === "noscript" || name === WIDGET_TAG || matches(element, DRAWN_FORMULA)) return;
    if (name === "script" && !matches(element, UNDRAWN)) return;
    const style = keeps ? undefined : getComputedStyle(element);
    const sight = style ? sightOf(element, style) : "seen";
    if (name === "slot") {
      if (sight === "seen") copyChildren(element, depth, keeps);
      return;
    }
    // A style sheet can set a span on a line of its own, where its words must not run into the next.
    const standsAlone =
      name === "span" && /^(?:block|flex|grid)$/.test(style?.display ?? "") && !element.closest("pre, code");
    if (standsAlone) tree.text(" ");
    const copy = tree.open(name, attributesOf(element, style, sight));
    if (sight === "unseen" && !panels.isFolded(copy)) {
      tree.discard();
      for (const data of element.querySelectorAll(DESCRIBING)) copyElement(data, depth, true);
      return;
    }
    forgetTyping(copy);
    // A closed panel may pass its invisibility on to all it holds.
    copyChildren(element, depth, keeps || (sight === "unseen" && style?.visibility !== "visible"));
    panels.noteControl(copy);
    tree.close();
    if (standsAlone) tree.text(" ");
  }

  function copyChildren(element: Element, depth: number, keepsAll: boolean): void {
    for (const child of matches(element, EDITABLE) ? [] : shownChildren(element)) {
      if (isTextNode(child)) tree.text(child.data);
      else if (isElementNode(child)) copyElement(child, depth + 1, keepsAll);
    }
  }

  copyElement("documentElement" in root ? root.documentElement : root, 1, false);
  return tree.root;
}

/** A form's fields hide its properties by name: with `<input name="id">`, `form.id` is that field. */
const builtIn = <Key extends keyof Element>(element: Element, key: Key): Element[Key] =>
  Reflect.get(Element.prototype, key, element);
const matches = (element: Element, selector: string) => Element.prototype.matches.call(element, selector);
const isTextNode = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
const isElementNode = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

function sightOf(element: Element, style: CSSStyleDeclaration): Sight {
  if (element.localName === "html" || element.localName === "body") return "seen";
  if (style.display === "none" || style.visibility === "hidden" || style.visibility === "collapse") return "unseen";
  if (style.position !== "absolute" && style.position !== "fixed") return "seen";
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const isClipped = width <= 1 && height <= 1 && style.overflow !== "visible";
  return isClipped || right + scrollX < -FAR_OFF || bottom + scrollY < -FAR_OFF ? "spoken" : "seen";
}

function shownChildren(element: Element): Iterable<Node> {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
  return element.shadowRoot?.childNodes ?? builtIn(element, "childNodes");
}

/** What the computed style has settled is written in the terms that the converter knows from markup. */
function attributesOf(element: Element, style: CSSStyleDeclaration | undefined, sight: Sight): Record<string, string> {
  const attributes = Object.fromEntries(
    element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? ""]),
  );
  if (style && attributes.class) attributes.class = attributes.class.replace(HIDING_CLASSES, "");
  if (sight === "spoken") attributes.class = `${attributes.class ?? ""} sr-only`;
  if (style?.textDecorationLine.includes("line-through"))
    attributes.style = `text-decoration:line-through;${attributes.style ?? ""}`;
  return attributes;
}

/** Frameworks mirror what is typed into the attribute. */
function forgetTyping(field: TreeElement): void {
  if (field.name === "input" && "value" in field.attribs && !isQuantity(field)) delete field.attribs.value;
}
