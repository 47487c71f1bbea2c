// One page's product, from what it states for machines and what it shows to people.

import { selectAll, selectOne } from "css-select";
import type { AnyNode, Document, Element } from "domhandler";
import { shorten, shortTitle } from "../../core/shorten.ts";
import { wordsOf } from "../forms/markup.ts";
import { MAX_DESCRIPTION_CHARS, thingsOf } from "../structured/things.ts";
import { rawText } from "../tree.ts";
import { type BuyBox, findBuyBox, optionsIn, type ShopSelectors, stockIn } from "./buy-box.ts";
import { statedAmount } from "./money.ts";
import type { Pricing, Product } from "./product.ts";
import { amountsIn, priceAmong, type ShownPrice } from "./shown-price.ts";
import { signsOf } from "./signs.ts";
import { isInStock, statedProduct, statedTrail } from "./stated.ts";
import { buttonText, isButton, parsedView, type ShopView, shownText, shownUnder } from "./view.ts";
import { BUYS } from "./words.ts";

/** A price may stand this many elements before the title, or after the button. */
const NEAR_ELEMENTS = 30;
const MAX_CATEGORY_CHARS = 200;
const EDITORIAL = /Article$|^BlogPosting$|^DiscussionForumPosting$|^QAPage$|^Recipe$/;

const NO_PRICE = { price: undefined, wasPrice: undefined, priceIsFrom: undefined };

function openGraphPricing(meta: Map<string, string>): Pricing {
  const read = (name: string) => meta.get(`product:${name}`) ?? meta.get(`og:${name}`);
  const [usual, sale] = [statedAmount(read("price:amount")), statedAmount(read("sale_price:amount"))];
  return {
    price: sale || usual || undefined,
    currency: read("price:currency")?.toUpperCase(),
    inStock: isInStock(read("availability")),
  };
}

/** The amounts that belong to the box's product: from just before its title to just after its button. */
export function shownPriceIn<E>(view: ShopView<E>, { parts, title, button }: BuyBox<E>): ShownPrice | undefined {
  const [from, to] = [parts.indexOf(title), button ? parts.indexOf(button) + 1 : parts.length];
  const stretches = [
    parts.slice(from, to),
    parts.slice(0, from).slice(-NEAR_ELEMENTS),
    parts.slice(to, to + NEAR_ELEMENTS),
  ];
  const amounts = stretches
    .map((stretch) => amountsIn(view, stretch))
    .find((found) => found.some(({ isOther }) => !isOther));
  return amounts && priceAmong(view, amounts);
}

/** What visitors see comes first, since it is what they will pay. */
function settle(
  stated: Pricing & Pick<Product, "variants">,
  shown: ShownPrice | undefined,
  allShown: () => number[],
): Partial<Product> {
  const { price, currency = shown?.currency } = stated;
  const ofShown = shown && {
    price: shown.price,
    wasPrice: shown.wasPrice,
    currency,
    priceIsFrom: shown.isFrom || undefined,
  };
  if (price === undefined) return { ...ofShown };
  // The data of a product that is no longer sold keeps its last price.
  if (!shown) return stated.inStock === false && allShown().length === 0 ? NO_PRICE : {};
  if (shown.price === price) return { wasPrice: shown.wasPrice ?? stated.wasPrice, currency };
  const variant = stated.variants?.find((candidate) => candidate.price === shown.price);
  if (variant) return { ...ofShown, wasPrice: shown.wasPrice ?? variant.wasPrice, priceIsFrom: undefined };
  // As where the page adds tax. With other amounts about, the one that was read may be the wrong one.
  const isAlone = allShown().every((amount) => amount === shown.price || amount === shown.wasPrice);
  if (shown.wasPrice === price || isAlone) return { ...ofShown, disputedPrice: price };
  return allShown().includes(price) ? {} : { ...NO_PRICE, disputedPrice: price };
}

function categoryOf(trail: string[], title: string): string | undefined {
  // The first is the home page, and the last may be the product itself.
  const names = trail.slice(1).filter((name) => name && wordsOf(name) !== wordsOf(title));
  return shorten(names.join(" / "), MAX_CATEGORY_CHARS) || undefined;
}

export function readProduct(
  root: Document,
  url: URL,
  selectors: ShopSelectors = {},
  signs = signsOf(root, url),
): Product | undefined {
  const { data, meta, hasBuyButton, breadcrumb } = signs;
  const find = (selector?: string) => (selector && selectOne<AnyNode, Element>(selector, root)) || undefined;
  const [ownTitle, ownPrice, ownButton] = [selectors.title, selectors.price, selectors.addToCart].map(find);
  const isDeclared = /product(?!\.group)/i.test(meta.get("og:type") ?? "");
  if (data.length === 0 && !hasBuyButton && !isDeclared && !ownPrice && !ownButton) return undefined;

  const path = url.pathname + url.search;
  const things = thingsOf(data, url);
  const titles = ownTitle ? [ownTitle] : signs.titles;
  const stated = statedProduct(
    things,
    path,
    titles.map((title) => rawText(title)),
  );
  if (!stated && !hasBuyButton && !isDeclared && !ownPrice && !ownButton) return undefined;
  const view = parsedView(root, url);
  const named =
    stated?.title && titles.length === 0
      ? selectAll<AnyNode, Element>("h2,h3", root).filter((heading) => shownText(view, heading) === stated.title)
      : [];
  const box = findBuyBox(view, [...titles, ...named], ownButton);
  const shown = ownPrice
    ? priceAmong(view, amountsIn(view, [ownPrice, ...shownUnder(view, ownPrice)]))
    : box && shownPriceIn(view, box);
  const declared: Partial<Product> =
    stated?.price === undefined && isDeclared ? { ...stated, ...definedOf(openGraphPricing(meta)) } : (stated ?? {});

  const isEditorial = things.some(({ thing, role }) => !role && thing.is(EDITORIAL));
  const isVouchedFor = (declared.price !== undefined || (stated && isDeclared)) && !(isEditorial && !box?.button);
  const leadsToPurchase =
    !isEditorial && box?.parts.some((part) => isButton(view, part) && BUYS.test(wordsOf(buttonText(view, part))));
  const isOnSale = box?.button ? shown || stated || isDeclared : shown && leadsToPurchase;
  if (!isVouchedFor && !ownPrice && !isOnSale) return undefined;

  const title = shortTitle(
    (ownTitle || !stated?.title ? box && shownText(view, box.title) : stated.title) || (meta.get("og:title") ?? ""),
  );
  if (!title) return undefined;
  const groups = box ? optionsIn(view, box) : [];
  const chosen = groups.flatMap(({ name, choices }) =>
    choices.filter(({ isChosen }) => isChosen).map(({ label }) => [name, label]),
  );
  const stock = box ? stockIn(view, box).inStock : undefined;
  const allShown = () => amountsIn(view, box?.parts ?? []).map(({ amount }) => amount);
  const crumbs = breadcrumb ? selectAll<AnyNode, Element>("a", breadcrumb).map((link) => shownText(view, link)) : [];
  const trail = statedTrail(things);
  return definedOf({
    ...declared,
    ...settle(ownPrice ? { currency: declared.currency } : declared, shown, allShown),
    path,
    title,
    description:
      stated?.description ??
      (shorten(meta.get("description") ?? meta.get("og:description") ?? "", MAX_DESCRIPTION_CHARS) || undefined),
    category: stated?.category ?? categoryOf(trail.length > 0 ? trail : crumbs, title),
    inStock: stock === false && !stated?.variants ? false : (declared.inStock ?? stock),
    options:
      groups.length > 0
        ? Object.fromEntries(groups.map(({ name, choices }) => [name, choices.map(({ label }) => label)]))
        : undefined,
    chosen: chosen.length > 0 ? Object.fromEntries(chosen) : undefined,
    isSold: !!box?.button || undefined,
  });
}

const definedOf = <T extends object>(value: T): T =>
  Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== undefined)) as T;
