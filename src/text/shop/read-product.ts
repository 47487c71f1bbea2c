// One page's product, from what it states for machines and what it shows to people.

import { selectAll, selectOne } from "css-select";
import type { AnyNode, Document, Element } from "domhandler";
import { shortTitle } from "../../core/shorten.ts";
import { wordsOf } from "../forms/markup.ts";
import { thingsOf } from "../structured/things.ts";
import { rawText } from "../tree.ts";
import { type BuyBox, choicesOf, chosenIn, findBuyBox, optionsIn, type ShopSelectors, stockIn } from "./buy-box.ts";
import { categoryOf, descriptionOf, namedInTitle, variantLinks } from "./details.ts";
import { inputsIn, rowsIn } from "./inputs.ts";
import { mayBeSameCurrency, statedAmount } from "./money.ts";
import type { Pricing, Product } from "./product.ts";
import { type Amount, amountsIn, priceAmong, type ShownPrice } from "./shown-price.ts";
import { signsOf } from "./signs.ts";
import { isDiscontinued, isInStock, lowestOf, statedProduct, statedTrail } from "./stated.ts";
import { buttonText, isButton, linkedPath, parsedView, type ShopView, shownText, shownUnder } from "./view.ts";
import { BUYS, NOTIFIES } from "./words.ts";

/** A price may stand this many elements before the title, or after the button. */
const NEAR_ELEMENTS = 30;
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

/** What visitors see comes first, since it is what they will pay, but only where it is read beyond doubt. */
function settle(
  stated: Pricing & Pick<Product, "variants">,
  shown: ShownPrice | undefined,
  allShown: () => Amount<Element>[],
): Partial<Product> {
  const { price, currency } = stated;
  if (!shown) {
    // Of two amounts that stand together, the higher may be struck out by a style sheet that was not read.
    const [first, second] = allShown().filter(
      ({ isOther, isStruck, isPerUnit }) => !isOther && !isStruck && !isPerUnit,
    );
    const isPair = first && second && first.element.parent === second.element.parent && !stated.variants;
    const isHigher = isPair && Math.max(first.amount, second.amount) === price && first.amount !== second.amount;
    return isHigher && first.currency === second.currency ? NO_PRICE : {};
  }
  const ofShown = {
    price: shown.price,
    wasPrice: shown.wasPrice,
    currency: shown.currency ?? currency,
    priceIsFrom: shown.isFrom || undefined,
  };
  if (price === undefined) return ofShown;
  if (!mayBeSameCurrency(currency, shown.currency)) return shown.isDoubtful ? {} : ofShown;
  if (shown.price === price)
    return { wasPrice: shown.wasPrice ?? stated.wasPrice, currency: currency ?? shown.currency };
  const variant = stated.variants?.find((candidate) => candidate.price === shown.price);
  if (variant) return { ...ofShown, wasPrice: shown.wasPrice ?? variant.wasPrice, priceIsFrom: undefined };
  if (shown.isDoubtful) return {};
  // As where the page adds tax. With other amounts about, the one that was read may be the wrong one.
  const amounts = allShown().map(({ amount }) => amount);
  const disputed = { disputedPrice: price, variants: stated.variants?.map((other) => ({ ...other, ...NO_PRICE })) };
  const isAlone = amounts.every((amount) => amount === shown.price || amount === shown.wasPrice);
  if (shown.wasPrice === price || isAlone) return { ...ofShown, ...disputed };
  return amounts.includes(price) ? {} : { ...NO_PRICE, ...disputed };
}

export function readProduct(
  root: Document,
  url: URL,
  selectors: ShopSelectors = {},
  signs = signsOf(root, url),
): Product | undefined {
  const { data, meta } = signs;
  const find = (selector?: string) => (selector && selectOne<AnyNode, Element>(selector, root)) || undefined;
  const [ownTitle, ownPrice, ownButton] = [selectors.title, selectors.price, selectors.addToCart].map(find);
  const isDeclared = /product(?!\.group)/i.test(meta.get("og:type") ?? "");
  const titles = ownTitle ? [ownTitle] : signs.titles;
  const mayBeSold = signs.hasBuyButton || isDeclared || !!ownPrice || !!ownButton;
  const links = signs.hasPrice ? variantLinks(titles[0]) : [];
  if (data.length === 0 && !mayBeSold && links.length === 0) return undefined;

  const path = url.pathname + url.search;
  const things = thingsOf(data, url);
  const headings = titles.map((title) => rawText(title));
  const firstStated = statedProduct(things, path, headings);
  if (!firstStated && !mayBeSold && links.length === 0) return undefined;
  const view = parsedView(root, url, firstStated?.currency ?? openGraphPricing(meta).currency);
  const named =
    firstStated?.title && titles.length === 0
      ? selectAll<AnyNode, Element>("h2,h3", root).filter((heading) => shownText(view, heading) === firstStated.title)
      : [];
  const box = findBuyBox(view, [...titles, ...named], ownButton);
  const rows = box ? rowsIn(view, box) : [];
  const shown = ownPrice
    ? priceAmong(view, amountsIn(view, [ownPrice, ...shownUnder(view, ownPrice)]))
    : box && shownPriceIn(view, box);
  const stated =
    shown?.currency === view.currency ? firstStated : statedProduct(things, path, headings, shown?.currency);
  const declared: Partial<Product> =
    stated?.price === undefined && isDeclared ? { ...stated, ...definedOf(openGraphPricing(meta)) } : (stated ?? {});

  const stock = box ? stockIn(view, box) : {};
  const variantPages = box?.button ? [] : [...new Set(links.flatMap((link) => linkedPath(view, link) ?? []))];
  const offers = (words: RegExp) =>
    box?.parts.some((part) => isButton(view, part) && words.test(wordsOf(buttonText(view, part))));
  const isEditorial = things.some(({ thing, role }) => !role && thing.is(EDITORIAL));
  const isVouchedFor = (declared.price !== undefined || (stated && isDeclared)) && !(isEditorial && !box?.button);
  const leadsToPurchase =
    !isEditorial && (offers(BUYS) || (stock.inStock === false && offers(NOTIFIES)) || variantPages.length > 0);
  const isOnSale = box?.button ? shown || stated || isDeclared || rows.length > 0 : shown && leadsToPurchase;
  if (!isVouchedFor && !ownPrice && !isOnSale) return undefined;

  const title = shortTitle(
    (ownTitle || !stated?.title ? box && shownText(view, box.title) : stated.title) || (meta.get("og:title") ?? ""),
  );
  if (!title) return undefined;
  const groups = box ? optionsIn(view, box) : [];
  const inputs = box && stock.inStock !== false ? inputsIn(view, box, groups) : [];
  const variants = rows.map(({ name, price, currency }, i) => ({
    id: `${path}#${i + 1}`,
    options: { Variant: name },
    price,
    currency,
  }));
  const preOrder = stock.preOrder ?? declared.preOrder;
  const allShown = () => amountsIn(view, box?.parts ?? []);
  return definedOf({
    ...declared,
    ...(variants.length > 0
      ? { ...lowestOf(variants), variants }
      : settle(ownPrice ? { currency: declared.currency } : declared, shown, allShown)),
    ...(!shown && declared.inStock === false && isDiscontinued(things, title) && NO_PRICE),
    path,
    title,
    description: stated?.description ?? descriptionOf(view, signs),
    category: stated?.category ?? categoryOf(view, signs, statedTrail(things), title),
    inStock:
      stock.inStock === false && !stated?.variants ? false : preOrder ? undefined : (declared.inStock ?? stock.inStock),
    preOrder,
    options: unlessEmpty(choicesOf(groups)),
    inputs: unlessEmpty(
      inputs.map(({ label, type, required }) => ({ name: label, type, ...(required && { required }) })),
    ),
    chosen: unlessEmpty(chosenIn(groups)) ?? unlessEmpty(declared.chosen ?? namedInTitle(view, title)),
    variantPages: unlessEmpty(variantPages),
    isSold: !!box?.button || undefined,
  });
}

const unlessEmpty = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);

const definedOf = <T extends object>(value: T): T =>
  Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== undefined)) as T;
