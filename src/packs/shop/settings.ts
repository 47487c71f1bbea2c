import type { ActionRules } from "../../core/action-rules.ts";
import type { PageContext } from "../../core/page-pack.ts";
import type { ShopSelectors } from "../../text/shop/buy-box.ts";

export interface ShopSettings extends ActionRules {
  selectors?: ShopSelectors;
  cartPath?: string;
  /** WordPress's REST root, where WooCommerce's Store API answers. */
  storeApi?: string;
}

export type ShopContext = PageContext<ShopSettings>;
