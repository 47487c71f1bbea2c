// The catalogue as the dashboard lists it.
import type { ListedRow, Listing } from "../../core/listing.ts";
import type { PackView } from "../../core/pack.ts";
import { plural } from "../../core/plural.ts";
import type { Product } from "../../text/shop/product.ts";
import { productsFile } from "./catalog/format.ts";
import { type Catalog, openCatalog } from "./catalog/read.ts";
import type { ShopSummary } from "./survey.ts";

function rowOf({ path, title, price, currency, inStock, preOrder, isSold, disputedPrice }: Product): ListedRow {
  const lacks = [
    price === undefined && "No price",
    price !== undefined && !currency && "No currency",
    inStock === undefined && !preOrder && "No stock state",
    !isSold && inStock !== false && "No add-to-cart button",
    disputedPrice !== undefined && `Structured data says ${disputedPrice}`,
  ];
  return {
    id: `product:${path}`,
    title,
    text: [price !== undefined && `${price} ${currency ?? ""}`.trim(), inStock === false && "sold out", path]
      .filter(Boolean)
      .join(" · "),
    badges: lacks.flatMap((text) => (text ? { text, tone: "warn" as const } : [])),
  };
}

/** In the order of their files, so that each file is read once however small the cache is. */
async function allProducts(catalog: Catalog): Promise<Product[]> {
  const cards = await catalog.cards(Array.from({ length: catalog.count }, (_, product) => product));
  const filed = cards.map(({ path }) => ({ path, file: productsFile(path, catalog.count) }));
  const products: Product[] = [];
  for (const { path } of filed.sort((a, b) => (a.file < b.file ? -1 : 1)))
    products.push(...[(await catalog.product(path)) ?? []].flat());
  return products.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export async function listings({ snapshot, summary }: PackView<unknown, ShopSummary>): Promise<Listing[]> {
  if (!snapshot || !summary?.count) return [];
  const rows = (await allProducts(await openCatalog(snapshot))).map(rowOf);
  const faulty = rows.filter(({ badges }) => badges?.length).length;
  return [
    {
      title: "Catalogue",
      noun: "products",
      note:
        faulty > 0
          ? `Something is amiss with ${faulty} of ${plural(rows.length, "product")}, and those come first. Mend their pages, or give packs.shop.selectors.`
          : `${plural(rows.length, "product")}, and none lacks anything.`,
      advice: "Toolfront reads products from their pages.",
      rows: rows.sort((a, b) => (b.badges?.length ?? 0) - (a.badges?.length ?? 0)),
    },
  ];
}
