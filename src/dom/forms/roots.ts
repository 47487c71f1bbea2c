export type Root = Document | ShadowRoot;

const watched = new WeakSet<Node>();

/**
 * `root` and the open shadow roots under it. The bridge sees changes in the document only, so this calls
 * `onChange` for those in a shadow root, and when a web component that may bring one is defined.
 */
export function rootsUnder(root: Root, onChange: () => void): Root[] {
  const roots = [root];
  const isNew = (node: Node) => !watched.has(node) && watched.add(node);
  for (const element of root.querySelectorAll(":not(:defined)")) {
    if (isNew(element)) customElements.whenDefined(element.localName).then(onChange, () => {});
  }
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT); walker.nextNode(); ) {
    const { shadowRoot } = walker.currentNode as Element;
    // A form's field can be named "shadowRoot".
    if (!shadowRoot?.host) continue;
    if (isNew(shadowRoot))
      new MutationObserver(onChange).observe(shadowRoot, { subtree: true, childList: true, attributes: true });
    roots.push(...rootsUnder(shadowRoot, onChange));
  }
  return roots;
}
