/**
 * Products are numbered by currency and then by price, those with none last, so a sort costs nothing. Files are deflated:
 *
 * - `columns`: each product's price and stock. Every search reads it.
 * - `categories`: each product's categories, one to a line, for that filter.
 * - `index/`: the search index's root, terms and lists, with a page for each product.
 * - `cards-N`: what a search shows of consecutive products.
 * - `products-N`: whole products by a hash of their path. Other addresses of a product name its path.
 */
import { hash32 } from "../../../core/hash.ts";
import type { Pricing, Product } from "../../../text/shop/product.ts";

export const CATALOG_VERSION = 2;
export const PRODUCTS_PER_FILE = 64;
/** Prices are kept in millionths: parts are sold for less than a thousandth. */
export const PRICE_SCALE = 1e6;

export const COLUMNS_FILE = "columns.bin";
export const CATEGORIES_FILE = "categories.bin";
export const INDEX_FOLDER = "index/";
export const cardsFile = (product: number) => `cards-${Math.floor(product / PRODUCTS_PER_FILE)}.bin`;
export const productsFile = (path: string, count: number) =>
  `products-${(hash32(path) >>> 0) % Math.ceil(count / PRODUCTS_PER_FILE)}.bin`;

export const STOCK = { unknown: "?", in: "y", out: "n" };

export interface Columns {
  version: number;
  /** Each price less the one before. */
  priceSteps: number[];
  /** The currencies in their order, the commonest first, and how many prices each has. */
  currencies: [currency: string, count: number][];
  /** A character of `STOCK` for each product. */
  stock: string;
}

/** Version 1 kept thousandths, and knew of no currencies. */
export const migrated = (columns: Columns): Columns =>
  columns.version === 1
    ? {
        ...columns,
        version: 2,
        priceSteps: columns.priceSteps.map((step) => step * 1000),
        currencies: [["", columns.priceSteps.length]],
      }
    : columns;

export interface Categories {
  names: string[];
  ofProducts: number[];
}

export type Card = Pick<Product, "path" | "title"> & Pricing;
export type StoredProducts = Record<string, Product | string>;
