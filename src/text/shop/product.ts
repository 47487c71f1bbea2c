export interface Pricing {
  price?: number;
  /** Other variants cost more. */
  priceIsFrom?: true;
  wasPrice?: number;
  currency?: string;
  inStock?: boolean;
}

export interface Variant extends Pricing {
  /** Its own address, or else the product's with a fragment. */
  id: string;
  options: Record<string, string>;
}

export interface Product extends Pricing {
  path: string;
  title: string;
  description?: string;
  /** From the widest to the narrowest, as in `Men / Shirts`. */
  category?: string;
  brand?: string;
  /** What it is like and cannot be chosen, such as its one colour. */
  traits?: string[];
  /** What can be chosen on its page, by name. */
  options?: Record<string, string[]>;
  /** What its page has chosen. */
  chosen?: Record<string, string>;
  variants?: Variant[];
  /** Its page has a button that adds it to a cart. */
  isSold?: boolean;
  /** The price of its structured data, where the page shows another. */
  disputedPrice?: number;
  /** Its number in a platform's API. */
  apiId?: number;
}

export const MAX_VARIANTS = 250;

export const pricingOf = ({ price, priceIsFrom, currency, wasPrice, inStock }: Pricing): Pricing => ({
  price,
  priceIsFrom,
  currency,
  wasPrice,
  inStock,
});
