// Sets the open page's options and quantity. Behind the gate, since the visitor has not been asked yet.
import { ToolError } from "../../../core/errors.ts";
import { fold } from "../../../core/phrases.ts";
import { reactionTo } from "../../../dom/actions/reaction.ts";
import { isTag } from "../../../dom/forms/elements.ts";
import { readLiveForm } from "../../../dom/forms/read.ts";
import { asText, isEmpty, type LiveField, pageLabels, parseValue, shownValue } from "../../../dom/forms/values.ts";
import { unasked } from "../../../dom/gate/gate.ts";
import { press } from "../../../dom/press.ts";
import { writeIn } from "../../../dom/steps/fill.ts";
import { Stop } from "../../../dom/steps/step.ts";
import { until } from "../../../dom/until.ts";
import { isRespelling } from "../../../text/forms/respelling.ts";
import { choicesOf, chosenIn } from "../../../text/shop/buy-box.ts";
import { amongInputs, holderOf } from "../../../text/shop/inputs.ts";
import { isOff } from "../../../text/shop/view.ts";
import type { ShopContext } from "../settings.ts";
import { type LiveBox, liveBox } from "./box.ts";
import { type Options, type Order, refuseOff, refuseTooMany, refuseUnchosen, soldOut, sortOptions } from "./choose.ts";
import { limitOf, setField } from "./fields.ts";
import { DRAW_WAIT_MS, refuseForbidden } from "./pages.ts";

const inputsOf = ({ view, box, groups }: LiveBox) =>
  amongInputs(view, box, groups, readLiveForm(holderOf(view, box)).fields);

/** All that the box would send now, with what the page or the visitor put there. */
export function heldIn(box: LiveBox): Options {
  const filled = inputsOf(box).flatMap((field) =>
    isEmpty(shownValue(field)) ? [] : [[field.label, asText(shownValue(field))]],
  );
  return { ...chosenIn(box.groups), ...Object.fromEntries(filled) };
}

/** False if the page tried to load another. */
async function setUnasked(act: () => unknown, control: Element, context: ShopContext): Promise<boolean> {
  const deed = unasked(context.access, { confirm: context.confirm });
  await reactionTo(act, control, context, deed);
  return !deed.hasTriedLeaving;
}

async function chooseOptions(wanted: Options, look: () => LiveBox, context: ShopContext): Promise<void> {
  // An earlier choice may have taken the wanted one out of another menu.
  const { groups } = look();
  if (groups.some(({ name, choices }) => name in wanted && !choices.some(({ label }) => label === wanted[name]))) {
    const menus = groups.flatMap(
      ({ name, select }) => (name in wanted && select?.querySelector('[value=""]') && select) || [],
    );
    for (const menu of menus) await setUnasked(() => setField(menu, ""), menu, context);
  }
  for (const [name, label] of Object.entries(wanted)) {
    const group = look().groups.find((candidate) => candidate.name === name);
    if (group?.choices.some((choice) => choice.label === label && choice.isChosen)) continue;
    const { element } = refuseOff(name, label, group);
    const pick = () =>
      group?.select && isTag(element, "option") ? setField(group.select, element.value) : press(element);
    if (!(await setUnasked(pick, element, context)))
      throw new ToolError(
        "invalid_input",
        `${name} ${label} has a page of its own. Find its id with {tool:search_catalog}.`,
      );
  }
}

async function fillInput(field: LiveField, given: string, context: ShopContext): Promise<void> {
  const refused = (why: string) => new ToolError("invalid_input", `${field.label}: ${why} Nothing was added.`);
  const parsed = parseValue(field, given);
  if ("problem" in parsed) throw refused(parsed.problem);
  const { value } = parsed;
  await setUnasked(() => writeIn(field, value), field.control, context).catch((error) => {
    throw error instanceof Stop ? refused(error.message) : error;
  });
  const [wanted, held] = [asText(pageLabels(field, value)), asText(shownValue(field))];
  if (!field.widget && fold(held) !== fold(wanted) && !isRespelling(wanted, held))
    throw refused(`The page holds "${held}".`);
}

async function setQuantity(field: Element, quantity: number, { view }: LiveBox, context: ShopContext): Promise<void> {
  if (Number(view.value(field)) !== quantity) await setUnasked(() => setField(field, `${quantity}`), field, context);
  const taken = Number(view.value(field));
  if (taken !== quantity)
    throw new ToolError("too_few", `The page takes ${taken}, not ${quantity}. Nothing was added.`);
}

/** Returns the options for the prompt. What cannot be set is refused, never left out. */
export async function prepare(order: Order, context: ShopContext): Promise<Options> {
  const { product, quantity } = order;
  await until(() => !!liveBox(product, context)?.box.button, product.inStock === false ? 0 : DRAW_WAIT_MS);
  const first = liveBox(product, context);
  if (!first?.box.button) {
    if (first?.inStock === false) throw soldOut(product.variants);
    throw new ToolError("unavailable", "No button on this page adds it to a cart. Try {tool:list_page_actions}.");
  }
  const look = () => liveBox(product, context) ?? first;
  refuseForbidden(first.box.button, context);
  const rows: Record<string, string[]> = first.rows.length > 0 ? { Variant: first.rows.map(({ name }) => name) } : {};
  const choices = { ...choicesOf(first.groups), ...(first.groups.length > 0 && product.options), ...rows };
  const { wanted, texts, implied } = sortOptions(
    order,
    choices,
    inputsOf(first).map(({ label }) => label),
  );
  const { Variant: _, ...besideRow } = wanted;
  await chooseOptions(rows.Variant ? besideRow : wanted, look, context);
  for (const [label, text] of Object.entries(texts)) {
    const field = inputsOf(look()).find((input) => input.label === label);
    if (!field) throw new ToolError("invalid_input", `${label} does not go with the other options. Nothing was added.`);
    await fillInput(field, text, context);
  }

  const now = look();
  const options = { ...implied, ...wanted, ...heldIn(now) };
  refuseUnchosen(options, { ...choicesOf(now.groups), ...rows }, inputsOf(now));
  const missed = Object.keys(wanted).find((name) => options[name] !== wanted[name]);
  if (missed || !now.box.button || now.inStock === false || (isOff(now.view, now.box.button) && !rows.Variant))
    throw soldOut(product.variants);
  const field =
    now.rows.find(({ name }) => name === wanted.Variant)?.field ?? now.quantityField ?? hiddenQuantity(now.box.button);
  refuseTooMany(quantity, now.left ?? limitOf(field));
  if (!field && quantity > 1)
    throw new ToolError("invalid_input", "This page adds one at a time. Add one, then call {tool:update_cart}.");
  for (const row of now.rows) if (row.field !== field) await setQuantity(row.field, 0, now, context);
  if (field && !field.matches("[type=hidden]")) await setQuantity(field, quantity, now, context);
  return options;
}

/** Many forms send a quantity that they offer no field for. */
export const hiddenQuantity = (button: Element): HTMLInputElement | undefined =>
  button.closest("form")?.querySelector<HTMLInputElement>("input[type=hidden]:is([name=quantity i],[name=qty i])") ??
  undefined;
