// Enters a discount code in the cart's own field for it.
import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait, reactionTo } from "../../../dom/actions/reaction.ts";
import { isDrawn } from "../../../dom/forms/visibility.ts";
import { unasked } from "../../../dom/gate/gate.ts";
import type { Cart } from "../../../text/shop/cart.ts";
import { findCoupon } from "../../../text/shop/coupon.ts";
import type { ShopContext } from "../settings.ts";
import { setField } from "./fields.ts";
import {
  afterWrite,
  cartAddress,
  changedCart,
  isOnCartPage,
  liveView,
  openFirst,
  refuseForbidden,
  servedCart,
  shownCart,
} from "./pages.ts";
import { refusal } from "./refusal.ts";
import { sendableForm, sendForm } from "./send.ts";
import { couponQuestion, emptyCart } from "./wording.ts";

const differsFrom = (before: Cart) => (after: Cart) =>
  JSON.stringify([before.total, before.charges]) !== JSON.stringify([after.total, after.charges]);

async function enterOnOpenPage(code: string, context: ShopContext) {
  const before = await shownCart();
  if (before.lines.length === 0) throw emptyCart();
  const { field: hidden, opener } = findCoupon(liveView());
  if (opener && !(hidden && isDrawn(hidden))) {
    refuseForbidden(opener, context);
    await pressAndWait(opener, context, unasked(context.access, { confirm: context.confirm }));
  }
  const { field, button } = findCoupon(liveView());
  if (!field || !button)
    throw new ToolError("unavailable", "The cart's page has no field for a code. The checkout may have one.");
  refuseForbidden(button, context);
  await context.confirm({ ...couponQuestion(code), place: pointTo(field), isCurrent: () => field.isConnected });
  await reactionTo(() => setField(field, code), field, context);
  const reaction = await pressAndWait(findCoupon(liveView()).button ?? button, context);
  if (reaction.leavesFor) return afterWrite(reaction.leavesFor, context);
  const after = (await changedCart(context, differsFrom(before), reaction)) ?? (await shownCart());
  if (!differsFrom(before)(after)) throw refusal(reaction);
  return after;
}

export async function applyCoupon(code: string, context: ShopContext) {
  if (isOnCartPage(context)) return enterOnOpenPage(code, context);
  const before = await servedCart(context);
  const { field, button } = before?.lines.length ? findCoupon(before.view) : {};
  const form = before && sendableForm(before.view, button, context);
  if (!before || !field || !form?.controls.includes(field))
    return openFirst(cartAddress(context), "update_cart", context);
  await context.confirm(couponQuestion(code));
  return (await sendForm(form, new Map([[field, code]]), differsFrom(before), context)).cart;
}
