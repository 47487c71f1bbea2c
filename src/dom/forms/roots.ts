export type Root = Document | ShadowRoot;

const watched = new WeakSet<Node>();

/**
 * `root`, and the open shadow roots and same-origin frames under it. The bridge sees changes in the document only, so
 * this calls `onChange` for those in another root, and when a frame loads or a web component is defined.
 */
export function rootsUnder(root: Root, onChange?: () => void): Root[] {
  const roots = [root];
  const isNew = (node: Node) => !!onChange && !watched.has(node) && watched.add(node);
  for (const element of root.querySelectorAll(":not(:defined)")) {
    if (isNew(element)) customElements.whenDefined(element.localName).then(onChange, () => {});
  }
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT); walker.nextNode(); ) {
    const element = walker.currentNode as HTMLIFrameElement;
    const isFrame = element.localName === "iframe";
    if (isFrame && isNew(element)) element.addEventListener("load", () => onChange?.());
    // A form's field can be named "shadowRoot".
    const inner = isFrame
      ? element.checkVisibility() && !element.inert && element.contentDocument
      : element.shadowRoot?.host && element.shadowRoot;
    if (!inner) continue;
    if (isNew(inner))
      new MutationObserver(() => onChange?.()).observe(inner, { subtree: true, childList: true, attributes: true });
    roots.push(...rootsUnder(inner, onChange));
  }
  return roots;
}

/** What a visitor can fill in, natively or by its role. */
export const FIELDS =
  "input:not([type=hidden],[type=button],[type=submit]),select,textarea,[contenteditable=true],[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=slider]";
