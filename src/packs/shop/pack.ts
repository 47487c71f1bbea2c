import { z } from "zod";
import { parsedSelector, sitePath } from "../../core/config-fields.ts";
import type { Pack } from "../../core/pack.ts";
import { pathMatcher } from "../../core/paths.ts";
import { productTexts } from "./catalog/meaning.ts";
import { handlers } from "./handlers.ts";
import { listings } from "./listings.ts";
import type { ShopSettings } from "./settings.ts";
import { finishSurvey, lookAtPage, type ShopFinding, type ShopSummary } from "./survey.ts";
import { CART_TOOLS, CATALOG_TOOLS } from "./tools.ts";

const options = z.strictObject({
  cart: z.boolean().optional().describe("`false` offers the catalogue without the cart tools."),
  cartPath: sitePath
    .optional()
    .describe("The path of the cart's page. The default is the cart that most pages link to, or else `/cart`."),
  selectors: z
    .strictObject({
      title: parsedSelector.optional().describe("A selector for the product's name."),
      price: parsedSelector
        .optional()
        .describe("A selector for the price. Every page that has this element counts as a product page."),
      addToCart: parsedSelector.optional().describe("A selector for the add-to-cart button."),
    })
    .optional()
    .describe("Where the parts of a product page are. Set these if Toolfront does not find them."),
});

export const shop: Pack<z.infer<typeof options>, ShopSettings, ShopSummary, ShopFinding> = {
  id: "shop",
  summary: "Finds products at their true price, and fills the visitor's cart once they allow that.",
  options,
  yieldsNames: true,
  acting: { option: "cart", summary: "Reads and fills the visitor's cart, and leads to the checkout." },
  plan(
    { cart = true, selectors, ...given },
    { snapshot, summary, limits: { mayAct, hiddenForms, hiddenTools, controls, hiddenProducts } },
  ) {
    if (!summary?.count) return { tools: [] };
    const { storeApi, hasCart, cartPath: found } = summary;
    const cartPath = given.cartPath ?? found;
    const isCartClosed = pathMatcher(snapshot?.exclude ?? [])(new URL(cartPath ?? "/cart", "http://site"));
    const tools = [...CATALOG_TOOLS, ...(hasCart && cart && mayAct && !isCartClosed ? CART_TOOLS : [])];
    return {
      tools: hiddenProducts.length > 0 ? tools.map((tool) => ({ ...tool, data: hiddenProducts })) : tools,
      settings: {
        selectors,
        cartPath,
        storeApi,
        ...(controls.length > 0 && { list: controls }),
        ...(hiddenForms.length > 0 && { hiddenForms }),
        ...(hiddenTools.length > 0 && { hiddenTools }),
      },
    };
  },
  handlers,
  listings,
  meaningTexts: async ({ snapshot, summary }) => (summary?.count ? productTexts(snapshot) : []),
  survey: {
    asksSite: true,
    findsProducts: true,
    page: (root, url, { selectors }) => lookAtPage(root, url, selectors),
    finish: finishSurvey,
  },
};
