import { ToolError } from "../../../core/errors.ts";
import { loadPacked } from "../../../core/packed-file.ts";
import { parseJson, type Snapshot } from "../../../core/snapshot.ts";
import { openIndex } from "../../../text/search/reader.ts";
import type { Product } from "../../../text/shop/product.ts";
import {
  CATALOG_VERSION,
  CATEGORIES_FILE,
  type Card,
  type Categories,
  COLUMNS_FILE,
  type Columns,
  cardsFile,
  INDEX_FOLDER,
  migrated,
  PRICE_SCALE,
  PRODUCTS_PER_FILE,
  productsFile,
  type StoredProducts,
} from "./format.ts";

export type Catalog = Awaited<ReturnType<typeof openCatalog>>;

const broken = (why: string) =>
  new ToolError("unavailable", `The catalogue ${why}. Reload the page, or try {tool:search_site}.`);

function parseColumns(stored: Columns) {
  const { version, priceSteps, currencies, stock } = migrated(stored);
  if (version !== CATALOG_VERSION) throw broken("is from another version of Toolfront");
  let sum = 0;
  const prices = Float64Array.from(priceSteps, (step) => {
    sum += step;
    return sum / PRICE_SCALE;
  });
  return { prices, currencies, stock, count: stock.length };
}

export async function openCatalog(snapshot: Snapshot) {
  async function load<Stored, Value = Stored>(
    name: string,
    use?: (stored: Stored) => Value,
  ): Promise<Value | undefined> {
    const parse = (bytes: Uint8Array) => (use ? use(parseJson(bytes)) : parseJson<Value>(bytes));
    return loadPacked(snapshot.load, `shop/${name}`, parse, broken);
  }
  function present<T>(value: T | undefined): T {
    if (value === undefined) throw broken("lacks a file");
    return value;
  }
  const columns = present(await load(COLUMNS_FILE, parseColumns));
  const storedAt = async (path: string) => (await load<StoredProducts>(productsFile(path, columns.count)))?.[path];
  return {
    ...columns,
    index: () => openIndex((name, parse) => snapshot.load(`shop/${INDEX_FOLDER}${name}`, parse)),
    categories: async () => present(await load<Categories>(CATEGORIES_FILE)),
    async cards(products: number[]): Promise<Card[]> {
      const names = [...new Set(products.map(cardsFile))];
      const files = await Promise.all(names.map((name) => load<Card[]>(name)));
      return products.map((product) =>
        present(files[names.indexOf(cardsFile(product))]?.[product % PRODUCTS_PER_FILE]),
      );
    },
    /** By its own path, a variant's, or one that redirects there. */
    async product(path: string): Promise<Product | undefined> {
      const stored = await storedAt(path);
      const product = typeof stored === "string" ? await storedAt(stored) : stored;
      return typeof product === "object" ? product : undefined;
    },
  };
}
