import { readProduct } from "../../../text/shop/read-product.ts";
import type { Findings } from "../findings.ts";
import type { Evidence } from "./evidence.ts";

export function checkPrice({ root, page }: Evidence, found: Findings): void {
  const { title, price, disputedPrice } = readProduct(root, page.url) ?? {};
  if (disputedPrice !== undefined) {
    const shown = price === undefined ? "another price, so agents get none" : price;
    found.add(
      "price-disputed",
      page.url.href,
      `The structured data says ${disputedPrice}, and the page shows ${shown}.`,
    );
  } else if (price !== undefined) found.pass(`Product: ${title}, at ${price}.`);
}
