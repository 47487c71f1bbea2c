// Adds to the cart from any page, where the product's own page has a form that needs no script.
import type { Element as Parsed } from "domhandler";
import { ToolError } from "../../../core/errors.ts";
import { parseValue } from "../../../dom/forms/values.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { PER_COPY } from "../../../text/forms/form.ts";
import { wordsOf } from "../../../text/forms/markup.ts";
import { choicesOf, chosenIn, type OptionGroup } from "../../../text/shop/buy-box.ts";
import { inputsIn } from "../../../text/shop/inputs.ts";
import type { PlainForm } from "../../../text/shop/plain-form.ts";
import type { ShopView } from "../../../text/shop/view.ts";
import { QUANTITY } from "../../../text/shop/words.ts";
import type { ShopContext } from "../settings.ts";
import type { ServedBox } from "./box.ts";
import { type Options, type Order, refuseOff, refuseTooMany, refuseUnchosen, sortOptions } from "./choose.ts";
import { addedNote, hasOtherCount } from "./compare.ts";
import { servedCart } from "./pages.ts";
import { sendableForm, sendForm } from "./send.ts";
import { addQuestion } from "./wording.ts";

const isQuantity = ({ attribs }: Parsed) => QUANTITY.test(wordsOf(attribs.name ?? ""));

/** With a choice, scripts often put the variant's number in a hidden field. Without them it would be the default's. */
function isComplete({ controls }: PlainForm, groups: OptionGroup<Parsed>[], inputs: Field<Parsed>[]): boolean {
  const mayBeScripted = controls.some(
    (control) =>
      control.attribs.type === "hidden" && !PER_COPY.test(control.attribs.name ?? "") && !isQuantity(control),
  );
  return (
    groups.every(
      ({ select, choices }) => !mayBeScripted && choices.every(({ element }) => controls.includes(select ?? element)),
    ) &&
    inputs.every(
      ({ control, widget, choices, type }) => controls.includes(control) && !widget && !choices && type !== "checkbox",
    )
  );
}

function choiceValues(view: ShopView<Parsed>, groups: OptionGroup<Parsed>[], wanted: Options): [Parsed, string][] {
  return groups.flatMap((group) => {
    const label = wanted[group.name];
    if (label === undefined) return [];
    const { element } = refuseOff(group.name, label, group);
    if (group.select) return [[group.select, view.value(element)]];
    return group.choices.map((choice): [Parsed, string] => [choice.element, choice.element === element ? "on" : ""]);
  });
}

/** The browser judges the text, on a copy of its field. */
function checkedText(field: Field<Parsed>, text: string): string {
  const { label, type, required } = field;
  const control = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "maxlength"])
    if (name in field.control.attribs) control.setAttribute(name, field.control.attribs[name] ?? "");
  const parsed = parseValue({ key: "", label, type, required, control }, text);
  if ("problem" in parsed) throw new ToolError("invalid_input", `${label}: ${parsed.problem}`);
  return `${parsed.value}`;
}

/** Undefined where only the open page can do it. Nothing has been sent then. */
export async function addByForm(order: Order, served: ServedBox, context: ShopContext) {
  const { view, box, groups, quantityField, left, pricing } = served;
  const { quantity, variant, product } = order;
  const form = sendableForm(view, box.button, context);
  const inputs = inputsIn(view, box, groups);
  const counter = quantityField ?? form?.controls.find(isQuantity);
  const isDrawnByScripts =
    groups.length === 0 &&
    (product.variants ? !order.hasOwnPage : inputs.length === 0 && Object.keys(order.options).length > 0);
  const canCount = counter ? form?.controls.includes(counter) : quantity === 1;
  if (!form || !isComplete(form, groups, inputs) || isDrawnByScripts || !canCount || served.rows.length > 0)
    return undefined;
  // A choice may change the price. The variant's is a stranger's, and holds only where the visitor pays as strangers do.
  const isAsStranger = product.price === pricing?.price && product.currency === pricing?.currency;
  const asked = groups.length === 0 || order.hasOwnPage ? pricing : isAsStranger ? variant : undefined;
  if (asked?.price === undefined) return undefined;

  const { wanted, texts, implied } = sortOptions(
    order,
    choicesOf(groups),
    inputs.map(({ label }) => label),
  );
  const values = new Map(choiceValues(view, groups, wanted));
  const options = { ...implied, ...chosenIn(groups), ...wanted };
  for (const input of inputs) {
    const given = texts[input.label];
    if (given !== undefined) values.set(input.control, checkedText(input, given));
    const text = values.get(input.control) ?? view.value(input.control);
    if (text) options[input.label] = text;
  }
  refuseUnchosen(options, choicesOf(groups), inputs);
  refuseTooMany(quantity, left ?? (Number(counter?.attribs.max) || undefined));
  if (counter) values.set(counter, `${quantity}`);

  const before = await servedCart(context).catch(() => undefined);
  if (!before) return undefined;
  await context.confirm(addQuestion(served.title, options, quantity, asked));
  const { cart, messages } = await sendForm(form, values, (after) => hasOtherCount(before, after), context);
  return { ...cart, note: addedNote(before, cart, { options, quantity, pricing: asked }, messages) };
}
