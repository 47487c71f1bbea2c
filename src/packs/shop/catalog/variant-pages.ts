// Some shops give each variant a page of its own, and say nowhere that they belong together.
import { wordsOf } from "../../../text/forms/markup.ts";
import { MAX_VARIANTS, type Product, pricingOf } from "../../../text/shop/product.ts";

/** Equal for pages that offer the same choices, and whose titles differ only in what is chosen. */
function familyOf({ title, options, chosen, variants }: Product): string | undefined {
  if (!options || !chosen || variants) return undefined;
  const choices = new Set(Object.values(options).flatMap((labels) => wordsOf(labels.join(" ")).split(" ")));
  const name = wordsOf(title)
    .split(" ")
    .filter((word) => !choices.has(word));
  return JSON.stringify([name, options]);
}

export function withVariantPages(products: Product[]): Product[] {
  const families = new Map<string, Product[]>();
  const keys = products.map(familyOf);
  for (const [i, product] of products.entries()) {
    const key = keys[i];
    if (key && !families.get(key)?.push(product)) families.set(key, [product]);
  }
  return products.map((product, i) => {
    const family = families.get(keys[i] ?? "") ?? [];
    const areDistinct = () => new Set(family.map(({ chosen }) => JSON.stringify(chosen))).size === family.length;
    if (family.length < 2 || family.length > MAX_VARIANTS || !areDistinct()) return product;
    return {
      ...product,
      variants: family.map((page) => ({ id: page.path, options: page.chosen ?? {}, ...pricingOf(page) })),
    };
  });
}
