import type { Element } from "domhandler";
import { classPattern, withWord } from "../platforms.ts";
import {
  closest,
  elementBeside,
  findElement,
  headingLevel,
  isCell,
  isElement,
  isText,
  parentOf,
  rawText,
  wordSet,
} from "../tree.ts";
import { isCalloutClass } from "./callouts.ts";

const NEVER_TEXT = wordSet("script style template title svg canvas textarea datalist rp map noembed noframes");
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden|(?:left|text-indent)\s*:\s*-\d{4})/i;
const SPOKEN = classPattern("spoken", withWord("sr-?only|visually-?hidden|screen-?reader|offscreen"), "\\S*a11y");
const CONTROL = classPattern(
  "control",
  withWord("header-?link|edit-?(?:section|link)|copy-?(?:button|btn)|skip-?(?:link|to|nav)|(?:back|scroll)-?to-?top"),
);
const CODE_LABEL = classPattern("codeLabel");
export const HIDING_CLASS = classPattern("hidden", "hide");
/** Tailwind's `hidden md:block` and Bootstrap's `d-none d-md-block` hide an element on phones only. */
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|2?xl):|d-(?:sm|md|lg|xx?l)-)(?:block|flex|grid|inline|table|contents)/;
const ICONS = wordSet("svg i img span");
/** How far above an icon's words their cell may stand. */
const CELL_LEVELS = 3;
/** A link, with white space on either side. */
const MAX_TITLE_NODES = 3;

export type ClassMeaning = "hidden" | "spoken" | "control" | "codeLabel" | "callout" | "none";

export function classMeaning(classes: string): ClassMeaning {
  if (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes)) return "hidden";
  if (SPOKEN.test(classes) && !classes.includes("not-sr-only")) return "spoken";
  if (CONTROL.test(classes)) return "control";
  if (CODE_LABEL.test(classes)) return "codeLabel";
  return isCalloutClass(classes) ? "callout" : "none";
}

/** Whether an element holds no text for a reader, however the page is styled. */
export function isTextless(element: Element, meaning: ClassMeaning): boolean {
  if (NEVER_TEXT.has(element.name)) return true;
  if (element.name === "dialog") return element.attribs.open === undefined;
  if (meaning === "codeLabel") return elementBeside(element, "next")?.name === "pre";
  if (meaning === "spoken") return !standsForIcon(element);
  return meaning === "control" && !isContent(element) && !findElement(element, isContent) && !isWholeTitle(element);
}

/** Whether markup puts an element out of sight. A click or a script may still show it. */
export function isOutOfSight({ name, attribs }: Element, meaning: ClassMeaning): boolean {
  // Pages hide themselves whole until their script has run.
  if (name === "html" || name === "body") return false;
  return (
    name === "noscript" ||
    meaning === "hidden" ||
    attribs.hidden !== undefined ||
    (attribs.style !== undefined && HIDING_STYLE.test(attribs.style))
  );
}

/** Words for screen readers are the only form in which a tick, a cross or a status light can be read. */
function standsForIcon(words: Element): boolean {
  let holder = parentOf(words);
  const block = closest(holder, (outer) => /^(?:a|button|summary|li|dd)$/.test(outer.name) || isCell(outer));
  if (!block || /^(?:a|button|summary)$/.test(block.name)) return false;
  if ([elementBeside(words, "prev"), elementBeside(words, "next")].some(isDrawnIcon)) return true;
  for (let level = 0, inner = words; holder && level < CELL_LEVELS; level++) {
    if (holder.children.some((node) => node !== inner && rawText(node).trim())) return false;
    if (isCell(holder)) return true;
    [inner, holder] = [holder, parentOf(holder)];
  }
  return false;
}

function isDrawnIcon(element: Element | undefined): boolean {
  if (!element || !ICONS.has(element.name) || element.attribs.alt) return false;
  if (element.name === "svg" || element.name === "img" || element.attribs["aria-hidden"] === "true")
    return element.name === "svg" || !/[\p{L}\p{N}]/u.test(rawText(element));
  return (
    !!element.attribs.class &&
    element.children.every((node) => (isText(node) ? !node.data.trim() : isElement(node) && node.name === "svg"))
  );
}

/** Wrappers are often named after the control they offer, as in `code-with-copy-button`. */
const isContent = (element: Element): boolean => element.name === "pre" || headingLevel(element) > 0;

/** Some themes wrap a heading's words in its permalink. */
function isWholeTitle(link: Element): boolean {
  const heading = parentOf(link);
  return (
    !!heading &&
    headingLevel(heading) > 0 &&
    heading.children.length <= MAX_TITLE_NODES &&
    rawText(heading).trim() === rawText(link).trim()
  );
}
