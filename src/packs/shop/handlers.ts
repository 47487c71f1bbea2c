import type { CallContext, Handlers } from "../../core/tool.ts";
import type { Product } from "../../text/shop/product.ts";
import { openCatalog } from "./catalog/read.ts";
import { searchCatalog } from "./catalog/search.ts";
import { addressOfProduct, describeProduct, isHidden, noSuchProduct, pathOf } from "./describe.ts";

async function storedProduct(url: URL, context: CallContext): Promise<Product | undefined> {
  const catalog = await openCatalog(await context.snapshot());
  const slashed = url.pathname.endsWith("/") ? url.pathname.slice(0, -1) : `${url.pathname}/`;
  for (const path of [pathOf(url), url.pathname, slashed]) {
    const product = await catalog.product(path);
    if (product && !isHidden(product, context)) return product;
  }
  return undefined;
}

async function getProduct({ id, cursor }: { id: string; cursor?: string }, context: CallContext) {
  const url = addressOfProduct(id, context);
  const product = await storedProduct(url, context);
  if (!product) throw noSuchProduct();
  return { ...describeProduct(product, url, cursor, context), asOf: context.indexedAt };
}

export const handlers: Handlers = { search_catalog: searchCatalog, get_product: getProduct };
