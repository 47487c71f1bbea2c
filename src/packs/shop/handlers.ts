import type { CallContext, Handlers } from "../../core/tool.ts";
import { searchCatalog } from "./catalog/search.ts";
import { addressOfProduct, describeProduct, noSuchProduct, storedProduct } from "./describe.ts";

async function getProduct({ id, cursor }: { id: string; cursor?: string }, context: CallContext) {
  const url = addressOfProduct(id, context);
  const product = await storedProduct(url, context);
  if (!product) throw noSuchProduct();
  return { ...describeProduct(product, url, cursor, context), asOf: context.indexedAt };
}

export const handlers: Handlers = { search_catalog: searchCatalog, get_product: getProduct };
