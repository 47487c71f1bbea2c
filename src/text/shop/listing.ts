// A page that lists things with their prices, such as a category's.
import type { Document, Element } from "domhandler";
import { shortTitle } from "../../core/shorten.ts";
import { lineage } from "../forms/markup.ts";
import { categoryOf } from "./details.ts";
import { moneyIn } from "./money.ts";
import type { PageSigns } from "./signs.ts";
import { linkedPath, parsedView, shownText, shownUnder } from "./view.ts";

const CARD_LEVELS = 5;
const MAX_CARD_CHARS = 300;
const MAX_LINKS = 500;

export interface ProductListing {
  /** With the categories above it, as in `Men / Shirts`. */
  name: string;
  /** The links that have a price near them, and their words. */
  links: [path: string, text: string][];
}

/** With `isBeforePrice`, only the links between the title and the first amount: those that the amount may be for. */
export function readListing(
  root: Document,
  url: URL,
  signs: PageSigns,
  isBeforePrice: boolean,
): ProductListing | undefined {
  const [title] = signs.titles;
  if (!title || !signs.hasPrice) return undefined;
  const view = parsedView(root, url);
  const priced = new Map<Element, boolean>();
  function hasPrice(part: Element): boolean {
    const text = priced.has(part) ? "" : shownText(view, part, MAX_CARD_CHARS);
    if (!priced.has(part)) priced.set(part, text.length <= MAX_CARD_CHARS && moneyIn(text, view.lang).length > 0);
    return !!priced.get(part);
  }
  const above = lineage(view, title);
  const all = shownUnder(view, view.top, (part) => /^(nav|aside|footer)$/.test(part.name) && !above.includes(part));
  const parts = all.slice(all.indexOf(title) + 1);
  const end = isBeforePrice
    ? parts.findIndex((part) => hasPrice(part) && !shownUnder(view, part).some(({ name }) => name === "a"))
    : -1;
  const links = parts.slice(0, end < 0 ? undefined : end).flatMap((part): ProductListing["links"] => {
    const path = linkedPath(view, part);
    return path && lineage(view, part).slice(0, CARD_LEVELS).some(hasPrice)
      ? [[path, shortTitle(shownText(view, part))]]
      : [];
  });
  const heading = shortTitle(shownText(view, title));
  const name = [categoryOf(view, signs, [], heading), heading].filter(Boolean).join(" / ");
  return links.length > 0 && heading ? { name, links: links.slice(0, MAX_LINKS) } : undefined;
}
