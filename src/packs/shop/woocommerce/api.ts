// WooCommerce's Store API, version 1: https://developer.woocommerce.com/docs/apis/store-api/
import { decodeHTML } from "entities";
import type { Pricing, Product, Variant } from "../../../text/shop/product.ts";
import { lowestOf } from "../../../text/shop/stated.ts";

export const PER_PAGE = 100;

export interface Currency {
  currency_code: string;
  currency_minor_unit: number;
}

export interface Prices extends Currency {
  price: string;
  regular_price: string;
  price_range?: object | null;
}

export interface StoreProduct {
  id: number;
  name: string;
  type: string;
  permalink: string;
  prices: Prices;
  is_in_stock: boolean;
  is_on_backorder?: boolean;
  is_purchasable: boolean;
  categories?: { name: string }[];
  attributes?: {
    name: string;
    taxonomy: string | null;
    has_variations: boolean;
    terms: { name: string; slug: string }[];
  }[];
  /** A null value stands for any. */
  variations?: { id: number; attributes: { name: string; value: string | null }[] }[];
  add_to_cart?: { maximum?: number };
}

/** `root` is `/wp-json/` or, without pretty links, `/?rest_route=/`. */
export const routeOf = (root: string, route: string, query = ""): string =>
  `${root}wc/store/v1/${route}${query && (root.includes("?") ? "&" : "?")}${query}`;

/** How long to wait before asking again, where that may help. The API's rate limit answers 400, with a header of its own. */
export function retryDelayMs({ status, headers }: Response): number | undefined {
  const limited = headers.get("ratelimit-retry-after");
  if (limited === null && status !== 429 && status < 500) return undefined;
  return 1000 * (Number(limited ?? headers.get("retry-after")) || 1);
}

/** Amounts are strings in minor units. */
export const amountOf = (minor: string | number, { currency_minor_unit }: Currency): number =>
  Number(minor) / 10 ** currency_minor_unit;

function pricingOfStored({ prices, is_in_stock, is_on_backorder }: StoreProduct): Pricing {
  const [price, regular] = [amountOf(prices.price, prices), amountOf(prices.regular_price, prices)];
  return {
    price: price || undefined,
    currency: prices.currency_code,
    ...(prices.price_range ? { priceIsFrom: true } : regular > price && { wasPrice: regular }),
    ...(is_on_backorder ? { preOrder: true } : { inStock: is_in_stock }),
  };
}

export const choosableOf = ({ attributes = [] }: StoreProduct) =>
  attributes.filter(({ has_variations }) => has_variations);

export function productOf(stored: StoreProduct, path: string, variations: Map<number, StoreProduct>): Product {
  const choosable = choosableOf(stored);
  const termOf = (name: string, slug: string) =>
    choosable.find((attribute) => attribute.name === name)?.terms.find((term) => term.slug === slug)?.name ?? slug;
  const variants = (stored.variations ?? []).flatMap(({ id, attributes }): Variant[] => {
    const variation = variations.get(id);
    const options = attributes.flatMap(({ name, value }) =>
      value ? [[decodeHTML(name), decodeHTML(termOf(name, value))]] : [],
    );
    return variation
      ? [{ id: `${path}#${id}`, options: Object.fromEntries(options), ...pricingOfStored(variation) }]
      : [];
  });
  const options = choosable.map(({ name, terms }) => [decodeHTML(name), terms.map((term) => decodeHTML(term.name))]);
  return {
    path,
    title: decodeHTML(stored.name),
    category: decodeHTML(stored.categories?.map(({ name }) => name).join(" / ") ?? "") || undefined,
    ...(variants.length > 0 ? { ...lowestOf(variants), variants } : pricingOfStored(stored)),
    ...(options.length > 0 && { options: Object.fromEntries(options) }),
    traits: stored.attributes?.flatMap(({ has_variations, terms }) =>
      has_variations ? [] : terms.map(({ name }) => decodeHTML(name)),
    ),
    isSold: stored.is_purchasable,
    apiId: stored.id,
  };
}
