import type { Document } from "domhandler";
import type { SurveyedSite } from "../../core/pack.ts";
import type { ShopSelectors } from "../../text/shop/buy-box.ts";
import type { Product } from "../../text/shop/product.ts";
import { readProduct } from "../../text/shop/read-product.ts";
import { signsOf } from "../../text/shop/signs.ts";
import { withVariantPages } from "./catalog/variant-pages.ts";
import { writeCatalog } from "./catalog/write.ts";
import { surveyStore } from "./woocommerce/survey.ts";

/** With no button that buys anything, fewer priced products than this are a site's plans or its one book. */
const MIN_LISTED_PRODUCTS = 5;

export interface ShopFinding {
  product?: Product;
  cartPath?: string;
  storeApi?: string;
}

export interface ShopSummary extends Omit<ShopFinding, "product"> {
  count?: number;
  hasCart?: boolean;
}

export function lookAtPage(root: Document, url: URL, selectors?: ShopSelectors): ShopFinding | undefined {
  const signs = signsOf(root, url);
  const { cartPath, storeApi } = signs;
  const product = readProduct(root, url, selectors, signs);
  return product || cartPath || storeApi ? { product, cartPath, storeApi } : undefined;
}

function commonest(values: (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export async function finishSurvey(site: SurveyedSite<ShopFinding>): Promise<ShopSummary> {
  const findings = [...site.findings.values()];
  const byPath = new Map<string, Product>();
  for (const [path, { product }] of site.findings) if (product) byPath.set(path, { ...product, path });
  const storeApi = commonest(findings.map((finding) => finding.storeApi));
  const stored = storeApi ? await surveyStore(site, storeApi) : [];
  for (const product of stored)
    byPath.set(product.path, { description: byPath.get(product.path)?.description, ...product });

  const products = [...byPath.values()];
  const hasCart = products.some(({ isSold }) => isSold);
  if (!hasCart && products.filter(({ price }) => price !== undefined).length < MIN_LISTED_PRODUCTS) return {};
  const write = () => writeCatalog(site, withVariantPages(products));
  await (site.memory?.writeAllOnce(JSON.stringify([products, [...site.aliases]]), write) ?? write());
  return {
    count: products.length,
    hasCart,
    cartPath: commonest(findings.map(({ cartPath }) => cartPath)),
    storeApi: stored.length > 0 ? storeApi : undefined,
  };
}
