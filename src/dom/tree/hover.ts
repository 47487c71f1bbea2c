// What style sheets show only under the pointer. No event can bring that about, so the rules are read.

const SHOWING = ["display", "visibility", "opacity", "left", "position"];
const known = new WeakMap<CSSStyleSheet, { count: number; selectors: string[] }>();

function selectorsIn(rules: CSSRuleList, outer = ""): string[] {
  return [...rules].flatMap((rule) => {
    const { selectorText, style, cssRules } = rule as Partial<CSSStyleRule>;
    const own = selectorText?.replaceAll("&", `:is(${outer || ":root"})`) ?? outer;
    const shows =
      style &&
      /:hover\)?[\s>+~]/.test(own) &&
      SHOWING.some((name) => !/^(none|hidden|0|)$/.test(style.getPropertyValue(name)));
    return [
      ...(shows ? [own.replaceAll(":hover", ":is(*)")] : []),
      ...(cssRules?.length ? selectorsIn(cssRules, own) : []),
    ];
  });
}

function selectorsOf(sheet: CSSStyleSheet): string[] {
  try {
    const count = sheet.cssRules.length;
    const found = known.get(sheet)?.count === count ? known.get(sheet) : undefined;
    const selectors = found?.selectors ?? selectorsIn(sheet.cssRules);
    known.set(sheet, { count, selectors });
    return selectors;
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/** Returns a test of whether the pointer can make an element show. */
export function hoverTest(): (element: Element) => boolean {
  const byRoot = new Map<Node, string>();
  return (element) => {
    const root = Node.prototype.getRootNode.call(element) as Document | ShadowRoot;
    // It may have left the page during the walk.
    if (!root.styleSheets) return false;
    const selector =
      byRoot.get(root) ?? `:is(${[...root.styleSheets, ...root.adoptedStyleSheets].flatMap(selectorsOf).join()})`;
    byRoot.set(root, selector);
    return Element.prototype.matches.call(element, selector);
  };
}
