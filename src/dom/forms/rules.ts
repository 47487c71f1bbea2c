// Which forms tools leave alone: by the owner's list, and by what a form asks for.
import { pathMatcher } from "../../core/paths.ts";
import { lineage } from "../../text/forms/markup.ts";
import { matches } from "./elements.ts";
import { type LiveForm, liveMarkup } from "./read.ts";

/** The part of an entry of `packs.forms.list` that says which forms it means, and whether they are hidden. */
export interface FormMatch {
  selector: string;
  paths?: string[];
  hidden?: boolean;
}

/** The server accepts a few selectors that browsers do not, which `:is()` skips. */
export const selectorOf = ({ selector }: FormMatch): string => `:is(${selector})`;

/** The entries that apply on this page. */
export const rulesHere = <Rule extends FormMatch>(list: Rule[]): Rule[] =>
  list.filter(({ paths }) => !paths || pathMatcher(paths)(location));

/** The first entry that matches the element or anything around it. */
export function ruleFor<Rule extends FormMatch>(element: Element, rules: Rule[]): Rule | undefined {
  const line = lineage(liveMarkup, element);
  return rules.find((rule) => line.some((at) => matches(at, selectorOf(rule))));
}

/** Whether the whole form is the visitor's, for its password, card or one-time code. No setting overrules that. */
export const holdsSecret = ({ refusal }: LiveForm): boolean =>
  refusal === "password" || refusal === "payment-card" || refusal === "one-time-code";
