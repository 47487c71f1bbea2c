// Which forms become tools, and under which names. The crawl and the page both go by this.
import { distinctForms, MAX_FORMS } from "../../text/forms/distinct.ts";
import type { Form } from "../../text/forms/form.ts";
import { defaultName, numbered } from "../../text/forms/naming.ts";
import type { FormRule, FormsOptions } from "./options.ts";

export type Ruled<F> = F & { rule?: FormRule };

export const isWanted = (rule: FormRule | undefined, { listedOnly }: FormsOptions) =>
  rule ? !rule.hidden : !listedOnly;

/** That a form is about an account, or of no use, is a guess, which the owner can overrule by listing it. */
export const refusalOf = ({ refusal, rule }: Ruled<Form<unknown>>) =>
  (refusal === "account" || refusal === "no-use") && rule ? undefined : refusal;

/** In the order in which they take their names: those that the owner lists come first. */
export function inNamingOrder<F extends Form<unknown>>(forms: Ruled<F>[], rules: FormRule[]): Ruled<F>[] {
  const apart = forms
    .slice(0, MAX_FORMS)
    // Forms that the owner lists apart are not equal.
    .map((form) => ({ ...form, shape: `${form.rule && rules.indexOf(form.rule)} ${form.shape}` }));
  return distinctForms(apart.sort((a, b) => Number(!a.rule) - Number(!b.rule)));
}

/** Adds the name to `taken`. */
export function takeName({ rule, ...form }: Ruled<Form<unknown>>, taken: Set<string>) {
  const isSearch = form.isSameOriginGet && (rule?.search ?? form.purpose !== "other");
  const purpose = !isSearch ? "other" : form.purpose === "other" ? "filter" : form.purpose;
  const name = numbered(rule?.name ?? defaultName({ ...form, purpose }), (other) => taken.has(other));
  taken.add(name);
  return { name, purpose, isSearch };
}
