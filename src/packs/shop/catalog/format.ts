/**
 * Products are numbered in the order of their prices, those with none last, so a sort costs nothing. Files are deflated:
 *
 * - `columns`: each product's price and stock. Every search reads it.
 * - `categories`: each product's category, for that filter.
 * - `index/`: the search index's root, terms and lists, with a page for each product.
 * - `cards-N`: what a search shows of consecutive products.
 * - `products-N`: whole products by a hash of their path. Other addresses of a product name its path.
 */
import { hash32 } from "../../../core/hash.ts";
import type { Pricing, Product } from "../../../text/shop/product.ts";

export const CATALOG_VERSION = 1;
export const PRODUCTS_PER_FILE = 64;
/** Prices are kept in thousandths, which some currencies have. */
export const PRICE_SCALE = 1000;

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
  /** A character of `STOCK` for each product. */
  stock: string;
}

export interface Categories {
  names: string[];
  ofProducts: number[];
}

export type Card = Pick<Product, "path" | "title"> & Pricing;
export type StoredProducts = Record<string, Product | string>;
