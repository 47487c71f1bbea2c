import { decodeHTML } from "entities";
import { ToolError } from "../../../core/errors.ts";
import { markPageStale } from "../../../dom/stale.ts";
import type { Cart } from "../../../text/shop/cart.ts";
import { type Charge, sumOf } from "../../../text/shop/charges.ts";
import type { Product } from "../../../text/shop/product.ts";
import { chooseVariant, refuseTooMany } from "../cart/choose.ts";
import { addedNote } from "../cart/compare.ts";
import { addQuestion, couponQuestion, emptyCart, lineOf, updateQuestion } from "../cart/wording.ts";
import type { ShopContext } from "../settings.ts";
import { amountOf, type Currency, choosableOf, type Prices } from "./api.ts";
import { askStore, storeProduct } from "./client.ts";

interface StoreCart {
  items: {
    key: string;
    id: number;
    name: string;
    quantity: number;
    quantity_limits?: { maximum: number };
    variation: { attribute: string; value: string }[];
    prices: Prices;
  }[];
  coupons?: { code: string }[];
  /** Each sum is without its tax. Delivery is null until the shop knows where to. */
  totals: Currency & { total_price: string } & Partial<
      Record<`total_${Sum}` | `total_${Sum}_tax` | "total_tax", string | null>
    >;
}

type Sum = "items" | "fees" | "discount" | "shipping";

/** The items' prices are as the shop shows them, with or without tax. The charges follow them. */
function chargesOf({ items, coupons = [], totals }: StoreCart): Charge[] | undefined {
  const shown = sumOf(items.map(({ prices, quantity }) => Number(prices.price) * quantity));
  const hasTax = shown - Number(totals.total_items) > Number(totals.total_items_tax) / 2;
  const sum = (name: Sum) =>
    amountOf(Number(totals[`total_${name}`] ?? 0) + Number((hasTax && totals[`total_${name}_tax`]) || 0), totals);
  const all: Charge[] = [
    { kind: "discount", label: coupons.map(({ code }) => code).join(", "), amount: -sum("discount") },
    { kind: "delivery", label: "Delivery", amount: sum("shipping") },
    { kind: "other", label: "Fees", amount: sum("fees") },
    { kind: "tax", label: "Tax", amount: hasTax ? 0 : amountOf(totals.total_tax ?? 0, totals) },
  ];
  const charges = all.filter(({ amount }) => amount);
  return charges.length > 0 ? charges : undefined;
}

const cartOf = ({ items, coupons, totals }: StoreCart): Cart => ({
  lines: items.map(({ key, name, quantity, variation, prices }) => ({
    id: key,
    title: decodeHTML(name),
    options:
      variation.length > 0
        ? Object.fromEntries(variation.map(({ attribute, value }) => [decodeHTML(attribute), decodeHTML(value)]))
        : undefined,
    quantity,
    total: amountOf(Number(prices.price) * quantity, prices),
  })),
  charges: chargesOf({ items, coupons, totals }),
  total: amountOf(totals.total_price, totals),
  currency: totals.currency_code,
});

const fetchCart = (context: ShopContext) => askStore<StoreCart>(context, "cart");

export const storeCart = async (context: ShopContext): Promise<Cart> => cartOf((await fetchCart(context)).answer);

/** WooCommerce's own scripts draw the cart anew on these events: jQuery's in classic themes, the DOM's in blocks. */
function redrawCart(): void {
  markPageStale();
  const jQuery: ((element: Element) => { trigger(event: string): void }) | undefined = Reflect.get(window, "jQuery");
  jQuery?.(document.body).trigger("wc_fragment_refresh");
  if (document.querySelector(".woocommerce-cart-form")) jQuery?.(document.body).trigger("wc_update_cart");
  document.body.dispatchEvent(new CustomEvent("wc-blocks_added_to_cart", { bubbles: true, detail: {} }));
}

async function change(context: ShopContext, read: Headers, route: string, body: object): Promise<Cart> {
  const headers = { "content-type": "application/json", nonce: read.get("nonce") ?? "" };
  const { answer } = await askStore<StoreCart>(context, `cart/${route}`, "", {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  redrawCart();
  return cartOf(answer);
}

export async function addToStoreCart(
  known: Product,
  url: URL,
  given: Record<string, string>,
  quantity: number,
  context: ShopContext,
) {
  const [{ product, stored, variations }, { answer: cart, headers }] = await Promise.all([
    storeProduct(context, known.apiId ?? 0, known.path),
    fetchCart(context),
  ]);
  if (/^(grouped|external)$/.test(stored.type) || (!stored.is_purchasable && stored.is_in_stock))
    throw new ToolError("not_allowed", "This product cannot be added by itself. Open its page for the visitor.");
  const { options, variant, pricing } = chooseVariant(product, url, given, true);
  const bought = variations.get(Number(variant?.id.split("#").at(-1))) ?? stored;
  const held = cart.items.filter(({ id }) => id === bought.id).reduce((sum, item) => sum + item.quantity, 0);
  refuseTooMany(quantity, bought.add_to_cart?.maximum, held);
  await context.confirm(addQuestion(product.title, options, quantity, pricing));
  const variation = choosableOf(stored).map(({ name, taxonomy, terms }) => ({
    attribute: taxonomy ?? name,
    value: terms.find((term) => decodeHTML(term.name) === options[decodeHTML(name)])?.slug,
  }));
  const after = await change(context, headers, "add-item", { id: bought.id, quantity, variation });
  return { ...after, note: addedNote(cartOf(cart), after, { options, quantity, pricing }) };
}

export async function updateStoreCart(key: string, quantity: number, context: ShopContext): Promise<Cart> {
  const { answer, headers } = await fetchCart(context);
  const cart = cartOf(answer);
  const line = lineOf(cart, key);
  if (line.quantity === quantity) return cart;
  refuseTooMany(quantity, answer.items.find((item) => item.key === key)?.quantity_limits?.maximum);
  await context.confirm(updateQuestion(line, quantity, cart.currency));
  return quantity > 0
    ? change(context, headers, "update-item", { key, quantity })
    : change(context, headers, "remove-item", { key });
}

export async function applyStoreCoupon(code: string, context: ShopContext): Promise<Cart> {
  const { answer, headers } = await fetchCart(context);
  if (answer.items.length === 0) throw emptyCart();
  await context.confirm(couponQuestion(code));
  return change(context, headers, "apply-coupon", { code });
}
