import { headingLevel, rawText, wordSet } from "../tree.ts";
import type { Hints } from "./names.ts";
import { type Box, type Measure, proseOf } from "./survey.ts";

const TEXT_BLOCKS = wordSet("p pre li dt dd td th tr blockquote");
const CONTENTS_NAME = /(?:^|[\s_-])toc(?:[\s_-]|$)|contents/i;
const TEASER_HEADING =
  /^\s*(?:most (?:read|popular|viewed)|trending|popular (?:posts|now)|read next|you (?:may|might) also like|more (?:stories|news)|meistgelesen|les plus lus|lo más leído|i più letti)/i;
/** Room for labels such as "On this page" and "See also". */
const MAX_LABELS = 150;

const isNamedContents = ({ element: { attribs } }: Box) => CONTENTS_NAME.test(`${attribs.class} ${attribs.id}`);
const isList = ({ element }: Box) => element.name === "ul" || element.name === "ol";

/**
 * A list of links into the page itself, which the page's sections make redundant. With no name to go by, only
 * one near the top counts: further down, such a list is a cross-reference.
 */
export function isContentsList(box: Box, isNearTop: boolean): boolean {
  if (box.localLinks < 2 || box.data > 0 || TEXT_BLOCKS.has(box.element.name)) return false;
  if (isNamedContents(box)) return box.localLinks >= box.links * 0.8 && box.linked >= box.text * 0.6;
  return isNearTop && box.localLinks >= Math.max(3, box.links * 0.6) && box.linked >= box.text * 0.8;
}

/** A box beside the text that has the list of contents and a few more links under labels. */
export function isContentsPanel(box: Box, page: Measure): boolean {
  if (box.element.name !== "div" || box.data > 0 || box.linked < box.text / 3 || proseOf(box) > MAX_LABELS)
    return false;
  const contents = box.children.find((child) => isList(child) && isNamedContents(child));
  if (!contents) return false;
  const labels = box.children.filter(({ element }) => headingLevel(element) > 0);
  return contents.localLinks > 0 || (labels.length > 1 && proseOf(page) > box.text);
}

export function isLanguageSwitch(box: Box, hints: Hints): boolean {
  const offersLanguages = hints.languages
    ? box.links > 0
    : box.links > 1 && box.translations >= box.links - 1 && box.translations > 0;
  return offersLanguages && proseOf(box) < 30 + 2 * box.links && box.data === 0;
}

/** Links to other articles, under a heading that says so. */
export function isTeaserList({ children: [first], links, linked, text }: Box): boolean {
  const isLinks = links > 2 && linked >= text / 2;
  return isLinks && !!first && headingLevel(first.element) > 1 && TEASER_HEADING.test(rawText(first.element));
}
