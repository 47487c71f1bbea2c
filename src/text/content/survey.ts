import type { Document, Element, ParentNode } from "domhandler";
import {
  closest,
  findElement,
  isBlock,
  isElement,
  isPlain,
  isText,
  oneLine,
  rawText,
  remembering,
  wordSet,
} from "../tree.ts";
import { classMeaning, isHidden, opensPanel } from "./hidden.ts";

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
}

/** A block element, with the blocks inside it. */
export interface Box extends Measure {
  element: Element;
  children: Box[];
  /** How much text comes before it. */
  start: number;
}

export interface Survey {
  boxes: Box[];
  total: Measure;
  /** Elements to leave out, with all they hold. Later steps add to it. */
  skipped: Set<Element>;
  /** Elements that may describe the page, in document order. */
  described: Element[];
  logo?: Element;
}

const DESCRIBING = wordSet("html title base meta script time");
const PHRASING = wordSet("span code em strong b i var");
const TYPED_INPUT = /^(?:text|search|email|password|url|tel)$/i;
const LOGO_NAME = /logo|brand|(?:site|blog)[_-]?(?:title|name)/i;
const HOME_LINK = /^(?:https?:\/\/[^/]+\/?|\/|(?:\.\.?\/)+)(?:index\.\w+)?$|^index\.\w+$/;

export const proseOf = ({ text, linked }: Measure): number => text - linked;

export const isMain = ({ name, attribs }: Element): boolean => name === "main" || attribs.role === "main";

/** Measures the page in one walk. `removed` holds what the owner's selectors leave out. */
export function surveyPage(root: Document, url: URL, removed: Element[]): Survey {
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
  };
  const survey: Survey = { boxes: [], total, skipped: new Set(removed), described: [] };
  const meaningOf = remembering(classMeaning);
  const panelIds = new Set<string>();
  const ownNames = ["", url.pathname, url.pathname.replace(/.*\//, ""), url.origin + url.pathname];

  function count(element: Element, link: Element | undefined): void {
    const { name, attribs } = element;
    if (element === link) {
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
    } else if (name === "h1") {
      const isFirst = total.titles === 0 && !survey.logo;
      const title = isFirst ? survey.described.find((known) => known.name === "title") : undefined;
      if (isLogo(element, link) || namesSite(element, title)) survey.logo ??= element;
      else total.titles++;
    } else if (name === "pre" || name === "td") total.data++;
    else if (name === "input" && TYPED_INPUT.test(attribs.type ?? "text")) total.fields++;
    if (isMain(element)) total.mains++;
    if (attribs["aria-controls"] && opensPanel(element)) panelIds.add(attribs["aria-controls"]);
  }

  /** Hidden parts still describe the page: JSON-LD and microdata often sit in them. */
  function describe(element: Element): void {
    if (DESCRIBING.has(element.name) || element.attribs.itemprop) survey.described.push(element);
  }

  function describeWithin(parent: Element): void {
    if (parent.name === "svg" || parent.name === "template") return;
    for (const child of parent.children) {
      if (!isElement(child)) continue;
      describe(child);
      describeWithin(child);
    }
  }

  function walk(parent: ParentNode, boxes: Box[], outerLink: Element | undefined): void {
    for (const node of parent.children) {
      if (isText(node)) {
        const { length } = node.data.trim();
        total.text += length;
        if (outerLink) total.linked += length;
      }
      if (!isElement(node)) continue;
      const meaning = meaningOf(node.attribs.class ?? "");
      if (meaning === "none" && PHRASING.has(node.name) && isPlain(node) && !survey.skipped.has(node)) {
        walk(node, boxes, outerLink);
        continue;
      }
      describe(node);
      const isPanel = node.attribs.id !== undefined && panelIds.has(node.attribs.id) && isBlock(node);
      if (survey.skipped.has(node) || (!isPanel && isHidden(node, meaning)) || isScriptNotice(node)) {
        if (node.name === "textarea") total.fields++;
        survey.skipped.add(node);
        describeWithin(node);
        continue;
      }
      const link = node.name === "a" && node.attribs.href !== undefined ? node : outerLink;
      const isBox = isBlock(node) || node.name.includes("-") || isNamedRegion(node);
      if (!isBox) {
        count(node, link);
        walk(node, boxes, link);
        continue;
      }
      const { text, linked, links, localLinks, translations, titles, data, fields, mains } = total;
      const children: Box[] = [];
      count(node, link);
      walk(node, children, link);
      boxes.push({
        element: node,
        // The spans of highlighted code have names that mean nothing about the page's layout. A copy has no spare room.
        children: node.name === "pre" ? [] : children.slice(),
        start: text,
        text: total.text - text,
        linked: total.linked - linked,
        links: total.links - links,
        localLinks: total.localLinks - localLinks,
        translations: total.translations - translations,
        titles: total.titles - titles,
        data: total.data - data,
        fields: total.fields - fields,
        mains: total.mains - mains,
      });
    }
  }

  walk(root, survey.boxes, undefined);
  return survey;
}

const isNamedRegion = ({ name, attribs }: Element): boolean => attribs.role !== undefined && name !== "a";

/** Most `<noscript>` elements ask for JavaScript, but some forums put the whole page in one. */
function isScriptNotice(element: Element): boolean {
  return element.name === "noscript" && !findElement(element, (inner) => isMain(inner) || isArticle(inner));
}

export const isArticle = ({ name, attribs }: Element): boolean =>
  name === "article" || attribs.role === "article" || attribs.itemprop === "articleBody";

/** A heading beside the site's menu is the site's name, unless the page's title starts with it. */
function namesSite(heading: Element, title: Element | undefined): boolean {
  const header = closest(heading, (outer) => outer.name === "header" || isMain(outer) || isArticle(outer));
  if (!title || header?.name !== "header" || closest(header, (outer) => isMain(outer) || isArticle(outer)))
    return false;
  const isMenu = ({ name, attribs }: Element) =>
    name === "nav" && !/crumb/i.test(`${attribs.class} ${attribs["aria-label"]}`);
  return !oneLine(rawText(title)).startsWith(oneLine(rawText(heading))) && !!findElement(header, isMenu);
}

function isLogo(heading: Element, outerLink: Element | undefined): boolean {
  const link = outerLink ?? findElement(heading, ({ name }) => name === "a");
  if (link && (link.attribs.rel === "home" || HOME_LINK.test(link.attribs.href ?? ""))) return true;
  // An id made from the heading's own words, such as "brand-guidelines", says nothing about its role.
  return (
    LOGO_NAME.test(heading.attribs.class ?? "") || /^(?:logo|site-?(?:title|name))$/i.test(heading.attribs.id ?? "")
  );
}
