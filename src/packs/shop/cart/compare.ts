// The cart after a change, beside what the visitor allowed.
import { fold } from "../../../core/phrases.ts";
import type { Cart } from "../../../text/shop/cart.ts";
import { isSameSum, sumOf } from "../../../text/shop/charges.ts";
import { mayBeSameCurrency, rounded } from "../../../text/shop/money.ts";
import type { Pricing } from "../../../text/shop/product.ts";
import type { Options } from "./choose.ts";

export interface Allowed {
  options: Options;
  quantity: number;
  pricing: Pricing;
}

const countOf = ({ lines }: Cart) => sumOf(lines.map(({ quantity }) => quantity));
export const hasOtherCount = (before: Cart, after: Cart): boolean => countOf(before) !== countOf(after);

export const quantityIn = (cart: Cart | undefined, id: string): number =>
  cart?.lines.find((line) => line.id === id)?.quantity ?? 0;

/** Undefined where the cart has gained just what the prompt showed. */
export function addedNote(
  before: Cart | undefined,
  after: Cart,
  { options, quantity, pricing }: Allowed,
  messages: string[] = [],
) {
  // With no cart to compare with, only one that holds just this can tell.
  if (!before && countOf(after) !== quantity) return undefined;
  const added = countOf(after) - (before ? countOf(before) : 0);
  if (added !== quantity) return `The shop added ${added}, not ${quantity}. ${messages.join(" ")}`.trim();
  const line = after.lines.find(({ id, quantity: now }) => now > quantityIn(before, id));
  const other = Object.entries(line?.options ?? {}).find(([name, held]) =>
    Object.entries(options).some(
      ([asked, label]) => fold(asked) === fold(name) && !`${fold(label)} `.startsWith(`${fold(held)} `),
    ),
  );
  if (other) return `The cart has ${other.join(" ")}, which is not what the prompt showed. Tell the visitor.`;
  const { price, currency, priceIsFrom } = pricing;
  if (line?.total === undefined || price === undefined) return undefined;
  const each = rounded(line.total / line.quantity);
  const isAsShown =
    mayBeSameCurrency(currency, after.currency) && (isSameSum(each, price) || (priceIsFrom && each > price));
  const said = (amount: number, code = "") => `${amount} ${code}`.trim();
  return isAsShown
    ? undefined
    : `The cart has it at ${said(each, after.currency)} each, and the prompt showed ${said(price, currency)}. Tell the visitor.`;
}
