import { MAX_URL_LENGTH } from "../../core/access.ts";
import { inputOf, type JsonSchema } from "../../core/json.ts";
import { COUNT, listOf, NEXT_CURSOR, recordOf, TEXT } from "../../core/output-schema.ts";
import { CURSOR } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";

const MAX_QUERY_CHARS = 300;
const MAX_QUANTITY = 9999;

const ID: JsonSchema = { type: "string", maxLength: MAX_URL_LENGTH, description: "A product's id or address" };
const AMOUNT: JsonSchema = { type: "number", minimum: 0 };
const FLAG: JsonSchema = { type: "boolean" };
const PRICING = { price: AMOUNT, priceIsFrom: FLAG, currency: TEXT, wasPrice: AMOUNT, inStock: FLAG, preOrder: FLAG };
const NAMED = { id: TEXT, title: TEXT, url: TEXT };
const ANY_OBJECT: JsonSchema = { type: "object" };

export const CATALOG_TOOLS: ToolSpec[] = [
  {
    name: "search_catalog",
    description: "Find this shop's products by words, price and stock.",
    inputSchema: inputOf({
      query: { type: "string", maxLength: MAX_QUERY_CHARS, description: "Omit to list all" },
      minPrice: { ...AMOUNT, description: "In major units" },
      maxPrice: { ...AMOUNT, description: "In major units" },
      inStock: { ...FLAG, description: "Not sold out" },
      category: { type: "string", maxLength: MAX_QUERY_CHARS, description: "Its name" },
      sort: { type: "string", enum: ["price", "-price"], description: "Default: best match" },
      cursor: CURSOR,
    }),
    outputSchema: recordOf(
      { count: COUNT, products: listOf(recordOf(NAMED, PRICING)) },
      { nextCursor: NEXT_CURSOR, note: TEXT },
    ),
    lookup: "query",
    effect: "read",
    runs: "anywhere",
  },
  {
    name: "get_product",
    description: "A product's price, stock, description and variants.",
    inputSchema: inputOf({ id: ID, cursor: CURSOR }, ["id"]),
    outputSchema: recordOf(
      { ...NAMED, variants: listOf(recordOf({ id: TEXT, options: ANY_OBJECT }, PRICING)) },
      {
        ...PRICING,
        description: TEXT,
        options: ANY_OBJECT,
        inputs: listOf(ANY_OBJECT),
        asOf: TEXT,
        nextCursor: NEXT_CURSOR,
      },
    ),
    effect: "read",
    runs: "anywhere",
  },
];

const ASKS = { effect: "write", asksItself: true, runs: "page" } as const;

export const CART_TOOLS: ToolSpec[] = [
  {
    name: "get_cart",
    description: "The visitor's cart, with its total.",
    inputSchema: inputOf({ cursor: CURSOR }),
    // It may have to open the cart's page.
    effect: "page",
    runs: "page",
  },
  {
    name: "add_to_cart",
    description: "Put a product in the cart. Asks the visitor.",
    inputSchema: inputOf(
      {
        id: ID,
        options: { type: "object", additionalProperties: TEXT, description: 'Such as {"Size":"M"}, and its inputs' },
        quantity: { type: "integer", minimum: 1, maximum: MAX_QUANTITY, default: 1, description: "How many more" },
      },
      ["id"],
    ),
    ...ASKS,
  },
  {
    name: "update_cart",
    description: "Set a cart line's quantity, or apply a coupon. Asks the visitor.",
    inputSchema: inputOf({
      line: { type: "string", maxLength: 100, description: "A line's id" },
      quantity: { type: "integer", minimum: 0, maximum: MAX_QUANTITY, description: "0 removes it" },
      coupon: { type: "string", maxLength: 100, description: "A discount code" },
    }),
    ...ASKS,
  },
  {
    name: "proceed_to_checkout",
    description: "Open the checkout, where the visitor places the order.",
    inputSchema: inputOf({}),
    ...ASKS,
  },
];
