// The one walk of what is drawn, through open shadow roots and same-origin frames.
import { WIDGET_TAG } from "../../core/widget.ts";
import { attributeOf, builtIn, childrenOf, isTag, labelsOf, matches } from "../forms/elements.ts";
import { hoverTest } from "./hover.ts";
import { isDialog, type Part } from "./part.ts";
import { declaredUse, roleOf, startsChrome, takesClick } from "./roles.ts";

export interface WalkOptions {
  /** Text that fails this is left out. */
  holds?(text: string): boolean;
  /** Whether the owner has named this element as a control. */
  isNamed?(element: Element): boolean;
  /** A frame that no tool may look into. */
  isClosed?(url: URL): boolean;
}

/** What an element takes over from those around it. */
interface Inherited {
  cursor: string;
  /** It shows only under the pointer, so its controls count and its text does not. */
  isOnHover: boolean;
  isInControl: boolean;
  /** Hidden from screen readers, as the page behind a dialog is. */
  isMute: boolean;
  /** The box that cuts off what stands beside it, as a carousel does. */
  clip?: DOMRect;
}

const NEVER_DRAWN = new RegExp(`^(script|style|template|noscript|head|link|meta|option|${WIDGET_TAG})$`);
/** A heading in one of these is not over what follows it. */
const OWN_HEADINGS = /^(article|row|listitem|dialog|alertdialog|form|group|region|complementary|navigation|tabpanel)$/;
const NO_AREA = /^rect\(([01]px,? ?){4}\)$|^inset\((50|100)%\)$|^circle\(0(px|%)/;
/** A box this small, in pixels, shows nothing. */
const SPECK = 2;
const MIN_FONT_PX = 4;
/** Deeper than any real page, and safe for the call stack. */
const MAX_DEPTH = 400;
/** A larger box with a handler only listens for clicks on what it holds. */
const MAX_CONTROL_PX = 300;

function sightOf(style: CSSStyleDeclaration, box: DOMRect, isPlaced: boolean, view: Window) {
  if (style.display === "none" || style.visibility !== "visible" || style.contentVisibility === "hidden") return "none";
  if (style.display === "contents") return "seen";
  const isClipped = (box.width <= SPECK || box.height <= SPECK) && style.overflow !== "visible";
  if (isClipped && style.display !== "inline") return isPlaced ? "spoken" : "none";
  if (box.right + view.scrollX < 0) return "spoken";
  if (!isPlaced) return "seen";
  if (NO_AREA.test(style.clip) || NO_AREA.test(style.clipPath)) return "spoken";
  // A closed drawer waits beside the window.
  return style.position === "fixed" && (box.left >= view.innerWidth || (box.right <= 0 && box.width > 0))
    ? "none"
    : "seen";
}

const isTextHidden = (style: CSSStyleDeclaration, box: DOMRect) =>
  Number.parseFloat(style.fontSize) < MIN_FONT_PX ||
  /^rgba\(.*, 0\)$/.test(style.color) ||
  // Whole sections fade in as they are scrolled to.
  (style.opacity === "0" && box.height < 40);

/** Libraries hide a tick or a file field, and draw something else for it. */
function standIn(element: Element): DOMRect | undefined {
  if (!isTag(element, "input") || !/^(checkbox|radio|file)$/.test(element.type) || element.ariaHidden === "true")
    return;
  const faces = [...labelsOf(element), ...(element.type === "file" ? [element.parentElement] : [])];
  return faces.find((face) => face?.checkVisibility({ visibilityProperty: true }))?.getBoundingClientRect();
}

function childrenShown(element: Element, tag: string, { isClosed }: WalkOptions): (Element | string)[] {
  if (isTag(element, "iframe")) {
    const page = element.contentDocument;
    return page?.body && !(page.URL.startsWith("http") && isClosed?.(new URL(page.URL))) ? [page.body] : [];
  }
  if (tag === "svg") return [];
  const children = childrenOf(element);
  const isFolded = isTag(element, "details") && !element.open;
  return isFolded ? children.filter((child) => typeof child !== "string" && isTag(child, "summary")) : children;
}

/** Yields after each element, so that its caller can pause. */
export function* walk(root: Element, options: WalkOptions = {}): Generator<void, Part | undefined> {
  const showsOnHover = hoverTest();
  let heading: Part | undefined;
  let controls = 0;

  function* visit(
    element: Element,
    parent: Part | undefined,
    outer: Inherited,
    depth: number,
  ): Generator<void, Part | undefined> {
    const tag = builtIn(element, "localName");
    if (NEVER_DRAWN.test(tag) || depth > MAX_DEPTH || attributeOf(element, "inert") !== undefined) return;
    yield;
    const view = builtIn(element, "ownerDocument")?.defaultView ?? window;
    const style = view.getComputedStyle(element);
    let box = Element.prototype.getBoundingClientRect.call(element);
    const isPlaced = style.position === "absolute" || style.position === "fixed";
    const isBody = tag === "body";
    const sight =
      isBody || (outer.isOnHover && style.display !== "none") ? "seen" : sightOf(style, box, isPlaced, view);
    const isOnHover = outer.isOnHover || (sight !== "seen" && showsOnHover(element));
    const isShown = sight === "seen" || (isOnHover && (!outer.isOnHover || showsOnHover(element)));
    const face = isShown ? undefined : standIn(element);
    if (sight === "none" && !isShown && !face) return;
    const { clip } = isPlaced || isBody ? ({} as Inherited) : outer;
    if (clip && !isOnHover && box.width > 0 && (box.right <= clip.left + 1 || box.left >= clip.right - 1)) return;
    box = face ?? box;

    const role = roleOf(element, tag);
    const part: Part = {
      element,
      parent,
      children: [],
      role,
      box,
      heading,
      isInline: style.display === "inline" || style.display === "contents",
      isFloating: isPlaced,
      isUnseen: !!parent?.isUnseen || (!isShown && !face),
      isDisabled: !!parent?.isDisabled || attributeOf(element, "aria-disabled") === "true",
      isStruck: style.textDecorationLine === "line-through",
      isChrome: !!parent?.isChrome,
    };
    if (tag === "br") part.isInline = false;
    part.isChrome = !isDialog(part) && role !== "main" && (part.isChrome || startsChrome(part, tag));
    const isMute = !isDialog(part) && (outer.isMute || attributeOf(element, "aria-hidden") === "true");
    const isUsable = !part.isUnseen && !isMute;
    if (isUsable) Object.assign(part, options.isNamed?.(element) ? { use: "press" } : declaredUse(part, tag));
    if (isBody && (element as HTMLElement).isContentEditable)
      Object.assign(part, { use: "field", field: { type: "textarea", widget: "editor" } });
    if (role === "heading" || tag === "legend") heading = part.isChrome && !matches(element, "h1") ? heading : part;

    const [controlsBefore, headingBefore] = [controls, part.heading];
    const inherited = {
      cursor: style.cursor,
      isOnHover,
      isInControl: outer.isInControl || !!part.use,
      isMute,
      clip:
        style.overflowX === "visible"
          ? clip
          : /hidden|clip/.test(style.overflowX) && box.width > MAX_CONTROL_PX
            ? box
            : undefined,
    };
    const isLeaf = part.field && part.field.widget !== "menu";
    let hidesText: boolean | undefined;
    for (const child of isLeaf || tag === "select" ? [] : childrenShown(element, tag, options)) {
      if (typeof child !== "string") {
        const inner = yield* visit(child, part, inherited, depth + 1);
        if (inner) part.children.push(inner);
      } else if (!child.trim()) part.children.push(" ");
      else if ((!isOnHover || inherited.isInControl) && (options.holds?.(child) ?? true)) {
        hidesText ??= isTextHidden(style, box);
        const text = style.whiteSpace.startsWith("pre") ? child : child.replace(/\s+/g, " ");
        part.children.push(
          hidesText
            ? { ...part, parent: part, use: undefined, role: "", isInline: true, isUnseen: true, children: [text] }
            : text,
        );
      }
    }
    if (OWN_HEADINGS.test(role) || tag === "section") heading = headingBefore;

    const mayTakeClick =
      isUsable && !inherited.isInControl && controls === controlsBefore && box.height < MAX_CONTROL_PX;
    if (mayTakeClick && takesClick(element, style.cursor === "pointer" && outer.cursor !== "pointer"))
      part.use = "press";
    if (part.use) {
      controls++;
      part.isDisabled ||= matches(element, ":disabled,.disabled");
    }
    return part;
  }

  return yield* visit(root, undefined, { cursor: "", isOnHover: false, isInControl: false, isMute: false }, 0);
}
