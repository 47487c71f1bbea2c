import { ToolError } from "../../../core/errors.ts";
import { shortHash } from "../../../core/hash.ts";
import type { Compare } from "../../../core/meaning.ts";
import { jsonLength } from "../../../core/paging.ts";
import type { CallContext } from "../../../core/tool.ts";
import { wordsOf } from "../../../text/forms/markup.ts";
import { mayBeSameCurrency, writtenMoneyIn } from "../../../text/shop/money.ts";
import { isHidden, summaryOf } from "../describe.ts";
import { STOCK } from "./format.ts";
import { matchProducts } from "./match.ts";
import { matchByMeaning } from "./meaning.ts";
import { type Catalog, openCatalog } from "./read.ts";

const PAGE_SIZE = 10;
const MAX_NAMED_CATEGORIES = 30;
/** "under $20" among the words, as visitors say it. */
const PRICE_LIMIT = /\b(?:(under|below|less than|cheaper than|up to)|over|above|more than) ?$/i;
const SPOKEN: Record<string, string> = { dollar: "$", euro: "€", pound: "£" };

export type CatalogQuery = {
  query?: string;
  minPrice?: number;
  maxPrice?: number;
  inStock?: boolean;
  category?: string;
  sort?: "price" | "-price";
  cursor?: string;
};

/** `currency` is that of the limits, where the query names one. */
type Wanted = CatalogQuery & { currency?: string };

function withSaidLimit(input: CatalogQuery, { currencies }: Catalog): Wanted {
  const query = input.query?.replace(
    /(?<=\d) ?(dollar|euro|pound)s?\b/gi,
    (_, word) => SPOKEN[word.toLowerCase()] ?? "",
  );
  const [money] = writtenMoneyIn(query ?? "", { currency: currencies[0]?.[0] });
  const [said, isUpper] = PRICE_LIMIT.exec(money?.before ?? "") ?? [];
  if (!money || !said) return input;
  const { amount, currency, before, after } = money;
  return { [isUpper ? "maxPrice" : "minPrice"]: amount, ...input, currency, query: before.replace(said, " ") + after };
}

/** A category is named by any of its levels, and includes those under it. */
async function categoryFilter(catalog: Catalog, category: string): Promise<(product: number) => boolean> {
  const { names, ofProducts } = await catalog.categories();
  const singular = (text: string) => ` ${wordsOf(text)} `.replace(/s /g, " ");
  const wanted = names.map((lines) => lines.split("\n").some((name) => singular(name).includes(singular(category))));
  if (!wanted.includes(true)) {
    const known = [...new Set(names.flatMap((lines) => lines.split("\n")))]
      .filter(Boolean)
      .slice(0, MAX_NAMED_CATEGORIES)
      .join("; ");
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

/** The products of each currency, and then those with no price. */
function byCurrency(products: number[], { currencies }: Catalog): [string | undefined, number[]][] {
  let end = 0;
  const priced = currencies.map(([currency, count]): [string, number[]] => {
    end += count;
    return [currency, products.filter((product) => product >= end - count && product < end)];
  });
  return [...priced.filter(([, some]) => some.length > 0), [undefined, products.filter((product) => product >= end)]];
}

/** Amounts in different currencies are never compared: a limit is in one, and a sort keeps each apart. */
function byPrice(products: number[], catalog: Catalog, { minPrice, maxPrice, sort, currency }: Wanted) {
  const groups = byCurrency(products, catalog);
  const names = groups.flatMap(([name]) => name ?? []);
  if (minPrice === undefined && maxPrice === undefined) {
    const found = groups.flatMap(([name, some]) => (sort === "-price" && name !== undefined ? some.reverse() : some));
    return { found, note: sort && names.length > 1 && `Each currency is sorted apart: ${names.join(", ")}.` };
  }
  const kept = names.find((name) => name === currency) ?? names.find((name) => mayBeSameCurrency(name, currency));
  const fits = (product: number) => {
    const price = catalog.prices[product] ?? Number.NaN;
    return price >= (minPrice ?? 0) && price <= (maxPrice ?? Infinity);
  };
  const found = groups.find(([name]) => name === kept)?.[1].filter(fits) ?? [];
  const others = names.filter((name) => name !== kept);
  const note =
    others.length > 0 &&
    `Prices in ${others.join(", ")} are left out. For those, put "under 20 ${others[0]}" in the query.`;
  return { found: sort === "-price" ? found.reverse() : found, note };
}

async function findProducts(catalog: Catalog, wanted: Wanted, compare?: Compare) {
  const { query, inStock, category, sort } = wanted;
  const [matches, isInCategory] = await Promise.all([
    query?.trim() ? matchQuery(catalog, query, compare) : undefined,
    category?.trim() ? categoryFilter(catalog, category) : undefined,
  ]);
  const fitting: number[] = [];
  for (let product = 0; product < catalog.count; product++) {
    if (matches?.scores[product] === 0 || isInCategory?.(product) === false) continue;
    if (inStock === undefined || inStock === (catalog.stock[product] !== STOCK.out)) fitting.push(product);
  }
  const { found, note } = byPrice(fitting, catalog, wanted);
  if (!sort && matches) found.sort((a, b) => (matches.scores[b] ?? 0) - (matches.scores[a] ?? 0));
  return { found, note: [found.length > 0 && matches?.note, note].filter(Boolean).join(" ") };
}

export async function searchCatalog({ cursor, ...input }: CatalogQuery, context: CallContext) {
  const snapshot = await context.snapshot();
  const catalog = await openCatalog(snapshot);
  const { found, note } = await findProducts(catalog, withSaidLimit(input, catalog), context.compare);
  const cursorAt = (position: number) => `${position}-${shortHash(`${found.length} ${found[position - 1]}`)}`;
  const start = Number.parseInt(cursor || "0", 10);
  if (cursor && cursor !== cursorAt(start))
    throw new ToolError(
      "invalid_input",
      "This cursor does not fit: the catalogue may have changed. Call again without it.",
    );

  const cards = await catalog.cards(found.slice(start, start + PAGE_SIZE));
  const resultOf = (size: number) => {
    const open = cards.slice(0, size).filter((card) => !isHidden(card, context));
    return {
      count: found.length - (size - open.length),
      products: open.map((card) => summaryOf(card, context.origin)),
      ...(start + size < found.length && { nextCursor: cursorAt(start + size) }),
      ...(note && { note }),
    };
  };
  let size = cards.length;
  while (size > 1 && jsonLength(resultOf(size)) > context.maxChars) size--;
  return resultOf(size);
}
