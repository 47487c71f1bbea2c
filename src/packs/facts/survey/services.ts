import type { SurveyedProduct } from "../../../core/pack.ts";
import { statedAmount } from "../../../text/shop/money.ts";
import { publicOffers, readOffer } from "../../../text/structured/offers.ts";
import { MAX_DESCRIPTION_CHARS, type PlacedThing, type Thing } from "../../../text/structured/things.ts";
import { variantOptionsOf } from "../../../text/structured/variants.ts";
import { keyOf, type PriceOffer, type Service } from "../facts.ts";
import { isOrganization } from "./profile.ts";
import { groupBy, mergeTellings, type SurveyedPage } from "./surveyed-page.ts";

const MAX_SERVICES = 5000;
const MAX_OFFERS = 30;

const OFFER = /^(Aggregate)?Offer$/;
const SOLD = /Service$|Product$|^Product(Group|Model)$/;

interface Sale {
  offer: Thing;
  /** The variant that it is for. */
  variant?: string;
}

function offerOf({ offer, variant }: Sale): PriceOffer {
  const { price, lowPrice: low, highPrice: high, ...terms } = readOffer(offer);
  const range = low && high && low !== high ? `${low}-${high}` : low && !high ? `from ${low}` : high;
  return {
    name: variant ?? offer.text("name") ?? offer.things("itemOffered")[0]?.text("name"),
    price: price ?? range,
    ...terms,
  };
}

const salesOf = (offers: Thing[], variant?: string): Sale[] => offers.map((offer) => ({ offer, variant }));

/** The offers of a thing that is sold, and undefined for any other thing. */
function offersFor({ thing, role, parent }: PlacedThing, attached: Set<string>): Sale[] | undefined {
  if (role === "itemOffered") return salesOf(parent ? [parent] : []);
  if (thing.is(OFFER)) {
    const standsAlone =
      role !== "offers" && !thing.things("itemOffered")[0] && !attached.has(thing.strings("@id")[0] ?? "");
    return standsAlone ? salesOf([thing]) : undefined;
  }
  if (isOrganization(thing)) return undefined;
  const offers = [
    ...salesOf(publicOffers(thing)),
    ...thing.things("hasVariant").flatMap((variant) => {
      const name = Object.values(variantOptionsOf(variant, thing)).join(", ");
      return salesOf(publicOffers(variant), name || undefined);
    }),
  ];
  return thing.is(SOLD) || offers.length > 0 ? offers : undefined;
}

function servicesOn({ page, things }: SurveyedPage): Service[] {
  // In a flat `@graph`, an offer stands at the top although it belongs to a product.
  const attached = new Set(things.flatMap(({ thing, role }) => (role === "offers" ? thing.strings("@id") : [])));
  return things.flatMap((placed) => {
    const { thing, parent } = placed;
    const sold = offersFor(placed, attached);
    const name = sold && (thing.text("name") ?? thing.text("serviceType") ?? thing.text("itemOffered"));
    if (!name) return [];
    const offers = groupBy(sold.map(offerOf), (offer) => JSON.stringify(offer))
      .map(([first]) => first)
      .filter(({ price, availability }) => price ?? availability)
      .slice(0, MAX_OFFERS);
    const offered = placed.role === "itemOffered" ? parent : undefined;
    return {
      ...(offers.length > 1 ? { offers } : offers[0]),
      name,
      type: thing.types[0],
      description:
        thing.text("description", MAX_DESCRIPTION_CHARS) ?? offered?.text("description", MAX_DESCRIPTION_CHARS),
      url: thing.link("url") ?? sold[0]?.offer.link("url"),
      source: page.path,
    };
  });
}

/** The catalogue has weighed a product's data against its page, so its price and stock hold here too. */
function asCatalogued(service: Service, products?: Map<string, SurveyedProduct>): Service {
  const product = [service.url, service.source]
    .map((path) => products?.get(path ?? ""))
    .find((found) => found && keyOf(found.title) === keyOf(service.name));
  if (!product) return service;
  const { price, wasPrice, priceIsFrom, currency, inStock } = product;
  const agrees = (offer: PriceOffer) =>
    (statedAmount(offer.price?.replace(/^from |-.*/g, "")) || undefined) === price &&
    (offer.currency ?? currency) === currency;
  const stock = inStock === false &&
    !service.offers &&
    /InStock/i.test(service.availability ?? "") && { availability: "OutOfStock" };
  if ((service.offers ?? [service]).some(agrees)) return { ...service, ...stock };
  const said = price === undefined ? undefined : `${priceIsFrom ? "from " : ""}${price}`;
  return {
    ...service,
    ...stock,
    offers: undefined,
    validUntil: undefined,
    price: said,
    wasPrice: wasPrice?.toString(),
    currency,
  };
}

/** What the site sells. A listing and the item's own page tell of one item; the same name at another price is another. */
export function findServices(pages: SurveyedPage[], products?: Map<string, SurveyedProduct>): Service[] {
  const priceOf = ({ price, currency, offers }: Service) =>
    offers ? JSON.stringify(offers) : price && `${Number(price) || price} ${currency}`;
  return groupBy(
    pages.flatMap(servicesOn).map((service) => asCatalogued(service, products)),
    ({ name }) => keyOf(name),
  )
    .flatMap((tellings) => {
      const firstPrice = tellings.map(priceOf).find(Boolean) ?? "";
      return groupBy(tellings, (service) => priceOf(service) ?? firstPrice).map(mergeTellings);
    })
    .slice(0, MAX_SERVICES);
}
