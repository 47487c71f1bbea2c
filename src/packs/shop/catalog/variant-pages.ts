// Some shops give each variant a page of its own.
import { wordsOf } from "../../../text/forms/markup.ts";
import { MAX_VARIANTS, type Product, pricingOf, type Variant } from "../../../text/shop/product.ts";
import { lowestOf } from "../../../text/shop/stated.ts";
import { JOINER } from "../../../text/structured/variants.ts";

/** What its page has chosen or, as in "Shirt - Black M", what its title ends with. */
function chosenOf({ title, options = {}, chosen }: Product): Record<string, string> | undefined {
  const groups = Object.entries(options);
  if (groups.every(([name]) => chosen?.[name])) return chosen;
  const named: Record<string, string> = {};
  let rest = ` ${wordsOf(title)}`;
  for (const _ of groups) {
    const ends = groups
      .flatMap(([name, labels]) => labels.map((label) => ({ name, label, words: ` ${wordsOf(label)}` })))
      .filter(({ name, words }) => !(name in named) && rest.endsWith(words));
    const [longest] = ends.sort((a, b) => b.words.length - a.words.length);
    if (!longest) return undefined;
    named[longest.name] = longest.label;
    rest = rest.slice(0, -longest.words.length);
  }
  return Object.fromEntries(groups.map(([name]) => [name, named[name] ?? ""]));
}

/** Equal for pages that have the same options, and whose titles differ only in what is chosen. */
function familyOf({ title, options, variants, group }: Product): string | undefined {
  if (!options || variants || group) return group;
  const choices = new Set(Object.values(options).flatMap((labels) => wordsOf(labels.join(" ")).split(" ")));
  const name = wordsOf(title)
    .split(" ")
    .filter((word) => !choices.has(word));
  return JSON.stringify([name, Object.keys(options)]);
}

/** A page that only leads to its variants takes them in. It is no product if none of them is. */
export function withOverviews(products: Product[]): Product[] {
  const byPath = new Map(products.map((product) => [product.path, product]));
  const taken = new Set(
    products.flatMap(({ variantPages = [] }) => variantPages.filter((path) => !byPath.get(path)?.variantPages)),
  );
  return products.flatMap((product) => {
    if (!product.variantPages) return taken.has(product.path) ? [] : product;
    const members = product.variantPages.flatMap((path) => (taken.has(path) && byPath.get(path)) || []);
    const areNamed =
      new Set(members.map(({ chosen }) => chosen && JSON.stringify(chosen)).filter(Boolean)).size === members.length;
    const variants = members.map((member) => ({
      id: member.path,
      options: (areNamed && member.chosen) || { Variant: member.title.slice(product.title.length).replace(JOINER, "") },
      ...pricingOf(member),
    }));
    const [isSold, inputs] = [members.some(({ isSold }) => isSold), members[0]?.inputs];
    const joined = { ...product, ...pricingOf(lowestOf(variants)), variants, isSold, inputs, variantPages: undefined };
    return variants.length > 0 ? joined : [];
  });
}

export function withVariantPages(products: Product[]): Product[] {
  const families = new Map<string, Variant[]>();
  const members = products.map((product) => {
    const [key, chosen] = [familyOf(product), chosenOf(product)];
    if (!key || !chosen) return { product };
    const variants = families.get(key) ?? [];
    variants.push({ id: product.path, options: chosen, ...pricingOf(product) });
    families.set(key, variants);
    return { product, chosen, variants };
  });
  const areDistinct = (variants: Variant[]) =>
    new Set(variants.map(({ options }) => JSON.stringify(options))).size === variants.length;
  return members.map(({ product, chosen, variants = [] }) =>
    variants.length > 1 && variants.length <= MAX_VARIANTS && areDistinct(variants)
      ? { ...product, chosen, variants }
      : product,
  );
}
