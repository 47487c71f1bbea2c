// Adds to the cart as a visitor does: on the product's page, with its own controls.
import { ToolError } from "../../../core/errors.ts";
import { pointTo } from "../../../dom/actions/point.ts";
import { pressAndWait, reactionTo } from "../../../dom/actions/reaction.ts";
import { isTag } from "../../../dom/forms/elements.ts";
import { unasked } from "../../../dom/gate/gate.ts";
import { press } from "../../../dom/press.ts";
import { until } from "../../../dom/until.ts";
import {
  findBuyBox,
  isQuantityField,
  type OptionChoice,
  type OptionGroup,
  optionsIn,
  stockIn,
} from "../../../text/shop/buy-box.ts";
import type { Cart } from "../../../text/shop/cart.ts";
import type { Pricing, Product } from "../../../text/shop/product.ts";
import { shownPriceIn } from "../../../text/shop/read-product.ts";
import { isOff, shownText } from "../../../text/shop/view.ts";
import type { ShopContext } from "../settings.ts";
import { chooseVariant, type Options, refuseTooMany, refuseUnchosen, soldOut, spelt } from "./choose.ts";
import { limitOf, setField } from "./fields.ts";
import {
  afterWrite,
  changedCart,
  currentCart,
  DRAW_WAIT_MS,
  isAt,
  liveView,
  nameOf,
  openFirst,
  refuseForbidden,
} from "./pages.ts";
import { refusal } from "./refusal.ts";
import { addQuestion } from "./wording.ts";

/** The open page's box, as it is now. */
function look({ title }: Product, { settings: { selectors = {} } }: ShopContext) {
  const view = liveView();
  const named = [...document.querySelectorAll("h2,h3")].filter((heading) => shownText(view, heading) === title);
  const titles = [...document.querySelectorAll(selectors.title ?? "h1"), ...named];
  const box = findBuyBox(
    view,
    titles,
    (selectors.addToCart && document.querySelector(selectors.addToCart)) || undefined,
  );
  if (!box) return undefined;
  const groups = optionsIn(view, box);
  return {
    title: shownText(view, box.title),
    button: box.button,
    groups,
    field: box.parts.find((part) => isQuantityField(view, part)),
    shown: shownPriceIn(view, box),
    ...stockIn(view, box),
  };
}

const choicesOf = (groups: OptionGroup<Element>[]) =>
  Object.fromEntries(groups.map(({ name, choices }) => [name, choices.map(({ label }) => label)]));

const chosenIn = (groups: OptionGroup<Element>[]): Options =>
  Object.fromEntries(
    groups.flatMap(({ name, choices }) => choices.filter(({ isChosen }) => isChosen).map(({ label }) => [name, label])),
  );

function pick({ select }: OptionGroup<Element>, { element }: OptionChoice<Element>): void {
  if (select && isTag(element, "option")) setField(select, element.value);
  else press(element);
}

/** Behind the gate, since the visitor has not been asked yet. False if the page tried to load another. */
async function setUnasked(act: () => void, control: Element, context: ShopContext): Promise<boolean> {
  const deed = unasked(context.access, { confirm: context.confirm });
  await reactionTo(act, control, context, deed);
  return !deed.hasTriedLeaving;
}

async function chooseOptions(wanted: Options, product: Product, context: ShopContext): Promise<void> {
  // An earlier choice may have taken the wanted one out of another menu.
  const groups = look(product, context)?.groups ?? [];
  if (groups.some(({ name, choices }) => name in wanted && !choices.some(({ label }) => label === wanted[name]))) {
    const menus = groups.flatMap(
      ({ name, select }) => (name in wanted && select?.querySelector('[value=""]') && select) || [],
    );
    for (const menu of menus) await setUnasked(() => setField(menu, ""), menu, context);
  }
  for (const [name, label] of Object.entries(wanted)) {
    const group = look(product, context)?.groups.find((candidate) => candidate.name === name);
    const choice = group?.choices.find((candidate) => candidate.label === label);
    if (choice?.isChosen) continue;
    if (!group || !choice || choice.isOff) {
      const others = group?.choices.filter(({ isOff }) => !isOff).map((other) => other.label) ?? [];
      throw new ToolError(
        "sold_out",
        `${name} ${label} cannot be had, so nothing was added. There is: ${others.join(", ") || "no other"}.`,
      );
    }
    if (!(await setUnasked(() => pick(group, choice), choice.element, context)))
      throw new ToolError(
        "invalid_input",
        `${name} ${label} has a page of its own. Find its id with {tool:search_catalog}.`,
      );
  }
}

async function prepare(product: Product, given: Options, quantity: number, context: ShopContext) {
  await until(() => !!look(product, context)?.button, product.inStock === false ? 0 : DRAW_WAIT_MS);
  const first = look(product, context);
  if (!first?.button) {
    if (first?.inStock === false) throw soldOut(product.variants);
    throw new ToolError("unavailable", "No button on this page adds it to a cart. Try {tool:list_page_actions}.");
  }
  refuseForbidden(first.button, context);
  const wanted = first.groups.length > 0 ? spelt(given, { ...choicesOf(first.groups), ...product.options }) : {};
  await chooseOptions(wanted, product, context);

  const now = look(product, context) ?? first;
  const options = { ...wanted, ...chosenIn(now.groups) };
  refuseUnchosen(options, choicesOf(now.groups));
  const missed = Object.keys(wanted).find((name) => options[name] !== wanted[name]);
  if (missed || !now.button || now.inStock === false || isOff(liveView(), now.button)) throw soldOut(product.variants);
  refuseTooMany(quantity, now.left ?? limitOf(now.field));
  const { field } = now;
  if (!field && quantity > 1)
    throw new ToolError("invalid_input", "This page adds one at a time. Add one, then call {tool:update_cart}.");
  if (field && Number(liveView().value(field)) !== quantity) {
    await setUnasked(() => setField(field, `${quantity}`), field, context);
    const taken = Number(liveView().value(look(product, context)?.field ?? field));
    if (taken !== quantity)
      throw new ToolError("too_few", `The page takes ${taken}, not ${quantity}. Nothing was added.`);
  }
  return options;
}

const countOf = ({ lines }: Cart) => lines.reduce((sum, { quantity }) => sum + quantity, 0);

async function askAndPress(product: Product, options: Options, quantity: number, known: Pricing, context: ShopContext) {
  const stateOf = (box = look(product, context)) =>
    box && JSON.stringify([box.title, box.shown, chosenIn(box.groups), box.field && liveView().value(box.field)]);
  const box = look(product, context);
  const [asked, button] = [stateOf(box), box?.button];
  const isCurrent = () => !!button?.isConnected && stateOf() === asked;
  const stale = new ToolError("stale", "The page has changed, so nothing was added. Call again.");
  if (!box || !button) throw stale;
  const { shown } = box;
  const pricing = shown && !shown.isFrom ? { price: shown.price, currency: known.currency ?? shown.currency } : known;
  await context.confirm({ ...addQuestion(box.title, options, quantity, pricing), place: pointTo(button), isCurrent });
  if (!isCurrent()) throw stale;
  return pressAndWait(button, context);
}

export async function addOnPage(product: Product, url: URL, given: Options, quantity: number, context: ShopContext) {
  const { options, variant, pricing } = chooseVariant(product, url, given);
  const page = new URL(variant?.id ?? product.path, url);
  if (!isAt(page)) return openFirst(page, "add_to_cart", context);
  const isOwnAddress = !!variant && !page.hash;
  const chosen = await prepare(product, isOwnAddress && "Variant" in options ? {} : options, quantity, context);
  const before = await currentCart(context).catch(() => undefined);
  const reaction = await askAndPress(product, chosen, quantity, pricing, context);
  if (reaction.leavesFor) return afterWrite(reaction.leavesFor, context);
  const held = before ? countOf(before) : 0;
  const after = await changedCart(context, (cart) => countOf(cart) !== held, reaction);
  const added = after && countOf(after) - held;
  if (reaction.failure !== undefined || (before && added === 0)) throw refusal(reaction);
  if (after && before && added !== quantity)
    return { ...after, note: `The shop added ${added}, not ${quantity}. ${reaction.messages.join(" ")}` };
  return (
    after ?? {
      status: "done",
      messages: reaction.messages,
      note: `It was pressed. Call ${nameOf("get_cart", context)} to see the cart.`,
    }
  );
}
