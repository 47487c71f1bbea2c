// Changes a line with the controls of the cart's page.
import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait, type Reaction, reactionTo } from "../../../dom/actions/reaction.ts";
import { type Cart, readCart } from "../../../text/shop/cart.ts";
import type { ShopContext } from "../settings.ts";
import { refuseTooMany } from "./choose.ts";
import { quantityIn } from "./compare.ts";
import { limitOf, setField } from "./fields.ts";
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
import { lineOf, updateQuestion } from "./wording.ts";

/** Each press of + or − is a request of its own. */
const MAX_STEPS = 20;

const stale = () => new ToolError("stale", "The cart has changed, so nothing was sent. Call {tool:get_cart}.");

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
async function type(id: string, field: Element, quantity: number, context: ShopContext): Promise<Reaction> {
  const reaction = await reactionTo(() => setField(field, `${quantity}`), field, context);
  if (reaction.leavesFor || reaction.hasWritten || reaction.isStillWriting) return reaction;
  const update = readCart(liveView())?.controls.get(id)?.update;
  return update ? pressAndWait(update, context) : reaction;
}

function withOutcome(after: Cart, id: string, quantity: number, messages: string[]) {
  const now = quantityIn(after, id);
  return now === quantity
    ? after
    : { ...after, note: `The shop set ${now}, not ${quantity}. ${messages.join(" ")}`.trim() };
}

/** From any page, where the cart's form needs no script. Undefined otherwise, and nothing has been sent then. */
async function updateByForm(id: string, quantity: number, context: ShopContext) {
  const cart = await servedCart(context);
  if (!cart?.lines.length) return undefined;
  const line = lineOf(cart, id);
  if (line.quantity === quantity) return cart;
  const { field, remove, update } = cart.controls.get(id) ?? {};
  const removal = quantity === 0 ? sendableForm(cart.view, remove, context) : undefined;
  const form = removal ?? sendableForm(cart.view, update, context);
  const takesIt = field && form?.controls.includes(field) && quantity >= Number(field.attribs.min ?? 0);
  if (!form || !(removal || takesIt)) return undefined;
  refuseTooMany(quantity, Number(field?.attribs.max) || undefined);
  await context.confirm(updateQuestion(line, quantity, cart.currency));
  // The form holds every line, so it would undo a change that was made while the prompt was open.
  if (JSON.stringify((await servedCart(context))?.lines) !== JSON.stringify(cart.lines)) throw stale();
  const values = new Map(field && !removal ? [[field, `${quantity}`]] : []);
  const sent = await sendForm(form, values, (after) => quantityIn(after, id) !== line.quantity, context);
  return withOutcome(sent.cart, id, quantity, sent.messages);
}

export async function updateOnPage(id: string, quantity: number, context: ShopContext) {
  if (!isOnCartPage(context))
    return (await updateByForm(id, quantity, context)) ?? openFirst(cartAddress(context), "update_cart", context);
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
  if (!isCurrent()) throw stale();
  const reaction = await (control === field
    ? type(id, field, quantity, context)
    : control === remove
      ? pressAndWait(remove, context)
      : step(id, quantity, control, context));
  if (reaction.leavesFor) return afterWrite(reaction.leavesFor, context);
  const after =
    (await changedCart(context, (now) => quantityIn(now, id) === quantity, reaction)) ?? (await shownCart());
  if (quantityIn(after, id) === line.quantity) throw refusal(reaction);
  return withOutcome(after, id, quantity, reaction.messages);
}
