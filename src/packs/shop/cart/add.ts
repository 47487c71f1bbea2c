// Adds to the cart as a visitor does, with the form or the controls of the product's page.
import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait } from "../../../dom/actions/reaction.ts";
import { chosenIn } from "../../../text/shop/buy-box.ts";
import { mayBeSameCurrency } from "../../../text/shop/money.ts";
import type { Pricing, Product } from "../../../text/shop/product.ts";
import type { ShopContext } from "../settings.ts";
import { addByForm } from "./add-by-form.ts";
import { type LiveBox, liveBox, type ServedBox, servedBox } from "./box.ts";
import { type Options, type Order, orderOf } from "./choose.ts";
import { type Allowed, addedNote, hasOtherCount } from "./compare.ts";
import { afterWrite, changedCart, currentCart, isAt, nameOf, openFirst } from "./pages.ts";
import { heldIn, hiddenQuantity, prepare } from "./prepare.ts";
import { refusal } from "./refusal.ts";
import { noteAllowed } from "./sent.ts";
import { addQuestion } from "./wording.ts";

/** The open page may be hours old, so the served one has the price, unless a choice on the open one has changed it. */
function pricingNow(live: LiveBox, served: ServedBox | undefined, options: Options, order: Order): Pricing {
  const row = live.rows.find(({ name }) => name === options.Variant);
  const shown = row ?? live.shown;
  const isAsServed = !row && served && JSON.stringify(heldIn(live)) === JSON.stringify(chosenIn(served.groups));
  const current = isAsServed ? served.pricing : undefined;
  if (current && !current.priceIsFrom && mayBeSameCurrency(current.currency, shown?.currency)) return current;
  if (!shown) return order.variant ?? served?.pricing ?? order.product;
  // The variant's price is a stranger's. It narrows a range only where the range is a stranger's too.
  if (shown.isFrom && order.variant && shown.price === order.product.price) return order.variant;
  return { price: shown.price, currency: shown.currency, ...(shown.isFrom && { priceIsFrom: true }) };
}

async function addOnOpenPage(order: Order, page: URL, context: ShopContext) {
  const { product, quantity } = order;
  const options = await prepare(order, context);
  const before = await currentCart(context).catch(() => undefined);
  const served = await servedBox(page, product, context);
  const stateOf = (now = liveBox(product, context)) =>
    now &&
    JSON.stringify([
      now.title,
      now.shown,
      heldIn(now),
      [now.quantityField, ...now.rows.map(({ field }) => field)].map((field) => field && now.view.value(field)),
    ]);
  const live = liveBox(product, context);
  const [asked, button] = [stateOf(live), live?.box.button];
  const isCurrent = () => !!button?.isConnected && stateOf() === asked;
  const stale = new ToolError("stale", "The page has changed, so nothing was added. Call again.");
  if (!live || !button) throw stale;
  const allowed: Allowed = { options, quantity, pricing: pricingNow(live, served, options, order) };
  await context.confirm({
    ...addQuestion(live.title, options, quantity, allowed.pricing),
    place: pointTo(button),
    isCurrent,
  });
  if (!isCurrent()) throw stale;

  noteAllowed(before, allowed);
  // The visitor cannot see this field, so it holds our number only for this press.
  const hidden = live.quantityField ? undefined : hiddenQuantity(button);
  const usual = hidden?.value ?? "";
  if (hidden) hidden.value = `${quantity}`;
  const reaction = await pressAndWait(button, context).finally(() => hidden && Object.assign(hidden, { value: usual }));
  if (reaction.leavesFor) return afterWrite(reaction.leavesFor, context);
  const hasChanged = (cart = before) => !!cart && hasOtherCount(before ?? { lines: [] }, cart);
  const after = await changedCart(context, hasChanged, reaction);
  if (reaction.failure !== undefined || (before && after && !hasChanged(after))) throw refusal(reaction);
  if (after) return { ...after, note: addedNote(before, after, allowed, reaction.messages) };
  return {
    status: "done",
    messages: reaction.messages,
    note: `It was pressed. Call ${nameOf("get_cart", context)} to see the cart.`,
  };
}

export async function addOnPage(product: Product, url: URL, given: Options, quantity: number, context: ShopContext) {
  const order = orderOf(product, url, given, quantity);
  const page = new URL(order.variant?.id ?? product.path, url);
  if (isAt(page)) return addOnOpenPage(order, page, context);
  const served = await servedBox(page, product, context);
  return (served && (await addByForm(order, served, context))) ?? openFirst(page, "add_to_cart", context);
}
