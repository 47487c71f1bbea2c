import type { Element } from "domhandler";
import { headingLevel, isArticle, isMain, rawText, wordSet } from "../tree.ts";
import { isContentsList, isContentsPanel, isLanguageSwitch, isTeaserList } from "./link-lists.ts";
import type { Hints } from "./names.ts";
import { isPanel } from "./panels.ts";
import { type Box, type Measure, proseOf } from "./survey.ts";

const CHROME_ROLES = wordSet("navigation banner contentinfo search menu menubar toolbar dialog alertdialog doc-toc");
const SECTIONING = wordSet("blockquote figure li details dd");
/** A form with more text than this wraps content, as whole pages of some frameworks do. */
const MAX_FORM_TEXT = 600;
/** Less prose than this is a small part of any page. */
const LITTLE_TEXT = 400;
/** More prose than this is a paragraph, and not a label. */
const PARAGRAPH_TEXT = 80;
const MAX_QUESTION_TEXT = 400;
const QUESTION_MARK = /[?？؟]/;
const WHOLE_PAGE_SHARE = 0.9;
/** The share of a page's text at either end in which its header or footer stands. */
const EDGE_SHARE = 0.15;

interface Place {
  /** Inside the main landmark. */
  inMain: boolean;
  /** Inside an article or another part that may have a header and a footer of its own. */
  inSection: boolean;
  /** Beside paragraphs of running text. */
  amongProse: boolean;
}

/**
 * Finds the page's chrome: navigation, headers, footers, sidebars and inserts. An element's tag, role or name
 * accuses it, and its measures must agree, because a site may call its dishes a menu or an article's box a sidebar.
 */
export class ChromeFinder {
  readonly found: Box[] = [];
  readonly #page: Measure;
  /** How much text comes before the end of what is searched. */
  readonly #end: number;
  readonly #hintsOf: (element: Element) => Hints;
  /** Headers and footers that proved to belong to cards, by tag and class. */
  readonly #cardParts = new Set<string>();
  #hasPassedTitle = false;
  #hasPassedArticle = false;
  #isTitleQuestion = false;
  #proseSinceTitle = 0;
  #headingsPassed = 0;
  #lastHeadingEnd = 0;

  constructor(page: Measure, end: number, hintsOf: (element: Element) => Hints) {
    this.#end = end;
    this.#page = page;
    this.#hintsOf = hintsOf;
  }

  search(boxes: Box[], inMain: boolean, inSection = false): void {
    const place = {
      inMain,
      inSection,
      amongProse: boxes.some((box) => box.element.name === "p" && proseOf(box) > PARAGRAPH_TEXT),
    };
    let previous: Box | undefined;
    for (const [index, box] of boxes.entries()) {
      const { element } = box;
      const isData = isDataTable(box) && !this.#hintsOf(element).frame;
      if (!isData && this.#isChrome(box, place)) {
        this.found.push(box);
        if (previous && box.text > 0 && introducesOnly(previous, box, boxes[index + 1])) this.found.push(previous);
        previous = undefined;
        continue;
      }
      previous = box;
      if (element.name === "h1") this.#isTitleQuestion = QUESTION_MARK.test(rawText(element));
      if (element.name === "p" && this.#hasPassedTitle) this.#proseSinceTitle += proseOf(box);
      this.#hasPassedTitle ||= element.name === "h1" && box.titles > 0;
      this.#hasPassedArticle ||= isArticle(element) && box.titles > 0 && !isShortQuestion(box);
      if (headingLevel(element) > 1) {
        this.#headingsPassed++;
        this.#lastHeadingEnd = box.start + box.text;
      }
      if (isData || box.children.length === 0) continue;
      // Some themes wrap the whole page in a section.
      const isSection =
        isArticle(element) ||
        SECTIONING.has(element.name) ||
        (element.name === "section" && box.text < this.#page.text * WHOLE_PAGE_SHARE);
      this.search(box.children, inMain || isMain(element), inSection || isSection);
    }
  }

  #isChrome(box: Box, place: Place): boolean {
    const { name, attribs } = box.element;
    if (box.mains > 0 || name === "body" || name === "html") return false;
    const hints = this.#hintsOf(box.element);
    if (box.titles > 0) {
      // Of several titles, the one in the site's header or sidebar is the site's name.
      const mayNameSite = box.titles < this.#page.titles && !place.inMain && !place.inSection;
      if (!mayNameSite || !(hints.frame || /^(?:header|footer|aside|nav)$/.test(name))) return false;
    }
    if (name === "nav" || name === "search" || CHROME_ROLES.has(attribs.role ?? "")) return true;
    if (name === "form")
      return box.fields > 0 && box.data === 0 && proseOf(box) < MAX_FORM_TEXT && !isOrderForm(box.element);
    // Under an article, comments are other people's words. Under a question, or with no article, they are the content.
    const followsArticle = this.#hasPassedArticle || (this.#proseSinceTitle > LITTLE_TEXT && !this.#isTitleQuestion);
    if (followsArticle && (hints.comments || isTeaserList(box))) return true;
    if (/note/.test(attribs.role ?? "") || headingLevel(box.element)) return false;

    const isAside = name === "aside" || attribs.role === "complementary";
    const isLinks = box.links > 0 && box.linked >= box.text / 2;
    if (isLinks && (hints.links || (isAside && !/note/.test(attribs.class ?? "")))) return true;
    if (proseOf(box) < Math.max(LITTLE_TEXT, proseOf(this.#page) / 2)) {
      if (this.#isFrame(box, hints, place, isAside) || (hints.insert && box.data === 0) || isDecoration(box.element))
        return true;
    }
    const isNearTop = this.#headingsPassed === 0 || (this.#headingsPassed === 1 && this.#lastHeadingEnd === box.start);
    return (
      box.links > 0 &&
      (isLanguageSwitch(box, hints) || isContentsList(box, isNearTop) || isContentsPanel(box, this.#page))
    );
  }

  /** Cards have headers and footers too. The page's own stand at its top and bottom, and only once. */
  #isFrame(box: Box, hints: Hints, place: Place, isAside: boolean): boolean {
    const { name, attribs } = box.element;
    const edge = name === "header" || name === "footer" ? name : hints.edge;
    if (place.inSection || (place.inMain && edge !== "footer")) return false;
    if (!edge) return (isAside || hints.frame) && !place.amongProse;
    const margin = Math.max(LITTLE_TEXT, this.#page.text * EDGE_SHARE);
    const part = `${name} ${attribs.class}`;
    const isAtEdge =
      edge === "header"
        ? !this.#hasPassedTitle &&
          (box.start <= margin || this.#page.titles > 0) &&
          (box.links > 0 || !hasSubheading(box))
        : this.#end - box.start - box.text <= (place.inMain ? 0 : margin) || box.links > 2;
    if (isAtEdge && !this.#cardParts.has(part)) return true;
    if (box.text > 0) this.#cardParts.add(part);
    return false;
  }
}

/** Rows of data may be called "header" or "related" and still be content. */
function isDataTable({ element, children }: Box): boolean {
  if (element.name !== "table") return false;
  const first = children.find((child) => child.element.name !== "caption");
  const row = first?.element.name === "tr" ? first : first?.children[0];
  return !!row?.children.some((cell) => cell.element.name === "th");
}

const isShortQuestion = ({ text, element }: Box) => text <= MAX_QUESTION_TEXT && QUESTION_MARK.test(rawText(element));

const hasSubheading = (box: Box) => box.children.some(({ element }) => headingLevel(element) > 1);

/** An order form holds the price and the choices, beside a field for the quantity. */
const isOrderForm = ({ attribs }: Element): boolean =>
  /cart|basket|product/i.test(`${attribs.action} ${attribs.class} ${attribs.id}`);

/** Closed overlays and a carousel's spare slides. Closed panels are marked the same way, but are content. */
const isDecoration = (element: Element): boolean => element.attribs["aria-hidden"] === "true" && !isPanel(element);

/** Whether `heading` would be left with nothing under it. */
function introducesOnly(heading: Box, removed: Box, next: Box | undefined): boolean {
  if (headingLevel(heading.element) < 2 || (next && !headingLevel(next.element))) return false;
  return !next || headingLevel(next.element) <= headingLevel(heading.element) || removed.localLinks > 0;
}
