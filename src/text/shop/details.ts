// What a product's page says of it, apart from the price and the choices.
import { selectAll } from "css-select";
import type { AnyNode, Element } from "domhandler";
import { shorten } from "../../core/shorten.ts";
import { asLabel, siblingOf, wordsOf } from "../forms/markup.ts";
import { MAX_DESCRIPTION_CHARS } from "../structured/things.ts";
import { oneLine, parentOf, rawText } from "../tree.ts";
import { MAX_VARIANTS } from "./product.ts";
import type { PageSigns } from "./signs.ts";
import { type ShopView, shownText, shownUnder } from "./view.ts";

const MAX_CATEGORY_CHARS = 200;
/** Between a product's name and what tells its variant apart. */
const VARIANT_MARK = /\s[-–—|/(]\s?|[,:]\s/;

export function categoryOf(view: ShopView<Element>, { breadcrumb }: PageSigns, stated: string[], title = "") {
  const crumbs = breadcrumb ? selectAll<AnyNode, Element>("a", breadcrumb).map((link) => shownText(view, link)) : [];
  // The first is the home page, and the last may be the page itself.
  const names = (stated.length > 0 ? stated : crumbs)
    .slice(1)
    .filter((name) => name && wordsOf(name) !== wordsOf(title));
  return shorten(names.join(" / "), MAX_CATEGORY_CHARS) || undefined;
}

/** The part that is called the description, or what follows it if that is only a heading. */
export function descriptionOf(view: ShopView<Element>, { description, meta }: PageSigns): string | undefined {
  const headingIn = (part: Element) => [part, ...shownUnder(view, part)].find(({ name }) => /^h[1-6]$/.test(name));
  const textOf = (part?: Element) => (part ? shownText(view, part, MAX_DESCRIPTION_CHARS) : "");
  const [whole, heading] = [textOf(description), textOf(description && headingIn(description))];
  let text = whole.startsWith(heading) ? whole.slice(heading.length) : whole;
  if (description && heading && !text)
    for (let at = siblingOf(view, description, 1); at && !headingIn(at); at = siblingOf(view, at, 1)) {
      if (text.length > MAX_DESCRIPTION_CHARS) break;
      text += ` ${textOf(at)}`;
    }
  // One word is the label of a tab.
  const shown = /\S\s+\S|\S{20}/.test(text) && text;
  return (
    shorten(shown || (meta.get("description") ?? meta.get("og:description") ?? ""), MAX_DESCRIPTION_CHARS) || undefined
  );
}

/** Links beside the title that repeat it and add to it, as "Shirt - Navy, L" does. */
export function variantLinks(title: Element | undefined): Element[] {
  const [name, holder] = [title && oneLine(rawText(title)), title && parentOf(title)];
  if (!name || !holder) return [];
  const extends_ = (text: string) => text.startsWith(name) && text.slice(name.length).search(VARIANT_MARK) === 0;
  return selectAll<AnyNode, Element>("a[href]", holder)
    .filter((link) => extends_(oneLine(rawText(link))))
    .slice(0, MAX_VARIANTS);
}

/** The options that a title ends with, under the names that the page's table of facts gives them. */
export function namedInTitle(view: ShopView<Element>, title: string): Record<string, string> {
  const values = title.replace(/\)$/, "").split(VARIANT_MARK).slice(1);
  const rows = values.length > 0 ? selectAll<AnyNode, Element>("th,dt,td:first-child", view.top) : [];
  const facts = rows.flatMap((label) => {
    const value = siblingOf(view, label, 1);
    return value ? [[asLabel(shownText(view, label)), shownText(view, value)]] : [];
  });
  return Object.fromEntries(
    values.flatMap((value) => facts.filter(([name, text]) => name && text === value).slice(0, 1)),
  );
}
