// Sends a form of a page that is not open, as a browser without scripts would. The visitor stays where they are.
import { selectAll } from "css-select";
import type { AnyNode, Element as Parsed } from "domhandler";
import { ToolError } from "../../../core/errors.ts";
import { shorten } from "../../../core/shorten.ts";
import { asOwn } from "../../../dom/gate/cause.ts";
import { parseAnswer } from "../../../dom/look/stranger.ts";
import { markPageStale } from "../../../dom/stale.ts";
import { showPageIsStale } from "../../../dom/stale-notice.ts";
import type { Cart } from "../../../text/shop/cart.ts";
import { type PlainForm, plainFormOf } from "../../../text/shop/plain-form.ts";
import { parsedView, type ShopView, shownText } from "../../../text/shop/view.ts";
import type { ShopContext } from "../settings.ts";
import { cartAddress, currentCart, isAt } from "./pages.ts";
import { refusal } from "./refusal.ts";

const MESSAGE = "[role=alert],.alert,.notice,.message,.error,.errorlist,[class*=-error],[class*=-message]";
const MAX_MESSAGE_CHARS = 300;
const MAX_MESSAGES = 3;
/** Set once a form has done nothing and said nothing: it needs the page's scripts. */
const SCRIPTED_KEY = "toolfront:cart-scripted";

/** The owner's word on single forms and controls can only be judged on an open page. */
export function sendableForm(view: ShopView<Parsed>, button: Parsed | undefined, { settings, access }: ShopContext) {
  const hasRules = settings.list ?? settings.hiddenForms ?? settings.hiddenTools;
  if (hasRules || sessionStorage.getItem(SCRIPTED_KEY) || document.characterSet !== "UTF-8") return undefined;
  const form = plainFormOf(view, button);
  return form && !access.isExcluded(form.action) ? form : undefined;
}

async function messagesIn(response: Response): Promise<string[]> {
  const view = parsedView(await parseAnswer(response), new URL(response.url));
  const parts = selectAll<AnyNode, Parsed>(MESSAGE, view.top).filter((part) => !view.isHidden(part));
  // A short answer is all message.
  const texts = (parts.length > 0 ? parts : [view.top]).map((part) => shownText(view, part, MAX_MESSAGE_CHARS));
  const told = texts.filter((text) => /\p{L}/u.test(text) && (parts.length > 0 || text.length <= MAX_MESSAGE_CHARS));
  return [...new Set(told)].slice(0, MAX_MESSAGES).map((text) => shorten(text.replace(/^× /, ""), MAX_MESSAGE_CHARS));
}

/** Returns the cart once `hasChanged` holds of it, and the shop's words. Throws the shop's refusal otherwise. */
export async function sendForm(
  form: PlainForm,
  values: Map<Parsed, string>,
  hasChanged: (cart: Cart) => boolean,
  context: ShopContext,
) {
  const body = form.isMultipart ? new FormData() : new URLSearchParams();
  for (const [name, value] of form.entries(values)) body.append(name, value);
  const init: RequestInit = {
    method: "POST",
    body,
    mode: "same-origin",
    referrer: form.page.href,
    referrerPolicy: "same-origin",
  };
  const response = await asOwn(() =>
    fetch(form.action, { ...init, headers: { accept: "text/html" }, signal: context.signal }),
  ).catch(() => undefined);
  const messages = response ? await messagesIn(response) : [];
  markPageStale();
  const cart = await currentCart(context).catch(() => undefined);
  if (cart && hasChanged(cart)) {
    if (isAt(cartAddress(context))) showPageIsStale();
    return { cart, messages };
  }
  const failure = response?.ok ? undefined : (response?.status ?? 0);
  if (messages.length === 0 || failure === 400 || failure === 415) sessionStorage.setItem(SCRIPTED_KEY, "1");
  if (cart || failure !== undefined) throw refusal({ messages, failure, isStillWriting: false });
  const said = messages.length > 0 ? ` It says: ${messages.join(" ")}` : "";
  throw new ToolError(
    "unconfirmed",
    `It was sent, but the cart's page does not show it.${said} Call {tool:get_cart} before you try again.`,
  );
}
