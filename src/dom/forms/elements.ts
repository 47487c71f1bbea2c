// A form's fields shadow its properties: with `<input name="id">`, `form.id` is that input. Nothing here asks a form.

/** A property as the platform defines it. */
export const builtIn = <E extends Element, K extends keyof E>(element: E, key: K): E[K] =>
  Reflect.get(Object.getPrototypeOf(element), key, element);

/** Unlike `instanceof`, it holds for the elements of a frame too. */
export const isTag = <Tag extends keyof HTMLElementTagNameMap>(
  node: unknown,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] => !!node && builtIn(node as Element, "localName") === tag;

export const attributeOf = (element: Element, name: string): string | undefined =>
  Element.prototype.getAttribute.call(element, name) ?? undefined;

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

export const selectAll = (element: Element, selector: string): HTMLElement[] => [
  ...(Element.prototype.querySelectorAll.call(element, selector) as NodeListOf<HTMLElement>),
];

export const documentOf = (element: Element): Document => builtIn(element, "ownerDocument");

export const rootOf = (element: Element) => Element.prototype.getRootNode.call(element) as Document | ShadowRoot;

export function hostOf(element: Element): Element | undefined {
  const root = rootOf(element);
  return root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (root as ShadowRoot).host : undefined;
}

/** In the tree as it is drawn, with shadow roots and slots flattened. */
export const parentOf = (element: Element): Element | undefined =>
  builtIn(element, "assignedSlot") ?? builtIn(element, "parentElement") ?? hostOf(element);

export function childrenOf(element: Element): (Element | string)[] {
  const slotted = isTag(element, "slot") ? element.assignedNodes() : [];
  const nodes =
    slotted.length > 0 ? slotted : (builtIn(element, "shadowRoot")?.childNodes ?? builtIn(element, "childNodes"));
  const children: (Element | string)[] = [];
  for (const node of nodes) {
    const type = builtIn(node as Element, "nodeType");
    if (type === Node.ELEMENT_NODE) children.push(node as Element);
    else if (type === Node.TEXT_NODE) children.push((node as Text).data);
  }
  return children;
}

export const isNativeControl = (
  element: Element,
): element is HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement =>
  isTag(element, "input") || isTag(element, "select") || isTag(element, "textarea");

export function labelsOf(control: Element): Element[] {
  if (isNativeControl(control)) return [...(control.labels ?? [])];
  const named = control.id ? rootOf(control).querySelector(`label[for="${CSS.escape(control.id)}"]`) : null;
  const label = named ?? control.closest("label");
  return label ? [label] : [];
}
