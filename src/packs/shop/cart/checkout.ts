import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait } from "../../../dom/actions/reaction.ts";
import { attributeOf } from "../../../dom/forms/elements.ts";
import { labelOfControl } from "../../../dom/tree/names.ts";
import type { ShopContext } from "../settings.ts";
import { cartAddress, isOnCartPage, open, openFirst, refuseForbidden, servedCart, shownCart } from "./pages.ts";
import { refusal } from "./refusal.ts";
import { emptyCart } from "./wording.ts";

const HANDED_OVER = "The checkout is opening. The visitor places the order.";

/** A plain link needs no prompt. */
function linkedCheckout(href: string | undefined, context: ShopContext): URL | undefined {
  const url = href && !href.startsWith("#") ? URL.parse(href, cartAddress(context)) : null;
  return url?.origin === location.origin && !context.access.mayWrite(url) ? url : undefined;
}

export async function proceedToCheckout(context: ShopContext) {
  const served = linkedCheckout((await servedCart(context))?.checkoutHref, context);
  if (served) return open(served, HANDED_OVER, context);
  if (!isOnCartPage(context)) return openFirst(cartAddress(context), "proceed_to_checkout", context);
  const { lines, checkout } = await shownCart();
  if (lines.length === 0) throw emptyCart();
  if (!checkout)
    throw new ToolError(
      "unavailable",
      "The cart's page is open, and shows no way to a checkout. Leave it to the visitor.",
    );
  const linked = linkedCheckout(attributeOf(checkout, "href"), context);
  if (linked) return open(linked, HANDED_OVER, context);

  refuseForbidden(checkout, context);
  const [from, title] = [location.href, labelOfControl(checkout)];
  const isCurrent = () => checkout.isConnected && labelOfControl(checkout) === title;
  await context.confirm({ kind: "press", title, place: pointTo(checkout), isCurrent });
  const reaction = await pressAndWait(checkout, context);
  if (reaction.leavesFor) return { status: "loading", url: reaction.leavesFor, note: HANDED_OVER };
  if (location.href === from) throw refusal(reaction);
  return { status: "opened", url: location.href, note: "The visitor places the order." };
}
