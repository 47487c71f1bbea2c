// Changes a line with the controls of the cart's page.
import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait, type Reaction, reactionTo } from "../../../dom/actions/reaction.ts";
import { isTag } from "../../../dom/forms/elements.ts";
import { type Cart, readCart } from "../../../text/shop/cart.ts";
import type { ShopContext } from "../settings.ts";
import { refuseTooMany } from "./choose.ts";
import { limitOf, setField } from "./fields.ts";
import {
  afterWrite,
  cartAddress,
  changedCart,
  isOnCartPage,
  liveView,
  openFirst,
  refuseForbidden,
  shownCart,
} from "./pages.ts";
import { refusal } from "./refusal.ts";
import { lineOf, updateQuestion } from "./wording.ts";

/** Each press of + or − is a request of its own. */
const MAX_STEPS = 20;

const quantityIn = (cart: Cart | undefined, id: string) => cart?.lines.find((line) => line.id === id)?.quantity ?? 0;

/** Stops at the first press that does not move the quantity. */
async function step(id: string, quantity: number, first: Element, context: ShopContext): Promise<Reaction> {
  for (let button = first; ; ) {
    const before = quantityIn(readCart(liveView()), id);
    const reaction = await pressAndWait(button, context);
    const cart = readCart(liveView());
    const now = quantityIn(cart, id);
    const next = cart?.controls.get(id)?.[now < quantity ? "more" : "fewer"];
    if (reaction.leavesFor || now === quantity || Math.abs(now - quantity) >= Math.abs(before - quantity) || !next)
      return reaction;
    button = next;
  }
}

/** Some carts send a quantity as it changes, and some with a button. */
async function type(field: Element, quantity: number, context: ShopContext): Promise<Reaction> {
  const reaction = await reactionTo(() => setField(field, `${quantity}`), field, context);
  if (reaction.leavesFor || reaction.hasWritten || reaction.isStillWriting) return reaction;
  const form = isTag(field, "input") || isTag(field, "select") ? field.form : null;
  const own = [...(form?.elements ?? [])].find(
    (part) => /update/i.test(part.outerHTML) && isTag(part, "button") && field.closest("tr,li")?.contains(part),
  );
  const update = own ?? readCart(liveView())?.update;
  return update ? pressAndWait(update, context) : reaction;
}

export async function updateOnPage(id: string, quantity: number, context: ShopContext) {
  if (!isOnCartPage(context)) return openFirst(cartAddress(context), "update_cart", context);
  const cart = await shownCart();
  const line = lineOf(cart, id);
  if (line.quantity === quantity) return cart;
  const { field, remove, more, fewer } = cart.controls.get(id) ?? {};
  const stepper =
    Math.abs(quantity - line.quantity) <= MAX_STEPS ? (quantity > line.quantity ? more : fewer) : undefined;
  const control = (quantity === 0 && remove) || (field?.matches(":not([readonly],:disabled)") && field) || stepper;
  if (!control)
    throw new ToolError(
      "unavailable",
      "This line has no control for that. Ask the visitor, or try {tool:list_page_actions}.",
    );
  refuseForbidden(control, context);
  refuseTooMany(quantity, limitOf(field));

  const isCurrent = () =>
    control.isConnected && JSON.stringify(readCart(liveView())?.lines) === JSON.stringify(cart.lines);
  await context.confirm({ ...updateQuestion(line, quantity, cart.currency), place: pointTo(control), isCurrent });
  if (!isCurrent()) throw new ToolError("stale", "The cart has changed, so nothing was sent. Call {tool:get_cart}.");
  const reaction = await (control === field
    ? type(field, quantity, context)
    : control === remove
      ? pressAndWait(remove, context)
      : step(id, quantity, control, context));
  if (reaction.leavesFor) return afterWrite(reaction.leavesFor, context);
  const after =
    (await changedCart(context, (now) => quantityIn(now, id) === quantity, reaction)) ?? (await shownCart());
  const now = quantityIn(after, id);
  if (now === line.quantity) throw refusal(reaction);
  return now === quantity
    ? after
    : { ...after, note: `The shop set ${now}, not ${quantity}. ${reaction.messages.join(" ")}` };
}
