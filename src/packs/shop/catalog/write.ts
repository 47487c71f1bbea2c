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

function columnsOf(products: Product[]): Columns {
  const prices = products.flatMap(({ price }) => (price === undefined ? [] : Math.round(price * PRICE_SCALE)));
  return {
    version: CATALOG_VERSION,
    priceSteps: prices.map((price, i) => price - (prices[i - 1] ?? 0)),
    stock: products
      .map(({ inStock }) => (inStock === undefined ? STOCK.unknown : inStock ? STOCK.in : STOCK.out))
      .join(""),
  };
}

function categoriesOf(products: Product[]): Categories {
  const names = [...new Set(products.map(({ category = "" }) => category))].sort();
  const numbers = new Map(names.map((name, i) => [name, i]));
  return { names, ofProducts: products.map(({ category = "" }) => numbers.get(category) ?? 0) };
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
  const paths = new Set(products.map(({ path }) => path));
  for (const [alias, path] of [...aliases].sort()) if (paths.has(path)) store(alias, path);
  return files;
}

export async function writeCatalog({ aliases, write, deflate, giveWay }: Site, unsorted: Product[]): Promise<void> {
  const rank = ({ price }: Product) => price ?? Number.MAX_VALUE;
  const products = unsorted.toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  const writeJson = (name: string, value: unknown) =>
    write(name, deflate(new TextEncoder().encode(JSON.stringify(value))));
  writeJson(COLUMNS_FILE, columnsOf(products));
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
