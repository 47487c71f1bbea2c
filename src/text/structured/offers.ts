import { hasPassed, isoDay } from "../days.ts";
import { lastWord, type Thing } from "./things.ts";

const MAX_VALUE_CHARS = 100;

/** What anyone pays for one. Amounts are as the site writes them. */
export interface StatedOffer {
  price?: string;
  lowPrice?: string;
  highPrice?: string;
  wasPrice?: string;
  currency?: string;
  per?: string;
  availability?: string;
  validUntil?: string;
}

/** UN/CEFACT's codes, which `unitCode` uses. A piece needs no word. */
const UNITS: Record<string, string> = {
  ANN: "year",
  QAN: "quarter",
  MON: "month",
  WEE: "week",
  DAY: "day",
  HUR: "hour",
  MIN: "minute",
  KGM: "kg",
  GRM: "g",
  LBR: "lb",
  ONZ: "oz",
  LTR: "l",
  MLT: "ml",
  MTR: "m",
  MTK: "m²",
  C62: "",
  H87: "",
  EA: "",
};
const DURATION_UNITS: Record<string, string> = { Y: "year", M: "month", W: "week", D: "day" };
const LIST_PRICE = /^(List|Strikethrough|Regular)Price$|^(MSRP|SRP)$/i;
const PART_OF_PRICE = /^(Installment|Downpayment|ActivationFee|CleaningFee|DistanceFee)$/;

const kindOf = (detail: Thing, property: string) => lastWord(detail.text(property) ?? "");
const priceOf = (thing: Thing | undefined) => thing?.text("price", MAX_VALUE_CHARS);
const isListPrice = (detail: Thing) => LIST_PRICE.test(kindOf(detail, "priceType"));
const isSameAmount = (a: string | undefined, b: string | undefined) => a === b || Number(a) === Number(b);

/** For members, for traders, or for those who take several. */
function isConditional(thing: Thing): boolean {
  const least = Number(thing.things("eligibleQuantity")[0]?.text("minValue"));
  const customers = thing.strings("eligibleCustomerType");
  const isForSome = customers.length > 0 && !customers.some((type) => /Enduser$/i.test(type));
  return thing.has("validForMemberTier") || isForSome || least > 1;
}

function unlessConditional(things: Thing[]): Thing[] {
  const open = things.filter((thing) => !isConditional(thing));
  return open.length > 0 ? open : things;
}

/** Without the prices of a sale that is over or has yet to start, where the offer has another. */
function unlessEnded(details: Thing[], offer: Thing): Thing[] {
  const isValid = (detail: Thing) =>
    !hasPassed(isoDay(detail.text("validThrough"))) && !(Date.parse(detail.text("validFrom") ?? "") > Date.now());
  const valid = details.filter(isValid);
  return priceOf(offer) || valid.some(priceOf) ? valid : details;
}

/** A thing's offers, without those for some buyers only where it has others. */
export const publicOffers = (thing: Thing): Thing[] => unlessConditional(thing.things("offers"));

function counted(count: string | undefined, unit: string | undefined): string | undefined {
  if (!unit) return undefined;
  return Number(count ?? 1) === 1 ? unit : `${count} ${unit}`;
}

function unitOf(thing: Thing): string | undefined {
  const code = thing.text("unitCode");
  return thing.text("unitText", MAX_VALUE_CHARS) ?? (code && Object.hasOwn(UNITS, code) ? UNITS[code] : code);
}

/** What a price is for, such as `month` or `100 g`. */
function perOf(thing: Thing): string | undefined {
  const [quantity] = [...thing.things("referenceQuantity"), ...thing.things("billingDuration")];
  const [, count, letter = ""] = /^P(\d+)([YMWD])$/.exec(thing.text("billingDuration") ?? "") ?? [];
  return (
    (quantity && counted(quantity.text("value"), unitOf(quantity))) ??
    counted(count, DURATION_UNITS[letter]) ??
    (unitOf(thing) || undefined)
  );
}

/** Reads an `Offer` or an `AggregateOffer`, with its price specifications. */
export function readOffer(offer: Thing): StatedOffer {
  const details = unlessEnded(unlessConditional(offer.things("priceSpecification")), offer).filter(
    (detail) => !detail.is(/ChargeSpecification$/) && !PART_OF_PRICE.test(kindOf(detail, "priceComponentType")),
  );
  const own = priceOf(offer);
  const current = details.filter((detail) => !isListPrice(detail));
  const sale = current.find((detail) => kindOf(detail, "priceType") === "SalePrice");
  // Beside the offer's own price, another amount is a unit price or someone else's.
  const detail =
    sale ??
    (own
      ? current.find((detail) => !priceOf(detail) || isSameAmount(priceOf(detail), own))
      : (current.find((detail) => !perOf(detail)) ?? current[0] ?? details[0]));
  const read = (property: string) => offer.text(property, MAX_VALUE_CHARS) ?? detail?.text(property, MAX_VALUE_CHARS);
  const price = priceOf(sale) ?? read("price");
  const listed = [...details.filter(isListPrice).map(priceOf), own];
  const availability = offer.text("availability");
  return {
    price,
    lowPrice: read("lowPrice") ?? read("minPrice"),
    highPrice: read("highPrice") ?? read("maxPrice"),
    wasPrice: listed.find((amount) => Number(amount) > Number(price)),
    currency: read("priceCurrency") ?? details[0]?.text("priceCurrency", MAX_VALUE_CHARS),
    per: perOf(offer) ?? (detail && perOf(detail)),
    availability: availability && lastWord(availability),
    validUntil: isoDay(read("priceValidUntil") ?? read("validThrough")),
  };
}
