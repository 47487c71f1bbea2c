// From what an agent asked for to one thing that the shop has. Each refusal lists what there is.
import { ToolError } from "../../../core/errors.ts";
import { fold, notAChoice } from "../../../dom/forms/choices.ts";
import type { Pricing, Product, Variant } from "../../../text/shop/product.ts";
import { noSuchProduct, variantAt } from "../describe.ts";

const MAX_NAMED = 10;

export type Options = Record<string, string>;

const sameName = (a: string, b: string) => fold(a).replace("colour", "color") === fold(b).replace("colour", "color");
/** A choice may carry its surcharge, as in "Large (+$2.00)". */
const sameChoice = (label: string, wanted: string) => fold(label.replace(/\s*\([^()]*\)$/, "")) === fold(wanted);
const listed = (choices: Record<string, string[]>) =>
  Object.entries(choices)
    .map(([name, labels]) => `${name}: ${labels.slice(0, 3 * MAX_NAMED).join(", ")}`)
    .join("; ");

/** The same options, in the shop's spelling. */
export function spelt(given: Options, choices: Record<string, string[]>): Options {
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
          `This product has no option "${asked}". It has ${listed(choices) || "none"}.`,
        );
      const label = labelIn(name);
      if (!label) throw new ToolError("invalid_input", `${name}: ${notAChoice(choices[name] ?? [], wanted)}`);
      return [name, label];
    }),
  );
}

export function refuseUnchosen(chosen: Options, choices: Record<string, string[]>): void {
  const open = Object.entries(choices).filter(([name]) => !(name in chosen));
  if (open.length > 0) throw new ToolError("invalid_input", `Give options for ${listed(Object.fromEntries(open))}.`);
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
