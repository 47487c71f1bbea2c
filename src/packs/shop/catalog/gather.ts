// From what each page seemed to sell to the shop's products. Only the whole site shows what repeats or lists another.
import { wordsOf } from "../../../text/forms/markup.ts";
import type { ProductListing } from "../../../text/shop/listing.ts";
import type { Product } from "../../../text/shop/product.ts";

const MAX_LISTINGS = 8;
/** Listings that are no category. */
const EVERYTHING = /^(all( \w+)?|shop( all)?|store|home|(our )?products|catalog(ue)?|search\b.*|(\w+ )?(cart|basket))$/;

type Products = Map<string, Product>;

/** The addresses that a page's own lies under, the nearest first. */
function above(path: string): string[] {
  const cuts = [...path.matchAll(/[/?&]/g)].flatMap(({ index }) => [path.slice(0, index), path.slice(0, index + 1)]);
  return cuts.filter((cut) => cut !== path).reverse();
}

/** Takes out a page such as `/mug/reviews/add`, which repeats its product's box, and returns where each belongs. */
export function dropRepeats(products: Products): Map<string, string> {
  const keyOf = (product?: Product) =>
    product && JSON.stringify([product.title, product.price, product.options && product.chosen]);
  const repeats = new Map<string, string>();
  for (const [path, product] of products) {
    const original = above(path).findLast((other) => keyOf(products.get(other)) === keyOf(product));
    if (original) repeats.set(path, original);
  }
  for (const path of repeats.keys()) products.delete(path);
  return repeats;
}

/** Takes out a listing whose one card was taken for its own box: it names a product before that product's price. */
export function dropListings(products: Products, listings: Map<string, ProductListing>): void {
  const leadsTo = (from: string, to: string) => listings.get(from)?.links.some(([path]) => path === to);
  for (const [path, { price, title, variantPages }] of products) {
    const isCard = ([linked, text]: ProductListing["links"][number]) => {
      const other = products.get(linked);
      return (
        other &&
        other.title !== title &&
        other.price === price &&
        text.startsWith(other.title) &&
        !leadsTo(linked, path)
      );
    };
    if (!variantPages && listings.get(path)?.links.some(isCard)) products.delete(path);
  }
}

/** A product with no category of its own gets the narrowest listing that has it. */
export function withCategories(products: Product[], listings: ProductListing[]): Product[] {
  const members = new Map<string, Set<string>>();
  for (const { name, links } of listings) {
    if (EVERYTHING.test(wordsOf(name))) continue;
    const paths = members.get(name) ?? new Set();
    for (const [path] of links) paths.add(path);
    members.set(name, paths);
  }
  const namesOf = new Map<string, string[]>();
  for (const [name, paths] of [...members].sort((a, b) => a[1].size - b[1].size))
    for (const path of paths) namesOf.set(path, [...(namesOf.get(path) ?? []), name].slice(0, MAX_LISTINGS));
  return products.map((product) => {
    const names = namesOf.get(product.path) ?? [];
    const { category = names[0] } = product;
    const alsoIn = names.filter((name) => !`${category} / `.includes(`${name} / `));
    return { ...product, category, ...(alsoIn.length > 0 && { alsoIn }) };
  });
}
