import type { Element } from "domhandler";
import { closest, findElement, isArticle, isMain, oneLine, rawText } from "../tree.ts";

const LOGO_NAME = /logo|brand|(?:site|blog)[_-]?(?:title|name)/i;
const HOME_LINK = /^(?:https?:\/\/[^/]+\/?|\/|(?:\.\.?\/)+)(?:index\.\w+)?$|^index\.\w+$/;

/** A heading beside the site's menu is the site's name, unless the page's title starts with it. */
export function namesSite(heading: Element, title: Element | undefined): boolean {
  const header = closest(heading, (outer) => outer.name === "header" || isMain(outer) || isArticle(outer));
  if (!title || header?.name !== "header" || closest(header, (outer) => isMain(outer) || isArticle(outer)))
    return false;
  const isMenu = ({ name, attribs }: Element) =>
    name === "nav" && !/crumb/i.test(`${attribs.class} ${attribs["aria-label"]}`);
  return !oneLine(rawText(title)).startsWith(oneLine(rawText(heading))) && !!findElement(header, isMenu);
}

export function isLogo(heading: Element, outerLink: Element | undefined): boolean {
  const link = outerLink ?? findElement(heading, ({ name }) => name === "a");
  if (link && (link.attribs.rel === "home" || HOME_LINK.test(link.attribs.href ?? ""))) return true;
  // An id made from the heading's own words, such as "brand-guidelines", says nothing about its role.
  return (
    LOGO_NAME.test(heading.attribs.class ?? "") || /^(?:logo|site-?(?:title|name))$/i.test(heading.attribs.id ?? "")
  );
}
