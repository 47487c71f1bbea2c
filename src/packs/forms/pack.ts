import type { Pack } from "../../core/pack.ts";
import { type FormsOptions, options } from "./options.ts";
import { discoverable, limits, listings, propose } from "./owner.ts";
import { type FormSighting, survey } from "./survey.ts";

export const forms: Pack<FormsOptions, FormsOptions, { count: number }, FormSighting[]> = {
  id: "forms",
  summary: "Fills the page's forms for the visitor to send, and runs its search and filter forms.",
  options,
  plan: (settings) => ({
    tools: [],
    settings,
    reserves: (name) => !!settings.list?.some((rule) => rule.name === name),
  }),
  survey,
  limits,
  discoverable,
  propose,
  listings,
};
