// A shop's page as its readers see it: crawled or live, the same rules apply.
import { is } from "css-select";
import { type Document, Element } from "domhandler";
import { getElementsByTagName } from "domutils";
import { classMeaning } from "../content/hidden.ts";
import type { Markup } from "../forms/markup.ts";
import { markupOf } from "../forms/parsed.ts";
import { rawText } from "../tree.ts";
import type { MoneyContext } from "./money.ts";

export interface ShopView<E> extends Markup<E>, MoneyContext {
  top: E;
  url: URL;
  lang: string;
  /** The element itself is not shown, whatever is around it. */
  isHidden(element: E): boolean;
  /** A style rule draws a line through it. */
  isStruck(element: E): boolean;
  /** What a field holds now. */
  value(element: E): string;
  /** A tick or an option. */
  isChosen(element: E): boolean;
}

const MAX_STRIKING_RULES = 50;
const NO_TEXT = /^(script|style|svg|template|noscript|head|textarea)$/;
const INLINE = /^(a|span|b|i|em|strong|bdi|bdo|small|sup|sub|font|abbr|data|mark|u)$/;
/** Shops set the cents apart, with no point before them. */
const CENTS = /cents|fraction|decimal|minor/i;

/** The selectors of the page's own rules that strike text out. Linked style sheets are not fetched. */
function strikingSelectors(root: Document): string[] {
  const rules = getElementsByTagName("style", root).flatMap((style) => rawText(style).split("}"));
  return rules
    .filter((rule) => rule.includes("line-through"))
    .map(
      (rule) =>
        rule
          .replace(/\/\*.*?\*\//gs, "")
          .split("{")
          .at(-2) ?? "",
    )
    .slice(0, MAX_STRIKING_RULES);
}

function fits(element: Element, selector: string): boolean {
  try {
    return is(element, selector);
  } catch {
    return false;
  }
}

export function parsedView(root: Document, url: URL, currency?: string): ShopView<Element> {
  let striking: string[] | undefined;
  const top = new Element("body", {}, root.children);
  const html = root.children.find((node): node is Element => "name" in node && node.name === "html");
  const isChosen = ({ attribs }: Element) => "checked" in attribs || "selected" in attribs;
  return {
    ...markupOf(top, top),
    top,
    url,
    lang: html?.attribs.lang ?? "",
    currency,
    isStruck(element) {
      striking ??= strikingSelectors(root);
      return /line-through/.test(element.attribs.style ?? "") || striking.some((selector) => fits(element, selector));
    },
    isHidden: ({ name, attribs }) =>
      !/^(html|body)$/.test(name) &&
      (("hidden" in attribs && !/^S:/.test(attribs.id ?? "")) ||
        /display:\s*none/i.test(attribs.style ?? "") ||
        (!!attribs.class &&
          /(^|\s)(hidden|hide|d-none)(\s|$)/.test(attribs.class) &&
          classMeaning(attribs.class) === "hidden")),
    value(element) {
      const options = getElementsByTagName("option", element.children);
      const chosen = options.find(isChosen) ?? options[0] ?? element;
      return (
        chosen.attribs.value ??
        chosen.children
          .map((node) => ("data" in node ? node.data : ""))
          .join("")
          .trim()
      );
    },
    isChosen,
  };
}

export const elementsIn = <E>(view: ShopView<E>, element: E): E[] =>
  view.children(element).filter((child): child is E => typeof child !== "string");

/** The shown elements under `element`, in page order, without those in which `isSkipped` holds. */
export function shownUnder<E>(view: ShopView<E>, element: E, isSkipped?: (part: E) => boolean, found: E[] = []): E[] {
  for (const child of view.children(element)) {
    if (typeof child === "string" || NO_TEXT.test(view.tag(child)) || view.isHidden(child) || isSkipped?.(child))
      continue;
    found.push(child);
    shownUnder(view, child, isSkipped, found);
  }
  return found;
}

/** It stops reading soon after `limit` characters. */
export function shownText<E>(view: ShopView<E>, element: E, limit = 200): string {
  let text = "";
  const read = (at: E) => {
    for (const child of view.children(at)) {
      if (text.length > limit) return;
      if (typeof child === "string") text += child.replace(/\s+/g, text.endsWith(" ") && !child.trim() ? "" : " ");
      else if (!NO_TEXT.test(view.tag(child)) && view.tag(child) !== "select" && !view.isHidden(child)) {
        const [start, gap] = [text.length, INLINE.test(view.tag(child)) || text.endsWith(" ") ? "" : " "];
        text += gap;
        read(child);
        const isCents =
          /^\s*\d\d$/.test(text.slice(start)) &&
          (view.tag(child) === "sup" || CENTS.test(view.attribute(child, "class") ?? ""));
        if (isCents && /\d ?$/.test(text.slice(0, start)))
          text = `${text.slice(0, start).trimEnd()}.${text.slice(start).trim()}`;
        if (!INLINE.test(view.tag(child)) && !text.endsWith(" ")) text += " ";
      }
    }
  };
  read(element);
  return text.replace(/\s+/g, " ").trim();
}

export const namingOf = <E>(view: ShopView<E>, element: E): string =>
  `${view.attribute(element, "class") ?? ""} ${view.attribute(element, "id") ?? ""} ${view.attribute(element, "data-testid") ?? ""}`;

export function isButton<E>(view: ShopView<E>, element: E): boolean {
  const tag = view.tag(element);
  if (tag === "input") return /^(submit|button|image)$/i.test(view.attribute(element, "type") ?? "");
  return tag === "button" || tag === "a" || view.attribute(element, "role") === "button";
}

export const buttonText = <E>(view: ShopView<E>, button: E): string =>
  shownText(view, button, 80) ||
  (["value", "aria-label", "title"].map((name) => view.attribute(button, name)).find(Boolean) ?? "");

export const isOff = <E>(view: ShopView<E>, element: E): boolean =>
  view.attribute(element, "disabled") !== undefined ||
  /(^|\s)disabled(\s|$)/.test(view.attribute(element, "class") ?? "") ||
  view.attribute(element, "aria-disabled") === "true";

export const ownText = <E>(view: ShopView<E>, element: E): string =>
  view.children(element).some((child) => typeof child === "string" && child.trim()) ? shownText(view, element) : "";

/** Where a link leads, if that is another page of the site. */
export function linkedPath<E>(view: ShopView<E>, link: E): string | undefined {
  const url = view.tag(link) === "a" ? URL.parse(view.attribute(link, "href") ?? "", view.url.href) : null;
  const path = url?.host === view.url.host ? url.pathname + url.search : undefined;
  return path === view.url.pathname + view.url.search ? undefined : path;
}
