// A product as the shop has it now.

import { refuseAction } from "../../core/access.ts";
import { isToolError } from "../../core/errors.ts";
import { fetchPage } from "../../dom/fetch-page.ts";
import { parseAnswer } from "../../dom/look/stranger.ts";
import { readLiveDom } from "../../text/live-dom/read.ts";
import { type Product, pricingOf } from "../../text/shop/product.ts";
import { readProduct } from "../../text/shop/read-product.ts";
import { lowestOf } from "../../text/shop/stated.ts";
import { isAt } from "./cart/pages.ts";
import { isHidden, noSuchProduct, pathOf } from "./describe.ts";
import type { ShopContext } from "./settings.ts";
import { storeProduct } from "./woocommerce/client.ts";

const MAX_VARIANT_PAGES = 12;

type Described = Omit<Product, "path"> & { id: string; nextCursor?: string };

async function storedProduct(url: URL, context: ShopContext): Promise<Product> {
  const ask = (more = {}) => context.callAnywhere({ id: pathOf(url), ...more }, "get_product") as Promise<Described>;
  const { id, nextCursor, variants = [], ...product } = await ask();
  for (let cursor = nextCursor; cursor; ) {
    const part = await ask({ cursor });
    variants.push(...(part.variants ?? []));
    cursor = part.nextCursor;
  }
  const priced = variants.map((variant) => ({ currency: product.currency, ...variant }));
  return { ...product, path: id, variants: priced.length > 0 ? priced : undefined };
}

async function readPage(url: URL, context: ShopContext): Promise<Product | undefined> {
  const { selectors } = context.settings;
  const fetched = await fetchPage(new URL(pathOf(url), url), { ...context, settings: {} }, { anonymously: true });
  const served = readProduct(await parseAnswer(fetched.response), fetched.url, selectors);
  return served?.price === undefined && isAt(url)
    ? (readProduct(readLiveDom(document), url, selectors) ?? served)
    : served;
}

/** A page that only leads to its variants has no price of its own. */
async function readVariants(stored: Product, url: URL, context: ShopContext): Promise<Product | undefined> {
  if (!stored.variants || stored.variants.length > MAX_VARIANT_PAGES) return undefined;
  const variants = await Promise.all(
    stored.variants.map(async (variant) => ({
      ...variant,
      ...pricingOf((await readPage(new URL(variant.id, url), context)) ?? {}),
    })),
  );
  return { ...stored, ...pricingOf(lowestOf(variants)), variants };
}

async function readAgain(url: URL, stored: Product | undefined, context: ShopContext): Promise<Product | undefined> {
  if (context.settings.storeApi && stored?.apiId) {
    const { product } = await storeProduct(context, stored.apiId, stored.path, { credentials: "omit" });
    return { description: stored.description, inputs: stored.inputs, ...product };
  }
  const read = await readPage(url, context);
  if (read?.variantPages) return stored && readVariants(stored, url, context).catch(() => undefined);
  if (!read || !stored) return read;
  // The catalogue knows its listings, and its variants that have pages of their own.
  const variants = stored.variants?.map((variant) =>
    variant.id === read.path ? { ...variant, ...pricingOf(read) } : variant,
  );
  return { description: stored.description, category: stored.category, chosen: stored.chosen, variants, ...read };
}

/** `isFresh` is false where only the catalogue has it: scripts draw its page, or that did not load. */
export async function freshProduct(url: URL, context: ShopContext): Promise<{ product: Product; isFresh: boolean }> {
  refuseAction(url, context.access);
  const stored = await storedProduct(url, context).catch(() => undefined);
  const fresh = await readAgain(url, stored, context).catch((error) => {
    if (isToolError(error) && error.code === "not_found") throw noSuchProduct();
    if (!stored) throw error;
  });
  const product = fresh ?? stored;
  if (!product || isHidden(product, context)) throw noSuchProduct();
  return { product, isFresh: !!fresh };
}
