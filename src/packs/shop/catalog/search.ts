import { ToolError } from "../../../core/errors.ts";
import { shortHash } from "../../../core/hash.ts";
import type { Compare } from "../../../core/meaning.ts";
import { jsonLength } from "../../../core/paging.ts";
import type { CallContext } from "../../../core/tool.ts";
import { wordsOf } from "../../../text/forms/markup.ts";
import { statedAmount } from "../../../text/shop/money.ts";
import { summaryOf } from "../describe.ts";
import { STOCK } from "./format.ts";
import { matchProducts } from "./match.ts";
import { matchByMeaning } from "./meaning.ts";
import { type Catalog, openCatalog } from "./read.ts";

const PAGE_SIZE = 10;
const MAX_NAMED_CATEGORIES = 30;
/** "under $20" among the words, as visitors say it. */
const PRICE_LIMIT =
  /\b(?:(under|below|less than|cheaper than|up to)|over|above|more than) ?(?:[$€£¥] ?(\d[\d.,]*)|(\d[\d.,]*) ?(?:[$€£¥]|dollars?|euros?|pounds?))/i;

export type CatalogQuery = {
  query?: string;
  minPrice?: number;
  maxPrice?: number;
  inStock?: boolean;
  category?: string;
  sort?: "price" | "-price";
  cursor?: string;
};

function withSaidLimit(input: CatalogQuery): CatalogQuery {
  const [said, isUpper, before, after] = PRICE_LIMIT.exec(input.query ?? "") ?? [];
  const limit = statedAmount((before ?? after)?.replace(/[.,]$/, ""));
  if (!said || limit === undefined) return input;
  return { [isUpper ? "maxPrice" : "minPrice"]: limit, ...input, query: input.query?.replace(said, " ") };
}

/** A category is named by any of its levels, and includes those under it. */
async function categoryFilter(catalog: Catalog, category: string): Promise<(product: number) => boolean> {
  const { names, ofProducts } = await catalog.categories();
  const singular = (text: string) => ` ${wordsOf(text)} `.replace(/s /g, " ");
  const wanted = names.map((name) => singular(name).includes(singular(category)));
  if (!wanted.includes(true)) {
    const known = names.filter(Boolean).slice(0, MAX_NAMED_CATEGORIES).join("; ");
    throw new ToolError(
      "not_found",
      `No category has this name. Leave it out${known && `, or give one of: ${known}`}.`,
    );
  }
  return (product) => wanted[ofProducts[product] ?? 0] ?? false;
}

async function matchQuery(catalog: Catalog, query: string, compare?: Compare) {
  const byWords = await matchProducts(await catalog.index(), query, catalog.count);
  const { scores, lacking, isNamed } = byWords;
  const [nearness] = ((lacking.length > 0 || !isNamed) && (await compare?.([query]))) || [];
  const byMeaning = nearness && matchByMeaning(byWords, nearness);
  if (byMeaning) return { scores: byMeaning, note: "No product is named so. These are the nearest in meaning." };
  return { scores, note: lacking.length > 0 && `No product has all the words. The best lacks: ${lacking.join(", ")}.` };
}

async function findProducts(
  catalog: Catalog,
  { query, minPrice, maxPrice, inStock, category, sort }: CatalogQuery,
  compare?: Compare,
) {
  const { prices, stock, count } = catalog;
  const [matches, isInCategory] = await Promise.all([
    query?.trim() ? matchQuery(catalog, query, compare) : undefined,
    category?.trim() ? categoryFilter(catalog, category) : undefined,
  ]);
  const found: number[] = [];
  for (let product = 0; product < count; product++) {
    const price = prices[product] ?? Number.NaN;
    if (matches?.scores[product] === 0 || isInCategory?.(product) === false) continue;
    if ((minPrice !== undefined && !(price >= minPrice)) || (maxPrice !== undefined && !(price <= maxPrice))) continue;
    if (inStock === undefined || inStock === (stock[product] !== STOCK.out)) found.push(product);
  }
  const isPriced = (product: number) => product < prices.length;
  const ordered =
    sort === "-price"
      ? found
          .filter(isPriced)
          .reverse()
          .concat(found.filter((product) => !isPriced(product)))
      : !sort && matches
        ? found.sort((a, b) => (matches.scores[b] ?? 0) - (matches.scores[a] ?? 0))
        : found;
  return { found: ordered, note: matches?.note };
}

export async function searchCatalog({ cursor, ...input }: CatalogQuery, context: CallContext) {
  const snapshot = await context.snapshot();
  const catalog = await openCatalog(snapshot);
  const { found, note } = await findProducts(catalog, withSaidLimit(input), context.compare);
  const cursorAt = (position: number) => `${position}-${shortHash(`${found.length} ${found[position - 1]}`)}`;
  const start = Number.parseInt(cursor || "0", 10);
  if (cursor && cursor !== cursorAt(start))
    throw new ToolError(
      "invalid_input",
      "This cursor does not fit: the catalogue may have changed. Call again without it.",
    );

  const cards = await catalog.cards(found.slice(start, start + PAGE_SIZE));
  const resultOf = (size: number) => {
    // The owner may have excluded a path since it was indexed.
    const open = cards.slice(0, size).filter(({ path }) => !context.access.isExcluded(new URL(context.origin + path)));
    return {
      count: found.length - (size - open.length),
      products: open.map((card) => summaryOf(card, context.origin)),
      ...(start + size < found.length && { nextCursor: cursorAt(start + size) }),
      ...(size > 0 && note && { note }),
    };
  };
  let size = cards.length;
  while (size > 1 && jsonLength(resultOf(size)) > context.maxChars) size--;
  return resultOf(size);
}
