import { is } from "css-select";
import type { Document, Element } from "domhandler";
import type { Access } from "../../core/access.ts";
import type { Survey } from "../../core/pack.ts";
import { pathMatcher } from "../../core/paths.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import type { Refusal } from "../../text/forms/form.ts";
import { isUnseen, readPageForms, selectorOf } from "../../text/forms/parsed.ts";
import { closest } from "../../text/tree.ts";
import { inNamingOrder, isWanted, refusalOf, takeName } from "./identity.ts";
import type { FormsOptions } from "./options.ts";

export interface FormSighting {
  /** For an entry of `packs.forms.list`. */
  selector: string;
  /** The tool's name, before any change under `tools`. */
  name: string;
  /** The selector of the owner's entry for it. */
  listedAs?: string;
  /** Its page has forms that ask for the same name, and only their order and visibility tell who gets it. */
  hasNamesakes?: true;
  label: string;
  fields: string[];
  /** Path and query that it is sent to, if that is another page of the site. */
  action?: string;
  /** Why it is not offered, as far as the HTML tells. */
  refusal?: Refusal | "excluded" | "hidden" | "unlisted";
}

export interface SurveyedForm extends FormSighting {
  /** The path of one page that has it. */
  example: string;
  pageCount: number;
  /** All of them, where it shares its name with another form and they are few. */
  pages?: string[];
}

const FORMS_FILE = "forms.json";
export const MAX_SURVEYED_FORMS = 200;
const MAX_LISTED_PAGES = 50;

function lookAtPage(root: Document, url: URL, options: FormsOptions): FormSighting[] | undefined {
  const all = readPageForms(root, url);
  if (all.length === 0) return undefined;
  const rules = (options.list ?? []).filter(({ paths }) => !paths || pathMatcher(paths)(url));
  const ruleFor = (element: Element) => rules.find(({ selector }) => closest(element, (at) => is(at, selector)));
  const ruled = all.map((form) => ({ ...form, rule: ruleFor(form.element) }));
  const whyNot = (form: (typeof ruled)[number]) =>
    refusalOf(form) ?? (isWanted(form.rule, options) ? undefined : form.rule ? "hidden" : "unlisted");
  // A form that is out of sight gets its name only when it is shown, and so after the others.
  const turnOf = (form: (typeof ruled)[number]) => (whyNot(form) ? 2 : closest(form.element, isUnseen) ? 1 : 0);
  const forms = inNamingOrder(
    ruled.sort((a, b) => turnOf(a) - turnOf(b)),
    rules,
  ).sort((a, b) => turnOf(a) - turnOf(b));
  const wishes = forms.map((form) => !whyNot(form) && !form.rule?.name && takeName(form, new Set()).name);
  const taken = new Set<string>();
  return forms.map((form, i) => {
    const { action, rule } = form;
    const refusal = whyNot(form);
    const { name } = takeName(form, refusal ? new Set() : taken);
    const isElsewhere = action?.origin === url.origin && action.pathname !== url.pathname;
    return {
      selector: selectorOf(all.find(({ element }) => element === form.element) ?? form, all),
      name,
      listedAs: rule?.selector,
      hasNamesakes: (!!wishes[i] && wishes.filter((wish) => wish === wishes[i]).length > 1) || undefined,
      label: form.label || form.button,
      fields: form.fields.map(({ key }) => key),
      action: isElsewhere ? action.pathname + action.search : undefined,
      refusal,
    };
  });
}

export const survey: Survey<FormsOptions, { count: number }, FormSighting[]> = {
  page: lookAtPage,
  finish(site) {
    const found = new Map<string, SurveyedForm & { pages: string[] }>();
    for (const { path } of site.pages) {
      const keyed = site.findings
        .get(path)
        ?.map((form) => [`${form.selector} ${form.fields} ${form.name} ${form.refusal}`, form] as const);
      for (const [key, form] of new Map(keyed?.reverse())) {
        const known = found.get(key) ?? { ...form, example: path, pageCount: 0, pages: [] };
        if (++known.pageCount <= MAX_LISTED_PAGES) known.pages.push(path);
        found.set(key, known);
      }
    }
    const forms = [...found.values()].sort((a, b) => b.pageCount - a.pageCount).slice(0, MAX_SURVEYED_FORMS);
    const needsPages = (form: SurveyedForm) =>
      form.pageCount <= MAX_LISTED_PAGES && forms.some((other) => other !== form && other.name === form.name);
    site.write(
      FORMS_FILE,
      JSON.stringify(forms.map((form) => (needsPages(form) ? form : { ...form, pages: undefined }))),
    );
    return { count: forms.length };
  },
};

/** The distinct forms in the crawled HTML, the most widespread first. */
export async function surveyedForms(snapshot: Snapshot, access: Access): Promise<SurveyedForm[]> {
  const forms = (await snapshot.load(`forms/${FORMS_FILE}`, parseJson<SurveyedForm[]>)) ?? [];
  const isExcluded = (action?: string) => !!action && access.isExcluded(new URL(`http://site${action}`));
  return forms.map((form) => (!form.refusal && isExcluded(form.action) ? { ...form, refusal: "excluded" } : form));
}
