// The shop's pages: the open one, others as the site serves them, and the way from one to the next.

import { refuseAction, resolveOnSite } from "../../../core/access.ts";
import { ToolError } from "../../../core/errors.ts";
import { Limits } from "../../../dom/actions/limits.ts";
import type { Reaction } from "../../../dom/actions/reaction.ts";
import { requestPage } from "../../../dom/fetch-page.ts";
import { matches } from "../../../dom/forms/elements.ts";
import { liveMarkup } from "../../../dom/forms/read.ts";
import { sleep } from "../../../dom/forms/timing.ts";
import { isDrawn } from "../../../dom/forms/visibility.ts";
import { askBeforeLeaving, loadSoon } from "../../../dom/load.ts";
import { parseAnswer } from "../../../dom/look/stranger.ts";
import { isPageStale } from "../../../dom/stale.ts";
import { labelOfControl } from "../../../dom/tree/names.ts";
import { until } from "../../../dom/until.ts";
import { type Cart, type CartPage, readCart } from "../../../text/shop/cart.ts";
import { parsedView, type ShopView } from "../../../text/shop/view.ts";
import { CART_PATH } from "../../../text/shop/words.ts";
import { pathOf } from "../describe.ts";
import type { ShopContext } from "../settings.ts";

const LATE_WRITE_MS = 2400;
const LATE_LOOKS = 4;
/** For a page's scripts to draw it. */
export const DRAW_WAIT_MS = 4000;
/** Set once the served page has shown lines, after which its "empty" is believed. */
const SEEN_KEY = "toolfront:cart";

export const liveView = (): ShopView<Element> => ({
  ...liveMarkup,
  top: document.body,
  url: new URL(location.href),
  lang: document.documentElement.lang,
  isHidden: (element) =>
    !matches(element, "option,optgroup") && !isDrawn(element) && getComputedStyle(element).display !== "contents",
  isStruck: (element) => getComputedStyle(element).textDecorationLine.includes("line-through"),
  value: (element) => `${Reflect.get(element, "value") ?? ""}`,
  isChosen: (element) => matches(element, ":checked"),
});

const bare = (pathname: string) => pathname.replace(/\/$/, "");

/** The open page may have more parameters, such as a campaign's. */
export function isAt(url: URL): boolean {
  const here = new URL(location.href);
  return (
    bare(here.pathname) === bare(url.pathname) &&
    [...url.searchParams].every(([name, value]) => here.searchParams.get(name) === value)
  );
}

export const nameOf = (id: string, context: ShopContext): string => context.offered(id)?.name ?? id;

export async function open(url: URL, note: string, context: ShopContext) {
  await askBeforeLeaving(context);
  loadSoon(url);
  return { status: "loading", url: url.href, note };
}

export const openFirst = (url: URL, tool: string, context: ShopContext) =>
  open(
    new URL(pathOf(url), url),
    `Nothing has changed yet. Call ${nameOf(tool, context)} again once this page has loaded.`,
    context,
  );

export const afterWrite = (url: string, context: ShopContext) => ({
  status: "loading",
  url,
  note: `It was sent, and a page is loading. Do not repeat it. Call ${nameOf("get_cart", context)} for the outcome.`,
});

/** The owner's word on forms and controls holds for the cart too. */
export function refuseForbidden(control: Element, context: ShopContext): void {
  if (new Limits(context.settings, context.access).forbids(control, labelOfControl(control)))
    throw new ToolError("not_allowed", "This step is left to the visitor. Ask them to do it on the open page.");
}

export function cartAddress(context: ShopContext): URL {
  const linked = [...document.links].find(
    (link) => link.origin === location.origin && CART_PATH.test(link.pathname + link.search),
  );
  const url = resolveOnSite(context.settings.cartPath ?? linked?.href ?? `${context.base}cart`, context);
  refuseAction(url, context.access);
  return url;
}

/** The cart's page with the visitor's cookies. Undefined where scripts draw it, or it redirects. */
export async function servedCart(context: ShopContext) {
  const url = cartAddress(context);
  const ask = (at: URL) => requestPage(at, { redirect: "manual", signal: context.signal }).catch(() => undefined);
  const first = await ask(url);
  // A script cannot see where a redirect leads, and cookies follow none. Most only add a slash.
  const slashed = Object.assign(new URL(url), { pathname: `${bare(url.pathname)}/` });
  const response = first?.type === "opaqueredirect" && slashed.href !== url.href ? await ask(slashed) : first;
  if (first?.type === "opaqueredirect" && !response?.ok) return undefined;
  if (!response?.ok) {
    const problem = response ? `answers HTTP ${response.status}` : "did not load";
    throw new ToolError(
      "unavailable",
      `The cart's page, ${pathOf(url)}, ${problem}. Ask the visitor to open their cart.`,
    );
  }
  const view = parsedView(await parseAnswer(response), url);
  const cart = readCart(view);
  if (cart?.lines.length) sessionStorage.setItem(SEEN_KEY, "served");
  return cart && { ...cart, view, checkoutHref: cart.checkout && view.attribute(cart.checkout, "href") };
}

/** Whether the cart's page is open, perhaps at the end of a redirect. */
export function isOnCartPage(context: ShopContext): boolean {
  return !isPageStale() && (isAt(cartAddress(context)) || CART_PATH.test(location.pathname + location.search));
}

export async function shownCart(): Promise<CartPage<Element>> {
  await until(() => !!readCart(liveView())?.lines.length, readCart(liveView()) ? 0 : DRAW_WAIT_MS);
  const cart = readCart(liveView());
  if (!cart)
    throw new ToolError(
      "unavailable",
      "The cart's page could not be understood. Read it with {tool:read_markdown_page}.",
    );
  return cart;
}

/** Undefined where only the cart's own page can tell. A served page that says "empty" may be one that scripts fill. */
export async function currentCart(context: ShopContext): Promise<Cart | undefined> {
  const served = await servedCart(context);
  if (served && sessionStorage.getItem(SEEN_KEY)) return served;
  return isOnCartPage(context) ? shownCart() : undefined;
}

/** The cart after a change. Some pages show it at once and send it a moment later. */
export async function changedCart(
  context: ShopContext,
  hasChanged: (cart: Cart) => boolean,
  { hasWritten, failure }: Reaction,
): Promise<Cart | undefined> {
  const deadline = performance.now() + (hasWritten || failure !== undefined ? 0 : LATE_WRITE_MS);
  for (;;) {
    const cart = await currentCart(context).catch(() => undefined);
    if ((cart && hasChanged(cart)) || performance.now() > deadline) return cart;
    await sleep(LATE_WRITE_MS / LATE_LOOKS, context.signal);
  }
}
