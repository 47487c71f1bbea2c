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
  };
}

const offersOf = (thing: Thing): Thing[] =>
  publicOffers(thing).flatMap((offer) => (publicOffers(offer).length > 0 ? publicOffers(offer) : offer));

function variantsOf(product: Thing, path: string): Variant[] {
  const declared = product.things("hasVariant").flatMap((variant) => {
    const [offer] = offersOf(variant);
    return offer
      ? { offer, url: offer.link("url") ?? variant.link("url"), options: variantOptionsOf(variant, product) }
      : [];
  });
  const offered = offersOf(product).map((offer) => ({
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
  const priced = variants.filter(({ price }) => price !== undefined).sort((a, b) => (a.price ?? 0) - (b.price ?? 0));
  const { price, wasPrice, currency, priceIsFrom } = priced.find(({ inStock }) => inStock !== false) ?? priced[0] ?? {};
  const stocks = variants.map(({ inStock }) => inStock);
  const isFrom = priceIsFrom || priced.some((other) => other.inStock !== false && other.price !== price);
  return {
    price,
    ...(isFrom && { priceIsFrom: true }),
    wasPrice,
    currency,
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
  const names = new Set(products.map((thing) => thing.text("name")));
  const isOwn = (thing: Thing) =>
    names.size === 1
      ? namesPage(thing) || isHere(thing) || !addressOfThing(thing)?.startsWith("/")
      : namesPage(thing) && (isHere(thing) || !addressOfThing(thing));
  const worth = (thing: Thing) => Number(thing.has("hasVariant")) * 2 + Number(thing.has("offers"));
  return products.filter(isOwn).sort((a, b) => worth(b) - worth(a))[0];
}

export function statedProduct(things: PlacedThing[], path: string, headings: string[]): Product | undefined {
  const thing = ownProduct(things, path, headings);
  if (!thing) return undefined;
  const variants = variantsOf(thing, path);
  const traits = ["color", "size", "material", "pattern"].flatMap((name) => thing.text(name) ?? []);
  return {
    path,
    title: thing.text("name") ?? "",
    description: thing.text("description", MAX_DESCRIPTION_CHARS),
    category: thing.text("category")?.replace(/\s*>\s*/g, " / "),
    brand: thing.text("brand") ?? thing.things("brand")[0]?.text("name"),
    traits: traits.length > 0 ? traits : undefined,
    ...lowestOf(variants),
    ...(variants.length > 1 && { variants }),
  };
}

/** The names of a `BreadcrumbList`. */
export const statedTrail = (things: PlacedThing[]): string[] =>
  things
    .find(({ thing }) => thing.is(/^BreadcrumbList$/))
    ?.thing.things("itemListElement")
    .flatMap((item) => item.text("name") ?? item.things("item")[0]?.text("name") ?? []) ?? [];
