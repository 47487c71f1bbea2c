// The product that a page describes for machines.
import { wordsOf } from "../forms/markup.ts";
import { publicOffers, readOffer } from "../structured/offers.ts";
import { MAX_DESCRIPTION_CHARS, type PlacedThing, type Thing } from "../structured/things.ts";
import { variantOptionsOf } from "../structured/variants.ts";
import { statedAmount } from "./money.ts";
import { MAX_VARIANTS, type Pricing, type Product, type Variant } from "./product.ts";

const PRODUCT = /^(Product|ProductGroup|ProductModel|IndividualProduct|SomeProducts|Book|Car|Vehicle)$/;
const AVAILABLE = /^(in ?stock|limitedavailability|onlineonly|available for order)$/i;
const UNAVAILABLE = /^(out ?of ?stock|oos|sold ?out|discontinued)$/i;
const LATER = /^(pre|back) ?(order|sale)$/i;

export const isInStock = (availability = ""): boolean | undefined =>
  AVAILABLE.test(availability) ? true : UNAVAILABLE.test(availability) ? false : undefined;

function pricingOfOffer(offer: Thing): Pricing {
  const { price, lowPrice, highPrice, wasPrice, currency, availability } = readOffer(offer);
  const isFrom = !price && !!lowPrice && statedAmount(lowPrice) !== statedAmount(highPrice);
  return {
    // Shops write 0 where they have no price to give.
    price: statedAmount(price ?? lowPrice) || undefined,
    ...(isFrom && { priceIsFrom: true }),
    wasPrice: statedAmount(wasPrice),
    currency: currency?.toUpperCase().match(/^[A-Z]{3}$/)?.[0],
    inStock: isInStock(availability),
    ...(LATER.test(availability ?? "") && { preOrder: true }),
  };
}

/** Of offers in several currencies, those in the wanted one, or else in the first. */
function offersOf(thing: Thing, wanted?: string): Thing[] {
  const all = publicOffers(thing).flatMap((offer) => (publicOffers(offer).length > 0 ? publicOffers(offer) : offer));
  const currencies = all.map((offer) => pricingOfOffer(offer).currency);
  const kept = wanted && currencies.includes(wanted) ? wanted : currencies.find(Boolean);
  return all.filter((_, i) => (currencies[i] ?? kept) === kept);
}

/** The same for all variants of one product. */
function groupOf(thing: Thing): string | undefined {
  const [group] = thing.things("isVariantOf");
  const names = [group?.text("productGroupID"), group?.strings("@id")[0], group?.text("name")];
  return thing.text("inProductGroupWithID") ?? names.find(Boolean) ?? thing.strings("isVariantOf")[0];
}

function variantsOf(product: Thing, members: Thing[], path: string, currency?: string): Variant[] {
  const group = product.things("isVariantOf")[0] ?? product;
  const declared = members.flatMap((variant) => {
    const [offer] = offersOf(variant, currency);
    return offer
      ? { offer, url: offer.link("url") ?? variant.link("url"), options: variantOptionsOf(variant, group) }
      : [];
  });
  const offered = offersOf(product, currency).map((offer) => ({
    offer,
    url: offer.link("url"),
    options: variantOptionsOf(offer.things("itemOffered")[0] ?? offer, product),
  }));
  const all = (declared.length > 0 ? declared : offered).slice(0, MAX_VARIANTS);
  return all.map(({ offer, url, options }, i) => {
    const isOwn = url?.startsWith("/") && all.filter((other) => other.url === url).length === 1;
    return { id: isOwn && url ? url : `${path}#${i + 1}`, options, ...pricingOfOffer(offer) };
  });
}

/** The cheapest that can be had, which stands for them all. */
export function lowestOf(variants: Pricing[]): Pricing {
  const first = variants.find(({ price }) => price !== undefined);
  const priced = variants
    .filter(({ price, currency }) => price !== undefined && (currency ?? first?.currency) === first?.currency)
    .sort((a, b) => (a.price ?? 0) - (b.price ?? 0));
  const { price, wasPrice, currency, priceIsFrom } = priced.find(({ inStock }) => inStock !== false) ?? priced[0] ?? {};
  const stocks = variants.map(({ inStock }) => inStock);
  const isFrom = priceIsFrom || priced.some((other) => other.inStock !== false && other.price !== price);
  return {
    price,
    ...(isFrom && { priceIsFrom: true }),
    wasPrice,
    currency,
    ...(!stocks.includes(true) && variants.some(({ preOrder }) => preOrder) && { preOrder: true }),
    inStock: stocks.includes(true) || (stocks.includes(undefined) || stocks.length === 0 ? undefined : false),
  };
}

/** The page's own product, not one that it lists or recommends. `headings` are its titles. */
function ownProduct(things: PlacedThing[], path: string, headings: string[]): Thing | undefined {
  const products = things
    .filter(({ thing, role }) => thing.is(PRODUCT) && (!role || /^(mainEntity|object)$/.test(role)))
    .map(({ thing }) => thing);
  const stem = (address: string) => address.replace(/\/?([?#].*)?$/, "").toLowerCase();
  const namesPage = (thing: Thing) => {
    const name = wordsOf(thing.text("name") ?? "");
    return headings
      .map(wordsOf)
      .some((heading) => !!name && !!heading && (heading.includes(name) || name.includes(heading)));
  };
  const addressOfThing = (thing: Thing) => thing.link("url") ?? thing.things("offers")[0]?.link("url");
  const isHere = (thing: Thing) => stem(addressOfThing(thing) ?? "/-") === stem(path);
  const names = new Set(products.map((thing) => groupOf(thing) ?? thing.text("name")));
  const isOwn = (thing: Thing) =>
    names.size === 1
      ? namesPage(thing) || isHere(thing) || !addressOfThing(thing)?.startsWith("/")
      : namesPage(thing) && (isHere(thing) || !addressOfThing(thing));
  const worth = (thing: Thing) =>
    Number(thing.has("hasVariant")) * 4 + Number(thing.is(/^ProductGroup$/)) * 2 + Number(thing.has("offers"));
  return products.filter(isOwn).sort((a, b) => worth(b) - worth(a))[0];
}

/** A group lists its variants, or each of them names the group. */
function membersOf(thing: Thing, things: PlacedThing[]): Thing[] {
  const listed = (thing.things("isVariantOf")[0] ?? thing).things("hasVariant");
  const names = [groupOf(thing), thing.text("productGroupID"), thing.strings("@id")[0]].filter(Boolean);
  const naming = things.flatMap(({ thing: other }) => (names.includes(groupOf(other)) ? other : []));
  return listed.length > 0 ? listed : naming;
}

/** `currency` is the one to take, where the data has several. */
export function statedProduct(
  things: PlacedThing[],
  path: string,
  headings: string[],
  currency?: string,
): Product | undefined {
  const thing = ownProduct(things, path, headings);
  if (!thing) return undefined;
  const variants = variantsOf(thing, membersOf(thing, things), path, currency);
  const [parent] = thing.things("isVariantOf");
  const group = variants.length > 1 ? undefined : groupOf(thing);
  const own = variants.find(({ id }) => id === path && parent);
  const traits = ["color", "size", "material", "pattern"].flatMap((name) => thing.text(name) ?? []);
  return {
    path,
    title: (variants.length > 1 && !own && parent?.text("name")) || (thing.text("name") ?? ""),
    description: thing.text("description", MAX_DESCRIPTION_CHARS),
    category: thing.text("category")?.replace(/\s*>\s*/g, " / "),
    brand: thing.text("brand") ?? thing.things("brand")[0]?.text("name"),
    traits: traits.length > 0 ? traits : undefined,
    ...(group && { group, chosen: variantOptionsOf(thing, parent ?? thing) }),
    ...lowestOf(own ? [own] : variants),
    ...(variants.length > 1 && { variants }),
  };
}

/** The names of a `BreadcrumbList`. */
export const statedTrail = (things: PlacedThing[]): string[] =>
  things
    .find(({ thing }) => thing.is(/^BreadcrumbList$/))
    ?.thing.things("itemListElement")
    .flatMap((item) => item.text("name") ?? item.things("item")[0]?.text("name") ?? []) ?? [];

/** Such a product's data keeps the last price that it had. */
export const isDiscontinued = (things: PlacedThing[], title: string): boolean =>
  [title, ...things.map(({ thing }) => thing.text("availability"))].some((text) => /discontinued/i.test(text ?? ""));
