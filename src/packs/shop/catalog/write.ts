import type { SurveyedSite } from "../../../core/pack.ts";
import type { PageDocument } from "../../../core/page-document.ts";
import { buildIndex } from "../../../text/search/build.ts";
import { isRankingFile } from "../../../text/search/format.ts";
import { type Product, pricingOf } from "../../../text/shop/product.ts";
import {
  CATALOG_VERSION,
  CATEGORIES_FILE,
  type Card,
  type Categories,
  COLUMNS_FILE,
  type Columns,
  cardsFile,
  INDEX_FOLDER,
  PRICE_SCALE,
  PRODUCTS_PER_FILE,
  productsFile,
  STOCK,
  type StoredProducts,
} from "./format.ts";

type Site = Pick<SurveyedSite<unknown>, "aliases" | "write" | "deflate" | "giveWay">;

/** What says which thing it is goes in the title, and the rest in the text. */
function pageOf({
  path,
  title,
  category,
  brand,
  traits = [],
  options = {},
  chosen,
  variants = [],
  description = "",
}: Product): PageDocument {
  const hasOwnPage = variants.some(({ id }) => id === path);
  const choices =
    hasOwnPage && chosen
      ? Object.values(chosen)
      : [options, ...variants.map((variant) => variant.options)].flatMap((named) => Object.values(named).flat());
  const names = new Set([title, category?.split(" / ").at(-1), brand, ...traits, ...choices]);
  const markdown = `${category ?? ""} ${description}`.replace(/[^\p{L}\p{N}\p{M}.'’-]+/gu, " ");
  return { path, title: [...names].filter(Boolean).join(", "), markdown, sections: [], jsonLd: [] };
}

/** A price with no currency is taken to be in the commonest. */
function currenciesOf(products: Product[]): Columns["currencies"] {
  const counts = new Map<string, number>();
  for (const { price, currency = "" } of products)
    if (price !== undefined) counts.set(currency, (counts.get(currency) ?? 0) + 1);
  const named = [...counts].filter(([currency]) => currency).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const [[first, count] = ["", 0], ...others] = named;
  return [[first, count + (counts.get("") ?? 0)], ...others];
}

function columnsOf(products: Product[], currencies: Columns["currencies"]): Columns {
  const prices = products.flatMap(({ price }) => (price === undefined ? [] : Math.round(price * PRICE_SCALE)));
  return {
    version: CATALOG_VERSION,
    priceSteps: prices.map((price, i) => price - (prices[i - 1] ?? 0)),
    currencies,
    stock: products
      .map(({ inStock }) => (inStock === undefined ? STOCK.unknown : inStock ? STOCK.in : STOCK.out))
      .join(""),
  };
}

function categoriesOf(products: Product[]): Categories {
  const all = products.map(({ category = "", alsoIn = [] }) => [category, ...alsoIn].join("\n"));
  const names = [...new Set(all)].sort();
  const numbers = new Map(names.map((name, i) => [name, i]));
  return { names, ofProducts: all.map((name) => numbers.get(name) ?? 0) };
}

function productFiles(products: Product[], aliases: Site["aliases"]): Map<string, StoredProducts> {
  const files = new Map<string, StoredProducts>();
  function store(address: string, value: Product | string): void {
    const name = productsFile(address, products.length);
    const file = files.get(name) ?? {};
    file[address] ??= value;
    files.set(name, file);
  }
  for (const product of products) store(product.path, product);
  for (const { path, variants = [] } of products) for (const { id } of variants) if (!id.includes("#")) store(id, path);
  const pathOf = new Map(products.flatMap(({ path, variants = [] }) => variants.map(({ id }) => [id, path])));
  for (const { path } of products) pathOf.set(path, path);
  for (const [alias, target] of [...aliases].sort()) {
    const path = pathOf.get(target);
    if (path) store(alias, path);
  }
  return files;
}

export async function writeCatalog({ aliases, write, deflate, giveWay }: Site, unsorted: Product[]): Promise<void> {
  const currencies = currenciesOf(unsorted);
  const places = new Map(currencies.map(([currency], i) => [currency, i]));
  const placeOf = ({ price, currency = "" }: Product) =>
    price === undefined ? places.size : (places.get(currency) ?? 0);
  const products = unsorted.toSorted(
    (a, b) => placeOf(a) - placeOf(b) || (a.price ?? 0) - (b.price ?? 0) || (a.path < b.path ? -1 : 1),
  );
  const writeJson = (name: string, value: unknown) =>
    write(name, deflate(new TextEncoder().encode(JSON.stringify(value))));
  writeJson(COLUMNS_FILE, columnsOf(products, currencies));
  writeJson(CATEGORIES_FILE, categoriesOf(products));
  for (let first = 0; first < products.length; first += PRODUCTS_PER_FILE) {
    const cards = products
      .slice(first, first + PRODUCTS_PER_FILE)
      .map((product): Card => ({ path: product.path, title: product.title, ...pricingOf(product) }));
    writeJson(cardsFile(first), cards);
  }
  for (const [name, file] of productFiles(products, aliases)) writeJson(name, file);
  await buildIndex({
    giveWay,
    pages: products.map(pageOf),
    aliases: new Map(),
    deflate,
    write: (name, content) => isRankingFile(name) && write(INDEX_FOLDER + name, content),
  });
}
