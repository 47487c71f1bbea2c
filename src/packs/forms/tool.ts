import type { JsonSchema } from "../../core/json.ts";
import type { DiscoveredTool } from "../../core/page-pack.ts";
import { isSwitch } from "../../dom/forms/values.ts";
import { type PublicPart, sightOf } from "../../dom/look/sight.ts";
import { meaningfulWords } from "../../text/forms/naming.ts";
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
  const withheld = form.secrets.length > 0 ? " Its password field is left to the visitor." : "";
  const description = isSearch
    ? `Runs this page's ${title} and returns the results as Markdown.`
    : `Fills in this page's ${title} for the visitor to review. Nothing is sent until the visitor submits it.${withheld}`;
  return {
    name,
    description: rule?.description ?? description,
    inputSchema: schemaOf(form.fields, rule, isSearch ? { cursor: CURSOR } : isEditor ? { append: APPEND } : {}),
    effect: "page",
    runs: "page",
    // One bad value should not keep the others from being filled.
    checksOwnInput: true,
    async run(input, context) {
      if (!isDeclared(offer)) await sightOf(context, (sight) => isPublic(offer, sight));
      return isSearch
        ? (await import("./run/search.ts")).search(offer, input, context)
        : (await import("./run/prepare.ts")).prepare(offer, input, context);
    },
  };
}

/** A read that the owner has declared needs no leave. */
export const isDeclared = ({ rule, isSearch }: Offer): boolean => !!rule && isSearch;

/** Whether a stranger gets every word that the form's tool would show. */
export const isPublic = ({ form }: Offer, { holds }: PublicPart): boolean =>
  holds(
    [
      form.label,
      form.button,
      form.row,
      ...form.fields.flatMap(({ label, choices = [] }) => [label, ...choices.map((choice) => choice.label)]),
    ].join(" "),
  );

/** For a form that only the visitor gets, on a page that the agent opened. Its labels and choices wait for their leave. */
export function veiledToolOf(offer: Offer, { holds }: PublicPart): DiscoveredTool<FormsOptions> {
  const { name, form, rule } = offer;
  const isNamedByText =
    !rule?.name &&
    [form.label, form.row].some(
      (text) => text && !holds(text) && meaningfulWords(text) && name.includes(meaningfulWords(text)),
    );
  // A field's `name` is the same for every visitor. Its label and its choices may not be.
  const fields = form.fields.filter(({ control, label }) => control.hasAttribute("name") || holds(label));
  const properties = fields.map((field) => [
    field.key,
    {
      ...(isSwitch(field) && { type: "boolean" }),
      ...(field.label && holds(field.label) && { description: field.label }),
    },
  ]);
  return {
    ...toolOf(offer),
    name: isNamedByText ? name.replace(/_.*/, "_form") : name,
    description: `${offer.isSearch ? "Runs" : "Fills in"} a form that only the visitor sees. It first asks them for leave to look.`,
    inputSchema: { type: "object", properties: Object.fromEntries(properties) },
  };
}
