// The Store API, asked from the visitor's page.

import { decodeHTML } from "entities";
import { ToolError } from "../../../core/errors.ts";
import { isObject } from "../../../core/json.ts";
import { shorten } from "../../../core/shorten.ts";
import { sleep } from "../../../dom/forms/timing.ts";
import { asOwn } from "../../../dom/gate/cause.ts";
import type { Product } from "../../../text/shop/product.ts";
import type { ShopContext } from "../settings.ts";
import { PER_PAGE, productOf, retryDelayMs, routeOf, type StoreProduct } from "./api.ts";

const MAX_MESSAGE_CHARS = 400;
const MAX_DELAY_MS = 5000;
const UNSURE = "It may have been carried out: call {tool:get_cart} before you try again.";

function send({ settings, signal }: ShopContext, route: string, query: string | undefined, init: RequestInit) {
  const url = routeOf(settings.storeApi ?? "", route, query);
  return asOwn(() => fetch(url, { cache: "no-store", mode: "same-origin", signal, ...init })).catch(() => {
    throw new ToolError("unavailable", `The shop did not answer. ${init.method ? UNSURE : "Try later."}`);
  });
}

export async function askStore<Answer>(context: ShopContext, route: string, query?: string, init: RequestInit = {}) {
  let response = await send(context, route, query, init);
  // A write that failed may have been made all the same, unless the rate limit turned it away.
  const delay =
    (response.ok || (init.method && response.status >= 500) ? undefined : retryDelayMs(response)) ?? Infinity;
  if (delay <= MAX_DELAY_MS) {
    await sleep(delay, context.signal);
    response = await send(context, route, query, init);
  }
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer) return { answer: answer as Answer, headers: response.headers };
  const message = isObject(answer) && typeof answer.message === "string" ? answer.message : `HTTP ${response.status}`;
  const code = response.status === 404 ? "not_found" : retryDelayMs(response) ? "unavailable" : "refused";
  const advice = init.method && response.status >= 500 ? ` ${UNSURE}` : "";
  throw new ToolError(
    code,
    `The shop says: ${shorten(decodeHTML(message.replace(/<[^<>]*>/g, "")), MAX_MESSAGE_CHARS)}${advice}`,
  );
}

/** The product as it is now, with the API's own records of it and its variations. */
export async function storeProduct(context: ShopContext, id: number, path: string, init?: RequestInit) {
  const { answer: stored } = await askStore<StoreProduct>(context, `products/${id}`, "", init);
  const variations = new Map<number, StoreProduct>();
  const ids = stored.variations?.map((variation) => variation.id) ?? [];
  for (let first = 0; first < ids.length; first += PER_PAGE) {
    const query = `type=variation&per_page=${PER_PAGE}&include=${ids.slice(first, first + PER_PAGE)}`;
    for (const variation of (await askStore<StoreProduct[]>(context, "products", query, init)).answer)
      variations.set(variation.id, variation);
  }
  const product: Product = productOf(stored, path, variations);
  return { product, stored, variations };
}
