// Products as agents get them.
import { resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { jsonLength, pageItems } from "../../core/paging.ts";
import type { CallContext } from "../../core/tool.ts";
import { wordsOf } from "../../text/forms/markup.ts";
import { type Product, pricingOf, type Variant } from "../../text/shop/product.ts";
import type { Card } from "./catalog/format.ts";

/** Room for `"variants":[]` and for what callers add. */
const SPARE_CHARS = 200;

export const summaryOf = (card: Card, origin: string) => ({
  id: card.path,
  title: card.title,
  url: origin + card.path,
  ...pricingOf(card),
});

/** The owner may have excluded its page since it was indexed, or hidden it by name. */
export function isHidden({ path, title }: Card, { access, origin, data }: CallContext): boolean {
  const names = Array.isArray(data) ? data : [];
  return access.isExcluded(new URL(origin + path)) || names.some((name) => wordsOf(name) === wordsOf(title));
}

export const pathOf = (url: URL): string => url.pathname + url.search;

export const noSuchProduct = () =>
  new ToolError("not_found", "No product has this id. Find one with {tool:search_catalog}.");

export const variantAt = ({ variants }: Product, url: URL): Variant | undefined =>
  variants?.find(({ id }) => id === pathOf(url) + url.hash);

/** A fragment of digits names a variant. Any other is only a place on the page. */
export function addressOfProduct(id: string, context: CallContext): URL {
  const url = resolveOnSite(id, context);
  if (!/^#\d+$/.test(url.hash)) url.hash = "";
  return url;
}

export function describeProduct(product: Product, url: URL, cursor: string | undefined, context: CallContext) {
  const variant = variantAt(product, url);
  if (url.hash && !variant) throw noSuchProduct();
  const { description, category, brand, apiId, options, inputs, variants = [] } = product;
  const head = {
    ...summaryOf(variant ? { ...pricingOf(variant), title: product.title, path: variant.id } : product, context.origin),
    chosen: variant?.options ?? product.chosen,
    ...(!cursor && { description, category, brand, apiId, inputs }),
  };
  const open = variants.filter(({ id }) => !context.access.isExcluded(new URL(context.origin + id)));
  const whole = { ...head, options };
  const shown = !cursor && jsonLength(whole) < context.maxChars / 2 ? whole : head;
  const { items, nextCursor } = pageItems(
    open.map(({ currency, ...rest }) => (currency === head.currency ? rest : { ...rest, currency })),
    cursor,
    context.maxChars - jsonLength(shown) - SPARE_CHARS,
  );
  return { ...shown, variants: items, nextCursor };
}
