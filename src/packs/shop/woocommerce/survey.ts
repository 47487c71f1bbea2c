import type { SurveyedSite } from "../../../core/pack.ts";
import { oncePerCrawl } from "../../../core/site-memory.ts";
import { parseJson } from "../../../core/snapshot.ts";
import { readLimited } from "../../../core/streams.ts";
import type { Product } from "../../../text/shop/product.ts";
import { pathOf } from "../describe.ts";
import { PER_PAGE, productOf, routeOf, type StoreProduct } from "./api.ts";

const MAX_PAGES = 1000;
const MAX_ANSWER_BYTES = 16 * 2 ** 20;

type Site = SurveyedSite<unknown>;

/** Empty where the owner has closed the API. A failure part of the way throws, and the pages alone are then used. */
async function listAll(site: Site, root: string, filter: string): Promise<StoreProduct[]> {
  const all: StoreProduct[] = [];
  for (let page = 1, pages = 1; page <= Math.min(pages, MAX_PAGES); page++) {
    const route = routeOf(root, "products", `${filter}per_page=${PER_PAGE}&orderby=id&page=${page}`);
    const response = await site.fetch(route, { headers: { accept: "application/json" } });
    const bytes = await readLimited(response.body, MAX_ANSWER_BYTES);
    if (!response.ok || !response.headers.get("content-type")?.includes("json")) {
      if (page === 1) return [];
      throw new Error(`${route} answered HTTP ${response.status}`);
    }
    pages = Number(response.headers.get("x-wp-totalpages"));
    for (const {
      id,
      name,
      type,
      permalink,
      prices,
      is_in_stock,
      is_purchasable,
      categories,
      attributes,
      variations,
    } of parseJson<StoreProduct[]>(bytes))
      all.push({ id, name, type, permalink, prices, is_in_stock, is_purchasable, categories, attributes, variations });
  }
  return all;
}

/** Only products whose pages are indexed, so that the API publishes nothing that the crawl's rules keep out. */
export async function surveyStore(site: Site, root: string): Promise<Product[]> {
  const products = await oncePerCrawl(site, `store ${root}`, async () => {
    const stored = await listAll(site, root, "");
    const variations = stored.some(({ variations }) => variations?.length)
      ? await listAll(site, root, "type=variation&")
      : [];
    const byId = new Map(variations.map((variation) => [variation.id, variation]));
    return stored.map((product) => productOf(product, pathOf(new URL(product.permalink, "http://site")), byId));
  }).catch(() => []);
  const indexed = new Set(site.pages.map(({ path }) => path));
  return products.filter(({ path }) => indexed.has(path));
}
