// The catalogue as the dashboard lists it.
import type { ListedRow, Listing } from "../../core/listing.ts";
import type { PackView } from "../../core/pack.ts";
import type { Product } from "../../text/shop/product.ts";
import { type Catalog, openCatalog } from "./catalog/read.ts";
import type { ShopSummary } from "./survey.ts";

const MAX_ROWS = 500;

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

/** From the end, where those with no price stand. */
async function lastProducts(catalog: Catalog): Promise<Product[]> {
  const numbers = Array.from({ length: Math.min(MAX_ROWS, catalog.count) }, (_, i) => catalog.count - 1 - i);
  const products: Product[] = [];
  for (const { path } of await catalog.cards(numbers)) products.push(...[(await catalog.product(path)) ?? []].flat());
  return products;
}

export async function listings({ snapshot, summary }: PackView<unknown, ShopSummary>): Promise<Listing[]> {
  if (!snapshot || !summary?.count) return [];
  const rows = (await lastProducts(await openCatalog(snapshot))).map(rowOf);
  return [
    {
      title: "Catalogue",
      noun: "products",
      note: `${rows.length < summary.count ? `${rows.length} of ${summary.count} products. ` : ""}Where one lacks something, mend its page or give packs.shop.selectors.`,
      advice: "Toolfront reads products from their pages.",
      rows: rows.sort((a, b) => (b.badges?.length ?? 0) - (a.badges?.length ?? 0)),
    },
  ];
}
