import type { JsonSchema } from "../../core/json.ts";
import type { DiscoveredTool } from "../../core/page-pack.ts";
import type { Offer } from "./live/offer.ts";
import { schemaOf } from "./live/schema.ts";
import type { FormsOptions } from "./options.ts";

const APPEND: JsonSchema = {
  type: "boolean",
  description: "Add to the end of the text already there, instead of replacing it",
};
const CURSOR: JsonSchema = {
  type: "string",
  description: "nextCursor of the previous call, with the same other arguments",
};

export function toolOf(offer: Offer): DiscoveredTool<FormsOptions> {
  const { name, title, isSearch, isEditor, form, rule } = offer;
  const description = isSearch
    ? `Runs this page's ${title} and returns the results as Markdown.`
    : `Fills in this page's ${title} for the visitor to review. Nothing is sent until the visitor submits it.`;
  return {
    name,
    description: rule?.description ?? description,
    inputSchema: schemaOf(form.fields, rule, isSearch ? { cursor: CURSOR } : isEditor ? { append: APPEND } : {}),
    effect: "page",
    runs: "page",
    // One bad value should not keep the others from being filled.
    checksOwnInput: true,
    run: async (input, context) =>
      isSearch
        ? (await import("./run/search.ts")).search(offer, input, context)
        : (await import("./run/prepare.ts")).prepare(offer, input, context),
  };
}
