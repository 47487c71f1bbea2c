// A product's buy box as this visitor gets it: on the open page, or as the shop serves it now.
import { selectAll } from "css-select";
import type { AnyNode, Element as Parsed } from "domhandler";
import { requestPage } from "../../../dom/fetch-page.ts";
import { parseAnswer } from "../../../dom/look/stranger.ts";
import { findBuyBox, isQuantityField, optionsIn, stockIn } from "../../../text/shop/buy-box.ts";
import { rowsIn } from "../../../text/shop/inputs.ts";
import { type Product, pricingOf } from "../../../text/shop/product.ts";
import { readProduct, shownPriceIn } from "../../../text/shop/read-product.ts";
import { parsedView, type ShopView, shownText } from "../../../text/shop/view.ts";
import type { ShopContext } from "../settings.ts";
import { liveView } from "./pages.ts";

function boxIn<E>(
  view: ShopView<E>,
  find: (selector: string) => E[],
  { title }: Product,
  { settings: { selectors = {} } }: ShopContext,
) {
  const named = find("h2,h3").filter((heading) => shownText(view, heading) === title);
  const button = selectors.addToCart ? find(selectors.addToCart)[0] : undefined;
  const box = findBuyBox(view, [...find(selectors.title ?? "h1"), ...named], button);
  return (
    box && {
      view,
      box,
      title: shownText(view, box.title),
      groups: optionsIn(view, box),
      rows: rowsIn(view, box),
      quantityField: box.parts.find((part) => isQuantityField(view, part)),
      shown: shownPriceIn(view, box),
      ...stockIn(view, box),
    }
  );
}

export const liveBox = (product: Product, context: ShopContext) =>
  boxIn(
    { ...liveView(), currency: product.currency },
    (selector) => [...document.querySelectorAll(selector)],
    product,
    context,
  );

export type LiveBox = NonNullable<ReturnType<typeof liveBox>>;
export type ServedBox = NonNullable<Awaited<ReturnType<typeof servedBox>>>;

/** With the visitor's cookies, so at their price and in their currency. */
export async function servedBox(page: URL, product: Product, context: ShopContext) {
  const response = await requestPage(page, { redirect: "manual", signal: context.signal }).catch(() => undefined);
  if (!response?.ok) return undefined;
  const [root, url] = [await parseAnswer(response), new URL(response.url)];
  const read = readProduct(root, url, context.settings.selectors);
  const view = parsedView(root, url, read?.currency);
  const box = boxIn(view, (selector) => selectAll<AnyNode, Parsed>(selector, root), product, context);
  return box && { ...box, pricing: read?.price === undefined ? undefined : pricingOf(read) };
}
