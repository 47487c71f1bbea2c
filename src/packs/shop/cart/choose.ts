// From what an agent asked for to one thing that the shop has. Each refusal lists what there is.
import { ToolError } from "../../../core/errors.ts";
import { fold } from "../../../core/phrases.ts";
import { notAChoice } from "../../../dom/forms/choices.ts";
import type { Field } from "../../../text/forms/fields.ts";
import type { OptionChoice, OptionGroup } from "../../../text/shop/buy-box.ts";
import type { Pricing, Product, Variant } from "../../../text/shop/product.ts";
import { noSuchProduct, variantAt } from "../describe.ts";

const MAX_NAMED = 10;

export type Options = Record<string, string>;

const sameName = (a: string, b: string) => fold(a).replace("colour", "color") === fold(b).replace("colour", "color");
/** A choice may carry its surcharge, as in "Large (+$2.00)". */
const sameChoice = (label: string, wanted: string) => fold(label.replace(/\s*\([^()]*\)$/, "")) === fold(wanted);
const listed = (choices: Record<string, readonly string[]>) =>
  Object.entries(choices)
    .map(([name, labels]) => `${name}: ${labels.slice(0, 3 * MAX_NAMED).join(", ")}`)
    .join("; ");

/** The same options, in the shop's spelling. */
function spelt(given: Options, choices: Record<string, string[]>, inputs: string[] = []): Options {
  const names = Object.keys(choices);
  return Object.fromEntries(
    Object.entries(given).map(([asked, wanted]) => {
      const labelIn = (name: string) =>
        choices[name]?.find((label) => fold(label) === fold(wanted)) ??
        choices[name]?.find((label) => sameChoice(label, wanted));
      const [onlyHolder, otherHolder] = names.filter(labelIn);
      const name = names.find((known) => sameName(known, asked)) ?? (otherHolder ? undefined : onlyHolder);
      if (!name)
        throw new ToolError(
          "invalid_input",
          `This product has no option "${asked}". It has ${[listed(choices), ...inputs].filter(Boolean).join("; ") || "none"}.`,
        );
      const label = labelIn(name);
      if (!label) throw new ToolError("invalid_input", `${name}: ${notAChoice(choices[name] ?? [], wanted)}`);
      return [name, label];
    }),
  );
}

/** What an agent wants of a product. */
export interface Order {
  product: Product;
  variant?: Variant;
  options: Options;
  quantity: number;
  /** The variant's address chooses it, with no control. */
  hasOwnPage: boolean;
}

export function orderOf(product: Product, url: URL, given: Options, quantity: number): Order {
  const [texts, others] = split(given, product.inputs?.map(({ name }) => name) ?? []);
  const { options, variant } = chooseVariant(product, url, others);
  return {
    product,
    variant,
    options: { ...options, ...texts },
    quantity,
    hasOwnPage: !!variant && !variant.id.includes("#"),
  };
}

/** The options with these names, in that spelling, and the others. */
function split(given: Options, names: string[]): [Options, Options] {
  const [named, others]: [Options, Options] = [{}, {}];
  for (const [asked, value] of Object.entries(given)) {
    const name = names.find((known) => sameName(known, asked));
    (name ? named : others)[name ?? asked] = value;
  }
  return [named, others];
}

/** Sorts an order's options into a page's choices, its other fields, and what its address has settled. Any other is refused. */
export function sortOptions(
  { options, variant, hasOwnPage }: Order,
  choices: Record<string, string[]>,
  inputs: string[],
) {
  const [texts, others] = split(options, inputs);
  const isOffered = (name: string) => Object.keys(choices).some((known) => sameName(known, name));
  const [{ Variant: _, ...implied }, rest] = split(
    others,
    Object.keys((hasOwnPage && variant?.options) || {}).filter((name) => !isOffered(name)),
  );
  return { texts, implied, wanted: spelt(rest, choices, inputs) };
}

export function refuseUnchosen(
  chosen: Options,
  choices: Record<string, string[]>,
  inputs: Omit<Field<unknown>, "choices">[] = [],
): void {
  const lacking = inputs.flatMap(({ label, type, required }) => (required ? [[label, [`(${type})`]] as const] : []));
  const open = [...Object.entries(choices), ...lacking].filter(([name]) => !(name in chosen));
  if (open.length > 0) throw new ToolError("invalid_input", `Give options for ${listed(Object.fromEntries(open))}.`);
}

/** The choice with this label, unless it cannot be had. */
export function refuseOff<E>(name: string, label: string, group: OptionGroup<E> | undefined): OptionChoice<E> {
  const open = group?.choices.filter(({ isOff }) => !isOff) ?? [];
  const choice = open.find((candidate) => candidate.label === label);
  if (choice) return choice;
  const others = open.map((other) => other.label).join(", ");
  throw new ToolError(
    "sold_out",
    `${name} ${label} cannot be had, so nothing was added. There is: ${others || "no other"}.`,
  );
}

export function soldOut(variants: Variant[] = []): ToolError {
  const others = variants.filter(({ inStock }) => inStock).slice(0, MAX_NAMED);
  const named = others.map(({ id, options }) => `${Object.values(options).join(" / ")} (${id})`);
  const advice = named.length > 0 ? `In stock: ${named.join(", ")}.` : "Find another with {tool:search_catalog}.";
  return new ToolError("sold_out", `This is sold out, so nothing was added. ${advice}`);
}

export function refuseTooMany(quantity: number, most: number | undefined, held = 0): void {
  if (most === undefined || quantity + held <= most) return;
  const inCart = held > 0 ? `, and the cart holds ${held}` : "";
  throw new ToolError("too_few", `Only ${most} can be had${inCart}. Nothing was changed.`);
}

/** A variant that leaves an option out fits any choice of it. With `hasNoPage`, no page will fill in the rest. */
export function chooseVariant(
  product: Product,
  url: URL,
  given: Options,
  hasNoPage = false,
): { options: Options; variant?: Variant; pricing: Pricing } {
  const { variants = [] } = product;
  // Its own page only leads to those of its variants.
  const isComplete =
    hasNoPage || (!product.options && variants.length > 0 && variants.every(({ id }) => !/[#?]/.test(id)));
  const named = variantAt(product, url);
  if (url.hash && !named) throw noSuchProduct();
  const choices: Record<string, string[]> = { ...product.options };
  for (const [name, label] of variants.flatMap((variant) => Object.entries(variant.options)))
    if (!product.options?.[name] && (!product.options || name !== "Variant"))
      choices[name] = [...new Set([...(choices[name] ?? []), label])];
  // Where the served page shows no choices, its scripts may draw them.
  const options = {
    ...named?.options,
    ...(Object.keys(choices).length > 0 || isComplete ? spelt(given, choices) : given),
  };
  if (isComplete) refuseUnchosen(options, choices);
  const fits = (variant: Variant) =>
    Object.entries(variant.options).every(
      ([name, label]) => sameChoice(options[name] ?? "", label) || options[name] === label,
    );
  const variant =
    named && fits(named)
      ? named
      : variants.find((candidate) => (isComplete || Object.keys(candidate.options).length > 0) && fits(candidate));
  if (isComplete && variants.length > 0 && !variant) throw soldOut(variants);
  const isOtherChoice = Object.entries(options).some(([name, label]) => product.chosen?.[name] !== label);
  if (variant ? variant.inStock === false : product.inStock === false && !isOtherChoice) throw soldOut(variants);
  return { options, variant, pricing: variant ?? product };
}
