import type { Document } from "domhandler";
import type { SurveyedSite } from "../../core/pack.ts";
import type { ShopSelectors } from "../../text/shop/buy-box.ts";
import { type ProductListing, readListing } from "../../text/shop/listing.ts";
import type { Product } from "../../text/shop/product.ts";
import { readProduct } from "../../text/shop/read-product.ts";
import { signsOf } from "../../text/shop/signs.ts";
import { CATALOG_VERSION } from "./catalog/format.ts";
import { dropListings, dropRepeats, withCategories } from "./catalog/gather.ts";
import { withOverviews, withVariantPages } from "./catalog/variant-pages.ts";
import { writeCatalog } from "./catalog/write.ts";
import { surveyStore } from "./woocommerce/survey.ts";

/** With no button that buys anything, fewer priced products than this are a site's plans or its one book. */
const MIN_LISTED_PRODUCTS = 5;

export interface ShopFinding {
  product?: Product;
  listing?: ProductListing;
  cartPath?: string;
  storeApi?: string;
}

export interface ShopSummary extends Omit<ShopFinding, "product" | "listing"> {
  count?: number;
  hasCart?: boolean;
}

export function lookAtPage(root: Document, url: URL, selectors?: ShopSelectors): ShopFinding | undefined {
  const signs = signsOf(root, url);
  const { cartPath, storeApi } = signs;
  const product = readProduct(root, url, selectors, signs);
  const listing = readListing(root, url, signs, !!product);
  return product || listing || cartPath || storeApi ? { product, listing, cartPath, storeApi } : undefined;
}

function commonest(values: (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export async function finishSurvey(site: SurveyedSite<ShopFinding>): Promise<ShopSummary> {
  const findings = [...site.findings.values()];
  const byPath = new Map<string, Product>();
  const listings = new Map<string, ProductListing>();
  for (const [path, { product, listing }] of site.findings) {
    if (product) byPath.set(path, { ...product, path });
    const links = listing?.links.map(([to, text]): ProductListing["links"][number] => [
      site.aliases.get(to) ?? to,
      text,
    ]);
    if (listing && links) listings.set(path, { ...listing, links });
  }
  const repeats = dropRepeats(byPath);
  dropListings(byPath, listings);
  const storeApi = commonest(findings.map((finding) => finding.storeApi));
  const stored = storeApi ? await surveyStore(site, storeApi) : [];
  for (const product of stored) {
    const { description, inputs } = byPath.get(product.path) ?? {};
    byPath.set(product.path, { description, inputs, ...product });
  }

  const home = site.aliases.get(site.base) ?? site.base;
  const categories = [...listings].flatMap(([path, listing]) => (byPath.has(path) || path === home ? [] : listing));
  const products = withCategories(withOverviews([...byPath.values()]), categories);
  for (const product of products) site.products?.set(product.path, product);
  const hasCart = products.some(({ isSold }) => isSold);
  if (!hasCart && products.filter(({ price }) => price !== undefined).length < MIN_LISTED_PRODUCTS) return {};
  const aliases = new Map([...site.aliases, ...repeats]);
  const write = () => writeCatalog({ ...site, aliases }, withVariantPages(products));
  await (site.memory?.writeAllOnce(JSON.stringify([CATALOG_VERSION, products, [...aliases]]), write) ?? write());
  return {
    count: products.length,
    hasCart,
    cartPath: commonest(findings.map(({ cartPath }) => cartPath)),
    storeApi: stored.length > 0 ? storeApi : undefined,
  };
}
