import { ToolError } from "../../core/errors.ts";
import type { PageHandler } from "../../core/page-pack.ts";
import { shownMessages } from "../../dom/actions/messages.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import type { Cart } from "../../text/shop/cart.ts";
import { addOnPage } from "./cart/add.ts";
import { proceedToCheckout } from "./cart/checkout.ts";
import type { Options } from "./cart/choose.ts";
import { addedNote } from "./cart/compare.ts";
import { applyCoupon } from "./cart/coupon.ts";
import { cartAddress, currentCart, openFirst } from "./cart/pages.ts";
import { noteSent, type Sent, takeSent } from "./cart/sent.ts";
import { updateOnPage } from "./cart/update.ts";
import { cartResult } from "./cart/wording.ts";
import { addressOfProduct, describeProduct } from "./describe.ts";
import { freshProduct } from "./fresh-product.ts";
import type { ShopContext, ShopSettings } from "./settings.ts";
import { addToStoreCart, applyStoreCoupon, storeCart, updateStoreCart } from "./woocommerce/cart.ts";

const MAX_MESSAGES = 3;

async function getProduct(input: { id: string; cursor?: string }, context: ShopContext) {
  const url = addressOfProduct(input.id, context);
  const { product, isFresh } = await freshProduct(url, context);
  if (isFresh) return describeProduct(product, url, input.cursor, context);
  const note = "Its page could not be read now, so the price and stock are those of the last crawl.";
  return Object.assign({}, await context.callAnywhere(input), { note });
}

async function getCart({ cursor }: { cursor?: string }, context: ShopContext, known?: Sent) {
  const cart = await (context.settings.storeApi ? storeCart(context) : currentCart(context));
  if (!cart) return openFirst(cartAddress(context), "get_cart", context);
  // After a change that loaded a page, only that page tells why the shop refused it.
  const sent = known ?? takeSent();
  const messages = sent ? [...shownMessages().values()].slice(0, MAX_MESSAGES) : [];
  const note = sent?.allowed && addedNote(sent.before, cart, sent.allowed);
  return { ...cartResult({ ...cart, note }, context.maxChars, cursor), ...(messages.length > 0 && { messages }) };
}

/** One change at a time, and none twice because a page load came between a call and its repeat. */
function changeCart(
  call: string,
  context: ShopContext,
  change: (asking: ShopContext) => Promise<(Cart & { note?: string }) | { status: string }>,
) {
  return inTurn(async () => {
    const sent = takeSent();
    if (sent?.call === call) {
      const cart = await getCart({}, context, sent);
      return { ...cart, note: `This was sent before the page loaded, and was not repeated. ${cart.note ?? ""}`.trim() };
    }
    const done = new AbortController();
    const confirm: ShopContext["confirm"] = (question) =>
      context.confirm(question).then(() => noteSent(call, done.signal));
    let isLoading = false;
    try {
      const result = await change({ ...context, confirm });
      isLoading = "status" in result && result.status === "loading";
      return "lines" in result ? cartResult(result, context.maxChars) : result;
    } finally {
      if (!isLoading) done.abort();
    }
  });
}

function addToCart(
  { id, options = {}, quantity = 1 }: { id: string; options?: Options; quantity?: number },
  context: ShopContext,
) {
  const url = addressOfProduct(id, context);
  return changeCart(JSON.stringify([url, options, quantity]), context, async (asking) => {
    const { product } = await freshProduct(url, asking);
    // The API knows nothing of the fields that plugins add.
    const add = asking.settings.storeApi && product.apiId && !product.inputs ? addToStoreCart : addOnPage;
    return add(product, url, options, quantity, asking);
  });
}

function updateCart(
  { line, quantity, coupon }: { line?: string; quantity?: number; coupon?: string },
  context: ShopContext,
) {
  const { storeApi } = context.settings;
  const code = coupon?.trim();
  if (code && !line)
    return changeCart(JSON.stringify([code]), context, (asking) =>
      (storeApi ? applyStoreCoupon : applyCoupon)(code, asking),
    );
  if (code || !line || quantity === undefined)
    throw new ToolError("invalid_input", "Give a line and its quantity, or else a coupon.");
  const update = storeApi ? updateStoreCart : updateOnPage;
  return changeCart(JSON.stringify([line, quantity]), context, (asking) => update(line, quantity, asking));
}

export const handlers: Record<string, PageHandler<ShopSettings>> = {
  get_product: getProduct,
  get_cart: (input: { cursor?: string }, context) => getCart(input, context),
  add_to_cart: addToCart,
  update_cart: updateCart,
  proceed_to_checkout: (_, context) => inTurn(() => proceedToCheckout(context)),
};
