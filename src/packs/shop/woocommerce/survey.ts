import type { SurveyedSite } from "../../../core/pack.ts";
import { decodePath } from "../../../core/paths.ts";
import { oncePerCrawl } from "../../../core/site-memory.ts";
import { parseJson } from "../../../core/snapshot.ts";
import { readLimited } from "../../../core/streams.ts";
import type { Product } from "../../../text/shop/product.ts";
import { pathOf } from "../describe.ts";
import { PER_PAGE, productOf, retryDelayMs, routeOf, type StoreProduct } from "./api.ts";

const MAX_PAGES = 1000;
const MAX_TRIES = 4;
const MAX_DELAY_MS = 60_000;
const MAX_ANSWER_BYTES = 16 * 2 ** 20;

type Site = SurveyedSite<unknown>;

/** Undefined where the owner has closed the API. */
async function ask(site: Site, route: string): Promise<Response | undefined> {
  for (let tries = 1; ; tries++) {
    const response = await site.fetch(route, { headers: { accept: "application/json" } });
    if (response.ok && response.headers.get("content-type")?.includes("json")) return response;
    await response.body?.cancel();
    const delay = retryDelayMs(response);
    if (delay === undefined) return undefined;
    if (tries === MAX_TRIES || delay > MAX_DELAY_MS) throw new Error(`${route} answered HTTP ${response.status}`);
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

/** Empty where the API is closed. A failure part of the way throws. */
async function listAll(site: Site, root: string, filter: string): Promise<StoreProduct[]> {
  const all: StoreProduct[] = [];
  for (let page = 1, pages = 1; page <= Math.min(pages, MAX_PAGES); page++) {
    const route = routeOf(root, "products", `${filter}per_page=${PER_PAGE}&orderby=id&page=${page}`);
    const response = await ask(site, route);
    if (!response && page === 1 && !filter) return [];
    if (!response) throw new Error(`${route} was refused`);
    const bytes = await readLimited(response.body, MAX_ANSWER_BYTES);
    pages = Number(response.headers.get("x-wp-totalpages"));
    // The descriptions and pictures of a large shop would fill the memory.
    for (const stored of parseJson<StoreProduct[]>(bytes))
      all.push({ ...stored, ...{ description: "", short_description: "", price_html: "", images: [] } });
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
  // WordPress writes its escapes in lower case, and links may not.
  const indexed = new Map([...site.aliases].map(([alias, path]) => [decodePath(alias), path]));
  for (const { path } of site.pages) indexed.set(decodePath(path), path);
  return products.flatMap((product) => {
    const path = indexed.get(decodePath(product.path));
    const variants = product.variants?.map((variant) => ({
      ...variant,
      id: path + variant.id.slice(product.path.length),
    }));
    return path ? { ...product, path, variants } : [];
  });
}
