import type { Document, Element, ParentNode } from "domhandler";
import { wordsOf } from "../forms/markup.ts";
import { parseJsonLd } from "../structured/json-ld.ts";
import { readItem } from "../structured/microdata.ts";
import { isElement, isText, rawText } from "../tree.ts";
import { ADDS_TO_CART, BUYS, CART_PATH, NOTIFIES, SOLD_OUT } from "./words.ts";

const MAX_TITLES = 3;
const MAX_BUTTON_CHARS = 80;
const SYMBOL = /\p{Sc}\s?\d|\d\s?[\p{Sc}円元원]/u;

/** What one quick pass over a page finds. Most pages have no product, and are looked at no further. */
export interface PageSigns {
  data: unknown[];
  meta: Map<string, string>;
  titles: Element[];
  breadcrumb?: Element;
  description?: Element;
  hasBuyButton: boolean;
  /** An element is called a price, or a text has a currency's symbol beside a digit. */
  hasPrice: boolean;
  cartPath?: string;
  /** WordPress's REST root, where the page is WooCommerce's. */
  storeApi?: string;
}

export function signsOf(root: Document, url: URL): PageSigns {
  const signs: PageSigns = { data: [], meta: new Map(), titles: [], hasBuyButton: false, hasPrice: false };
  let [restRoot, isWoo] = ["", false];
  function visit(parent: ParentNode, isInItem: boolean): void {
    for (const element of parent.children) {
      signs.hasPrice ||= isText(element)
        ? SYMBOL.test(element.data)
        : /price/i.test((isElement(element) && element.attribs.class) || "");
      if (!isElement(element) || element.name === "template" || element.name === "pre") continue;
      const { name, attribs } = element;
      if (name === "script") signs.data.push(...parseJsonLd(element).map(({ value }) => value));
      else if (name === "meta" && attribs.content)
        signs.meta.set(attribs.property ?? attribs.name ?? "", attribs.content);
      else if (name === "h1" && signs.titles.length < MAX_TITLES) signs.titles.push(element);
      else if (name === "link" && attribs.rel === "https://api.w.org/") restRoot = attribs.href ?? "";
      else if (name === "body") isWoo = /\bwoocommerce/.test(attribs.class ?? "");
      else if (name === "a" && !signs.cartPath && CART_PATH.test(attribs.href ?? ""))
        signs.cartPath = pathOn(url, attribs.href);
      if (
        !signs.hasBuyButton &&
        (name === "button" ||
          attribs.type === "submit" ||
          (name === "a" && /btn|button|cart/.test(attribs.class ?? "")))
      ) {
        const words = wordsOf(
          `${rawText(element).trim().slice(0, MAX_BUTTON_CHARS)} ${attribs.value ?? ""} ${attribs.name ?? ""}`,
        );
        signs.hasBuyButton =
          ADDS_TO_CART.test(words) || BUYS.test(words) || SOLD_OUT.test(words) || NOTIFIES.test(words);
      }
      if (
        signs.titles.length > 0 &&
        name !== "a" &&
        name !== "li" &&
        /description/i.test(`${attribs.id} ${attribs.class}`)
      )
        signs.description ??= element;
      const isItem = attribs.itemscope !== undefined;
      if (isItem && !(isInItem && attribs.itemprop)) signs.data.push(readItem(element));
      if (
        name !== "span" &&
        !signs.breadcrumb &&
        /breadcrumb/i.test(attribs["aria-label"] ?? attribs.class ?? "") &&
        name !== "body"
      )
        signs.breadcrumb = element;
      visit(element, isInItem || isItem);
    }
  }
  visit(root, false);
  return { ...signs, ...(isWoo && restRoot && { storeApi: pathOn(url, restRoot) }) };
}

function pathOn(page: URL, href = ""): string | undefined {
  const url = URL.parse(href, page.href);
  return url?.host === page.host ? url.pathname + url.search : undefined;
}
