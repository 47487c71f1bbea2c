import type { Element } from "domhandler";
import { headingLevel, wordSet } from "../tree.ts";
import type { Hints } from "./names.ts";
import { type Box, isArticle, isMain, type Measure } from "./survey.ts";

const CHROME_ROLES = wordSet("navigation banner contentinfo search menu menubar toolbar dialog alertdialog doc-toc");
const SECTIONING = wordSet("section blockquote figure li td details dd");
const TEXT_BLOCKS = wordSet("p pre li dt dd td th tr blockquote");

interface Place {
  /** Inside the main landmark, or what the owner's selector chose. */
  inMain: boolean;
  /** Inside an article or another part that may have a header and a footer of its own. */
  inSection: boolean;
}

export const proseOf = ({ text, linked }: Measure): number => text - linked;

/**
 * Finds the page's chrome: navigation, headers, footers, sidebars and inserts. An element's tag, role or name
 * accuses it, and its measures must agree, because a site may call its dishes a menu or an article's box a sidebar.
 */
export function findChrome(roots: Box[], inMain: boolean, total: Measure, hintsOf: (element: Element) => Hints): Box[] {
  const chrome: Box[] = [];
  let articleText = 0;

  function isChrome(box: Box, place: Place, amongProse: boolean): boolean {
    const { name, attribs } = box.element;
    if (box.mains > 0 || name === "body" || name === "html") return false;
    const hints = hintsOf(box.element);
    const isFrame = name === "header" || name === "footer" || hints.frame;
    // A frame that holds one of several titles holds the site's name.
    if (box.titles > 0 && (box.titles === total.titles || place.inMain || place.inSection || !isFrame)) return false;
    if (name === "nav" || name === "search" || CHROME_ROLES.has(attribs.role ?? "")) return true;

    const isMinor = proseOf(box) < proseOf(total) / 2 || proseOf(box) < 400;
    const isLinks = box.links > 0 && box.linked >= box.text / 2;
    const isOutside = !place.inMain && !place.inSection;
    if (name === "form") return box.fields > 0 && box.data === 0 && proseOf(box) < 600 && !isPurchase(box.element);
    if (name === "aside" || attribs.role === "complementary") {
      if (/note/.test(`${attribs.class} ${attribs.role}`)) return false;
      if (isLinks || (isOutside && isMinor && !amongProse)) return true;
    }
    if (name === "footer" && !place.inSection && isMinor) return true;
    if (isFrame && isOutside && isMinor && !(amongProse && /sidebar/.test(attribs.class ?? ""))) {
      // The header of a card or of a section has a heading and no way out of the page.
      if (box.links > 0 || box.titles > 0 || !box.children.some(({ element }) => headingLevel(element) > 1))
        return true;
    }
    if (hints.insert && isMinor && box.data === 0) return true;
    if (isLanguageSwitch(box)) return true;
    if (hints.comments && articleText > 0) return true;
    if (attribs["aria-hidden"] === "true" && isMinor && !/accordion|faq|tab|collaps/i.test(attribs.class ?? "")) {
      return true;
    }
    return (hints.links && isLinks && !headingLevel(box.element)) || isContentsList(box);
  }

  function walk(boxes: Box[], place: Place): void {
    const amongProse = boxes.some((box) => box.element.name === "p" && proseOf(box) > 80);
    let previousKept: Box | undefined;
    for (const [index, box] of boxes.entries()) {
      const { element } = box;
      if (isChrome(box, place, amongProse)) {
        chrome.push(box);
        if (previousKept && box.text > 0 && introducesOnly(previousKept, box, boxes[index + 1]))
          chrome.push(previousKept);
        previousKept = undefined;
        continue;
      }
      previousKept = box;
      if (isArticle(element)) articleText += box.text;
      if (box.children.length === 0) continue;
      walk(box.children, {
        inMain: place.inMain || isMain(element),
        inSection:
          place.inSection || isArticle(element) || (SECTIONING.has(element.name) && box.text < total.text * 0.9),
      });
    }
  }

  for (const root of roots) {
    if (isArticle(root.element)) articleText += root.text;
    if (inMain) walk(root.children, { inMain, inSection: isArticle(root.element) });
  }
  if (!inMain) walk(roots, { inMain, inSection: false });
  return chrome;
}

/** An order form holds the price and the choices, beside a field for the quantity. */
const isPurchase = ({ attribs }: Element): boolean =>
  /cart|basket|product/i.test(`${attribs.action} ${attribs.class} ${attribs.id}`);

const isLanguageSwitch = (box: Box): boolean =>
  box.translations > 0 &&
  box.translations >= box.links - 1 &&
  box.links > 1 &&
  proseOf(box) < 30 + 2 * box.links &&
  box.data === 0;

/** A list of links into the page itself. The page's sections say the same. */
function isContentsList(box: Box): boolean {
  const { name, attribs } = box.element;
  if (box.localLinks < 2 || box.data > 0 || TEXT_BLOCKS.has(name)) return false;
  const isNamed = /(?:^|[\s_-])toc(?:[\s_-]|$)|contents/i.test(`${attribs.class} ${attribs.id}`);
  if (isNamed) return box.localLinks >= box.links * 0.8 && box.linked >= box.text * 0.6;
  return box.localLinks >= 3 && box.localLinks >= box.links * 0.6 && box.linked >= box.text * 0.8 && box.titles === 0;
}

/** Whether `heading` would be left with nothing under it. A section that only lists links keeps its title. */
function introducesOnly(heading: Box, removed: Box, next: Box | undefined): boolean {
  if (headingLevel(heading.element) < 2 || (next && !headingLevel(next.element))) return false;
  return !next || headingLevel(next.element) <= headingLevel(heading.element) || removed.localLinks > 0;
}
