export interface Pricing {
  price?: number;
  /** Other variants cost more. */
  priceIsFrom?: true;
  wasPrice?: number;
  currency?: string;
  inStock?: boolean;
  /** It can be ordered, and comes later. */
  preOrder?: true;
}

export interface Variant extends Pricing {
  /** Its own address, or else the product's with a fragment. */
  id: string;
  options: Record<string, string>;
}

/** An option that is no plain list, such as an engraving or a date. */
export interface ProductInput {
  name: string;
  type: string;
  required?: true;
}

export interface Product extends Pricing {
  path: string;
  title: string;
  description?: string;
  /** From the widest to the narrowest, as in `Men / Shirts`. */
  category?: string;
  /** Other listings that have it. */
  alsoIn?: string[];
  brand?: string;
  /** What it is like and cannot be chosen, such as its one colour. */
  traits?: string[];
  /** What can be chosen on its page, by name. */
  options?: Record<string, string[]>;
  inputs?: ProductInput[];
  /** What its page has chosen. */
  chosen?: Record<string, string>;
  variants?: Variant[];
  /** Its page only leads to these, where it is bought. */
  variantPages?: string[];
  /** What its data calls the product that it is a variant of. */
  group?: string;
  /** Its page has a button that adds it to a cart. */
  isSold?: boolean;
  /** The price of its structured data, where the page shows another. */
  disputedPrice?: number;
  /** Its number in a platform's API. */
  apiId?: number;
}

export const MAX_VARIANTS = 250;

export const pricingOf = ({ price, priceIsFrom, currency, wasPrice, inStock, preOrder }: Pricing): Pricing => ({
  price,
  priceIsFrom,
  currency,
  wasPrice,
  inStock,
  preOrder,
});
