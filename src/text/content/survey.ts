import type { Document, Element, ParentNode } from "domhandler";
import { isBlock, isCell, isElement, isMain, isPlain, isText, rawText, remembering, wordSet } from "../tree.ts";
import { type Callout, calloutOf } from "./callouts.ts";
import { isContentButton } from "./controls.ts";
import { type ClassMeaning, classMeaning, isOutOfSight, isTextless } from "./hidden.ts";
import { isLogo, namesSite } from "./logo.ts";
import { isPrice } from "./offers.ts";
import { Panels } from "./panels.ts";

/** What a part of the page holds. Lengths are in characters of visible text. */
export interface Measure {
  text: number;
  linked: number;
  links: number;
  /** Links to places in this same page. */
  localLinks: number;
  /** Links to this page in other languages. */
  translations: number;
  /** `h1` elements other than a logo. */
  titles: number;
  /** Code blocks and data cells: signs of content. */
  data: number;
  /** Fields that one types into. */
  fields: number;
  mains: number;
  prices: number;
  images: number;
  /** Blocks other than lists, their items and paragraphs. */
  containers: number;
}

/** A block element, with the blocks inside it. */
export interface Box extends Measure {
  element: Element;
  children: Box[];
  /** How much text comes before it. */
  start: number;
  /** Its stretch of the survey's `texts`. */
  firstText: number;
  endText: number;
}

export interface TreeMeasures {
  boxes: Box[];
  total: Measure;
  /** The visible text, node by node. */
  texts: string[];
  /** Elements to leave out, with all they hold. Later steps add to it. */
  skipped: Set<Element>;
  /** Those of them that are merely out of sight. */
  concealed: Element[];
  /** Elements that may describe the page, in document order. */
  described: Element[];
  callouts: Map<Element, Callout>;
  /** The tab that names each panel. */
  tabs: Map<Element, Element>;
  logo?: Element;
  /** Whether the page offers to sign out. */
  isSignedIn: boolean;
}

export interface SurveyOptions {
  /** What the owner's selectors leave out. */
  removed: Element[];
  /** An element to read although it is out of sight. */
  revealed?: Element;
  readsAllButtons?: boolean;
}

const DESCRIBING = wordSet("html title base meta script time template");
const PHRASING = wordSet("span code em strong b i var");
const RUNNING_TEXT = wordSet("ul ol li p");
const TYPED_INPUT = /^(?:text|search|email|password|url|tel)$/i;
const SIGN_OUT = /(?<![a-z])(?:log|sign)[_-]?(?:out|off)(?![a-z-])/i;

export const proseOf = ({ text, linked }: Measure): number => text - linked;

/** Measures the page in one walk. */
export function surveyPage(
  root: Document,
  url: URL,
  { removed, revealed, readsAllButtons }: SurveyOptions,
): TreeMeasures {
  const total: Measure = {
    text: 0,
    linked: 0,
    links: 0,
    localLinks: 0,
    translations: 0,
    titles: 0,
    data: 0,
    fields: 0,
    mains: 0,
    prices: 0,
    images: 0,
    containers: 0,
  };
  const skipped = new Set(removed);
  const survey: TreeMeasures = {
    boxes: [],
    total,
    texts: [],
    skipped,
    concealed: [],
    described: [],
    callouts: new Map(),
    tabs: new Map(),
    isSignedIn: false,
  };
  const meaningOf = remembering(classMeaning);
  const panels = new Panels();
  const ownNames = ["", url.pathname, url.pathname.replace(/.*\//, ""), url.origin + url.pathname];

  function countLink({ attribs }: Element): void {
    const href = attribs.href ?? "";
    const hash = href.indexOf("#");
    total.links++;
    if (attribs.hreflang) total.translations++;
    if (
      hash >= 0 &&
      ownNames.some((own) => own.length === hash && href.startsWith(own)) &&
      /^[^/!]/.test(href.charAt(hash + 1))
    )
      total.localLinks++;
  }

  function count(element: Element, link: Element | undefined, hasAttributes: boolean): void {
    const { name, attribs } = element;
    if (element === link) countLink(element);
    else if (name === "h1") {
      const isFirst = total.titles === 0 && !survey.logo;
      const title = isFirst ? survey.described.find((known) => known.name === "title") : undefined;
      if (isLogo(element, link) || namesSite(element, title)) survey.logo ??= element;
      else total.titles++;
    } else if (name === "pre" || name === "td" || (hasAttributes && attribs.role && isCell(element))) total.data++;
    else if (name === "img") total.images++;
    else if (name === "input" && TYPED_INPUT.test(attribs.type ?? "text")) total.fields++;
    if (name === "main" || (hasAttributes && isMain(element))) total.mains++;
    if (hasAttributes || name === "label") panels.noteControl(element);
  }

  /** Hidden parts still describe the page: JSON-LD and microdata often sit in them. */
  function describe(element: Element, hasAttributes: boolean): void {
    const { name, attribs } = element;
    if (DESCRIBING.has(name) || (hasAttributes && (attribs.itemprop || attribs.hreflang)))
      survey.described.push(element);
    const target = name === "a" ? attribs.href || attribs["data-url"] : name === "form" && attribs.action;
    if (target && SIGN_OUT.test(target)) survey.isSignedIn = true;
  }

  function describeWithin(parent: Element): void {
    if (parent.name === "svg" || parent.name === "template") return;
    for (const child of parent.children) {
      if (!isElement(child)) continue;
      describe(child, true);
      describeWithin(child);
    }
  }

  function isLeftOut(element: Element, meaning: ClassMeaning, hasAttributes: boolean): boolean {
    if ((removed.length > 0 && skipped.has(element)) || isTextless(element, meaning)) return true;
    if (element.name === "button" && !readsAllButtons && !isContentButton(element)) return true;
    if (!hasAttributes && meaning === "none" && element.name !== "noscript") return false;
    if (!isOutOfSight(element, meaning) || element === revealed || panels.isFolded(element)) return false;
    survey.concealed.push(element);
    return true;
  }

  function walk(parent: ParentNode, boxes: Box[], outerLink: Element | undefined, inCode: boolean): void {
    for (const node of parent.children) {
      if (isText(node)) {
        const text = node.data.trim();
        total.text += text.length;
        if (text) survey.texts.push(text);
        if (outerLink) total.linked += text.length;
        if (!inCode && text && isPrice(text)) total.prices++;
      }
      if (!isElement(node)) continue;
      const { name, attribs } = node;
      const meaning = meaningOf(attribs.class ?? "");
      const hasAttributes = !isPlain(node);
      const isCode = inCode || name === "code" || name === "pre";
      if (meaning === "none" && !hasAttributes && PHRASING.has(name) && !(removed.length > 0 && skipped.has(node))) {
        walk(node, boxes, outerLink, isCode);
        continue;
      }
      describe(node, hasAttributes);
      if (isLeftOut(node, meaning, hasAttributes)) {
        if (name === "textarea") total.fields++;
        skipped.add(node);
        describeWithin(node);
        continue;
      }
      const link = name === "a" && attribs.href !== undefined ? node : outerLink;
      const isBox =
        isBlock(node) || name.includes("-") || (hasAttributes && attribs.role !== undefined && name !== "a");
      if (!isBox) {
        count(node, link, hasAttributes);
        walk(node, boxes, link, isCode);
        continue;
      }
      const callout =
        hasAttributes || meaning === "callout" || name === "details"
          ? calloutOf(node, meaning === "callout")
          : undefined;
      if (callout?.title && skipped.has(callout.title)) callout.title = undefined;
      if (callout) survey.callouts.set(node, callout);
      panels.noteBlock(node);
      const { text, linked, links, localLinks, translations, titles, data, fields, mains, prices, images, containers } =
        total;
      const firstText = survey.texts.length;
      const children: Box[] = [];
      if (!RUNNING_TEXT.has(name)) total.containers++;
      count(node, link, hasAttributes);
      walk(node, children, link, isCode);
      boxes.push({
        element: node,
        // The spans of highlighted code have names that mean nothing about the page's layout. A copy has no spare room.
        children: name === "pre" ? [] : children.slice(),
        start: text,
        firstText,
        endText: survey.texts.length,
        text: total.text - text,
        linked: total.linked - linked,
        links: total.links - links,
        localLinks: total.localLinks - localLinks,
        translations: total.translations - translations,
        titles: total.titles - titles,
        data: total.data - data,
        fields: total.fields - fields,
        mains: total.mains - mains,
        prices: total.prices - prices,
        images: total.images - images,
        containers: total.containers - containers,
      });
    }
  }

  walk(root, survey.boxes, undefined, false);
  // A tab is written over its panel. One whose panel is empty stays where it is, as a sign that there is more.
  for (const [panel, tab] of panels.labels()) {
    if (!panel.children.some((node) => isElement(node) || rawText(node).trim())) continue;
    survey.tabs.set(panel, tab);
    skipped.add(tab);
  }
  return survey;
}
