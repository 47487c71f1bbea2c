import { keyOf, type Offer, type Service } from "../facts.ts";
import { isOrganization } from "./profile.ts";
import { groupBy, mergeTellings, type SurveyedPage } from "./surveyed-page.ts";
import { lastWord, MAX_DESCRIPTION_CHARS, type PlacedThing, type Thing } from "./things.ts";

const MAX_SERVICES = 5000;
const MAX_OFFERS = 10;

const OFFER = /^(Aggregate)?Offer$/;
const SOLD = /Service$|Product$|^Product(Group|Model)$/;

function offerOf(offer: Thing): Offer {
  const [detail] = offer.things("priceSpecification");
  const read = (property: string) => offer.text(property, 100) ?? detail?.text(property, 100);
  const [low, high] = [read("lowPrice") ?? read("minPrice"), read("highPrice") ?? read("maxPrice")];
  const range = low && high && low !== high ? `${low}-${high}` : low && !high ? `from ${low}` : high;
  const availability = offer.text("availability");
  return {
    name: offer.text("name") ?? offer.things("itemOffered")[0]?.text("name"),
    price: read("price") ?? range,
    currency: read("priceCurrency"),
    per: read("unitText"),
    availability: availability && lastWord(availability),
  };
}

/** The offers of a thing that is sold, and undefined for any other thing. */
function offersFor({ thing, role, parent }: PlacedThing, attached: Set<string>): Thing[] | undefined {
  if (role === "itemOffered") return parent ? [parent] : [];
  if (thing.is(OFFER)) {
    const standsAlone =
      role !== "offers" && !thing.things("itemOffered")[0] && !attached.has(thing.strings("@id")[0] ?? "");
    return standsAlone ? [thing] : undefined;
  }
  if (isOrganization(thing)) return undefined;
  const offers = [thing, ...thing.things("hasVariant")].flatMap((variant) => variant.things("offers"));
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
      url: thing.link("url") ?? sold[0]?.link("url"),
      source: page.path,
    };
  });
}

/** What the site sells. A listing and the item's own page tell of one item; the same name at another price is another. */
export function findServices(pages: SurveyedPage[]): Service[] {
  const priceOf = ({ price, currency, offers }: Service) =>
    offers ? JSON.stringify(offers) : price && `${Number(price) || price} ${currency}`;
  return groupBy(pages.flatMap(servicesOn), ({ name }) => keyOf(name))
    .flatMap((tellings) => {
      const firstPrice = tellings.map(priceOf).find(Boolean) ?? "";
      return groupBy(tellings, (service) => priceOf(service) ?? firstPrice).map(mergeTellings);
    })
    .slice(0, MAX_SERVICES);
}
