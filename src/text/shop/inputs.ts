// What a buy box takes beside its lists of choices: the other fields of its form, and rows with a quantity each.
import type { Field } from "../forms/fields.ts";
import { readForm } from "../forms/form.ts";
import { asLabel, descendants, lineage } from "../forms/markup.ts";
import { type BuyBox, isQuantityField, type OptionGroup } from "./buy-box.ts";
import { writtenMoneyIn } from "./money.ts";
import { amountsIn, priceAmong, type ShownPrice } from "./shown-price.ts";
import { ownText, type ShopView, shownUnder } from "./view.ts";

export interface PricedRow<E> extends ShownPrice {
  name: string;
  field: E;
}

/** The button's form, or else the smallest part that holds it and the title. */
export function holderOf<E>(view: ShopView<E>, { title, button = title }: BuyBox<E>): E {
  const [line, aboveTitle] = [lineage(view, button), lineage(view, title)];
  return line.find((at) => view.tag(at) === "form" || aboveTitle.includes(at)) ?? view.top;
}

/** Of a form's fields, those that are options of the box's product and in none of its `groups`. */
export function amongInputs<E, F extends Field<E>>(
  view: ShopView<E>,
  box: BuyBox<E>,
  groups: OptionGroup<E>[],
  fields: F[],
): F[] {
  const { parts, title, button } = box;
  if (!button) return [];
  const holder = holderOf(view, box);
  const isOwnForm = view.tag(holder) === "form" && !lineage(view, title).includes(holder);
  const near = new Set(isOwnForm ? parts : parts.slice(parts.indexOf(title), parts.indexOf(button)));
  const taken = new Set(groups.flatMap(({ select, choices }) => [select, ...choices.map(({ element }) => element)]));
  return fields.filter(({ control, backing, label }) => {
    const own = [control, ...(backing ? [backing] : []), ...descendants(view, control)];
    const isShown = near.has(control) || view.labels(control).some((part) => near.has(part));
    return label && isShown && !own.some((part) => taken.has(part) || isQuantityField(view, part));
  });
}

export function inputsIn<E>(view: ShopView<E>, box: BuyBox<E>, groups: OptionGroup<E>[]): Field<E>[] {
  if (!box.button) return [];
  const holder = holderOf(view, box);
  const { fields } = readForm(view, holder, descendants(view, holder), { url: view.url, base: view.url.href });
  return amongInputs(view, box, groups, fields);
}

/** Several things under one button, such as tickets, each with its price and quantity. */
export function rowsIn<E>(view: ShopView<E>, { parts, title, button }: BuyBox<E>): PricedRow<E>[] {
  const fields = parts.slice(0, button ? parts.indexOf(button) : 0).filter((part) => isQuantityField(view, part));
  if (fields.length < 2) return [];
  const lines = fields.map((field) => lineage(view, field));
  const rows = fields.flatMap((field, i) => {
    const row = lines[i]?.findLast((at) => lines.every((line, other) => other === i || !line.includes(at))) ?? field;
    const inside = [row, ...shownUnder(view, row)];
    const name = inside
      .map((part) => ownText(view, part))
      .map((text) => asLabel(writtenMoneyIn(text, view)[0]?.before ?? text))
      .find((text) => /\p{L}/u.test(text));
    const price = priceAmong(view, amountsIn(view, inside));
    return name && price ? { ...price, name, field, row } : [];
  });
  // After a price of the product's own, the rows are extras.
  const own = priceAmong(
    view,
    amountsIn(view, parts.slice(parts.indexOf(title), parts.indexOf(rows[0]?.row ?? title))),
  );
  if (own && !own.isFrom) return [];
  return new Set(rows.map(({ name }) => name)).size > 1 ? rows : [];
}
