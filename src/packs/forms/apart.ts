// Unlike forms on different pages may get one name, such as `prepare_form`. An entry in the list parts them.
import type { OptionsEditor } from "../../core/listing.ts";
import { pathMatcher } from "../../core/paths.ts";
import { addressOf } from "../../site/addresses.ts";
import { numbered } from "../../text/forms/naming.ts";
import type { FormRule } from "./options.ts";
import type { SurveyedForm } from "./survey.ts";

/** The form as the page names it now. The crawl that follows a new entry may take minutes. */
export function asListed(form: SurveyedForm, list: FormRule[]): SurveyedForm {
  const applies = ({ selector, paths }: FormRule) =>
    selector === form.selector && (!paths || pathMatcher(paths)(addressOf(form.example)));
  const name = !form.listedAs && !form.refusal && list.find(applies)?.name;
  return name ? { ...form, name, listedAs: form.selector } : form;
}

function mayMatch({ selector }: SurveyedForm, other: SurveyedForm): boolean {
  const field = /^form:has\(\[name="(.*)"\]\)$/.exec(selector)?.[1];
  return selector === "form" || selector === other.selector || (!!field && other.fields.includes(field));
}

/** Where an entry for this form reaches no other. Undefined if that is not known. */
function entryFor(form: SurveyedForm, others: SurveyedForm[]): Pick<FormRule, "selector" | "paths"> | undefined {
  const { selector, pageCount, example, pages = pageCount === 1 ? [example] : undefined } = form;
  if (form.listedAs) return undefined;
  if (pageCount > 1 && !others.some((other) => mayMatch(form, other))) return { selector };
  return pages && { selector, paths: pages.map((page) => `${page}$`) };
}

export const isAlike = (a: SurveyedForm, b: SurveyedForm): boolean =>
  a.name === b.name && !a.refusal && !b.refusal && `${a.fields}` === `${b.fields}`;

/** Gives the form and those like it a name of their own, and returns it. Undefined where they need none, or can get none. */
export function partingOf(form: SurveyedForm, all: SurveyedForm[], taken: string[]) {
  const others = all.filter((other) => !isAlike(form, other));
  if (!others.some(({ name, refusal }) => name === form.name && !refusal)) return undefined;
  const entries = all.filter((other) => isAlike(form, other)).map((alike) => entryFor(alike, others));
  if (entries.includes(undefined)) return undefined;
  return (options: OptionsEditor): string => {
    const name = numbered(form.name, (free) => taken.includes(free) || all.some((other) => other.name === free));
    for (const entry of entries) options.prepend(["list"], { ...entry, name });
    return name;
  };
}
