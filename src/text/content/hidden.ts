import type { Element } from "domhandler";
import { closest, findElement, headingLevel, isBlock, parentOf, rawText, wordSet } from "../tree.ts";

const NEVER_TEXT = wordSet("script style template title svg canvas textarea datalist rp map noembed noframes");
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden|(?:left|text-indent)\s*:\s*-\d{4})/i;
const FOR_SCREEN_READERS =
  /(?:^|[\s_-])(?:sr-?only|visually-?hidden|screen-?reader(?:-text|-only)?|show-for-sr|assistive-text|element-invisible|offscreen|a11y)(?:[\s_]|-focusable|$)/i;
/** Permalinks, edit and copy buttons, and icon fonts, which sit in the middle of the content. */
const CONTROLS =
  /(?:^|[\s_-])(?:header-?link|hash-?link|edit-?section|edit-?link|edit-this-page|copy-?(?:button|btn)|skip-?(?:link|to|nav)|(?:back|scroll)-?to-?top|material-(?:icons|symbols)|MathJax_Preview)(?:[\s_-]|$)/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|invisible)(?:\s|$)/;
/** Utility classes such as `hidden md:block` hide an element on phones only. */
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|2?xl):|d-(?:sm|md|lg|xx?l)-)(?:block|flex|grid|inline|table|contents)/;

/** React streams a page's late parts as hidden elements, which its script then moves into place. */
export const isStreamedPart = ({ attribs }: Element): boolean =>
  attribs.hidden !== undefined && /^S:[\da-f]+$/.test(attribs.id ?? "");

/** A tab or accordion panel is content that one click shows, like a closed `<details>`. */
export function isFoldedPanel(attribute: (name: string) => string | null | undefined): boolean {
  const role = attribute("role");
  return (
    role === "tabpanel" ||
    (role === "region" && !!attribute("aria-labelledby")) ||
    attribute("hidden") === "until-found" ||
    /(?:^|[\s_-])(?:accordion|faq|tab-?pane|tabbed-block|tab-?content)/i.test(attribute("class") ?? "")
  );
}

type ClassMeaning = "hidden" | "control" | "none";

export function classMeaning(classes: string): ClassMeaning {
  if (FOR_SCREEN_READERS.test(classes) && !classes.includes("not-sr-only")) return "hidden";
  if (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes)) return "hidden";
  return CONTROLS.test(classes) ? "control" : "none";
}

/** Whether a reader sees none of the element's text, as far as markup alone can tell. */
export function isHidden(element: Element, meaning: ClassMeaning): boolean {
  const { name, attribs } = element;
  if (NEVER_TEXT.has(name)) return true;
  // Pages hide themselves whole until their script has run.
  if (name === "html" || name === "body") return false;
  if (name === "dialog") return attribs.open === undefined;
  if (name === "button" && !isContentButton(element)) return true;
  if (meaning === "control" && !isContent(element) && !findElement(element, isContent) && !isWholeTitle(element))
    return true;
  const hides =
    meaning === "hidden" ||
    attribs.hidden !== undefined ||
    (attribs.style !== undefined && HIDING_STYLE.test(attribs.style));
  return hides && !isStreamedPart(element) && !isFoldedPanel((attribute) => attribs[attribute]);
}

/** Wrappers are often named after the control they offer, as in `code-with-copy-button`. */
const isContent = (element: Element): boolean => element.name === "pre" || headingLevel(element) > 0;

/** Some themes wrap a heading's words in its permalink. */
function isWholeTitle(link: Element): boolean {
  const heading = parentOf(link);
  return (
    !!heading &&
    headingLevel(heading) > 0 &&
    heading.children.length < 4 &&
    rawText(heading).trim() === rawText(link).trim()
  );
}

/** A button that opens a panel holds that panel's question or title; any other is a control. */
function isContentButton(button: Element): boolean {
  const { attribs } = button;
  if (/copy|clipboard|menu|toc/i.test(`${attribs.class} ${attribs["aria-label"]}`)) return false;
  if (attribs["aria-haspopup"]) return false;
  if (attribs["aria-expanded"] || attribs.role === "tab" || /accordion|faq|question/i.test(attribs.class ?? "")) {
    return true;
  }
  return opensPanel(button);
}

/** An accordion's button stands in a heading or a term, or asks a question. */
export function opensPanel(button: Element): boolean {
  if (/[?？؟]\W{0,4}$/.test(rawText(button).slice(-20).trim()) && button.attribs["aria-controls"]) return true;
  const block = closest(parentOf(button), isBlock);
  return !!block && (headingLevel(block) > 0 || block.name === "dt" || block.name === "th");
}
