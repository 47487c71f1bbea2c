import type { Document } from "domhandler";
import type { Access } from "../../core/access.ts";
import type { Survey } from "../../core/pack.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import { distinctForms } from "../../text/forms/distinct.ts";
import type { Refusal } from "../../text/forms/form.ts";
import { defaultName, numbered } from "../../text/forms/naming.ts";
import { readPageForms, selectorOf } from "../../text/forms/parsed.ts";
import type { FormsOptions } from "./options.ts";

export interface FormSighting {
  /** For an entry of `packs.forms.list`. */
  selector: string;
  /** The tool's name unless the owner gives one. */
  name: string;
  label: string;
  fields: string[];
  /** Path and query that it is sent to, if that is another page of the site. */
  action?: string;
  /** Why it is not offered, as far as the HTML tells. */
  refusal?: Refusal | "excluded";
}

export interface SurveyedForm extends FormSighting {
  /** The path of one page that has it. */
  example: string;
  pageCount: number;
}

const FORMS_FILE = "forms.json";
const MAX_SURVEYED_FORMS = 200;

function lookAtPage(root: Document, url: URL): FormSighting[] | undefined {
  const all = readPageForms(root, url);
  if (all.length === 0) return undefined;
  const taken = new Set<string>();
  return distinctForms(all).map((form) => {
    const { action, refusal } = form;
    const name = refusal ? defaultName(form) : numbered(defaultName(form), (name) => taken.has(name));
    if (!refusal) taken.add(name);
    const isElsewhere = action?.origin === url.origin && action.pathname !== url.pathname;
    return {
      selector: selectorOf(form, all),
      name,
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
    const found = new Map<string, SurveyedForm>();
    for (const { path } of site.pages) {
      const keyed = site.findings.get(path)?.map((form) => [`${form.selector} ${form.fields}`, form] as const);
      for (const [key, form] of new Map(keyed?.reverse())) {
        const known = found.get(key) ?? { ...form, example: path, pageCount: 0 };
        known.pageCount++;
        found.set(key, known);
      }
    }
    const forms = [...found.values()].sort((a, b) => b.pageCount - a.pageCount).slice(0, MAX_SURVEYED_FORMS);
    site.write(FORMS_FILE, JSON.stringify(forms));
    return { count: forms.length };
  },
};

/** The distinct forms in the crawled HTML, the most widespread first. The owner's `list` is not applied. */
export async function surveyedForms(snapshot: Snapshot, access: Access): Promise<SurveyedForm[]> {
  const forms = (await snapshot.load(`forms/${FORMS_FILE}`, parseJson<SurveyedForm[]>)) ?? [];
  const isExcluded = (action?: string) => !!action && access.isExcluded(new URL(`http://site${action}`));
  return forms.map((form) => (!form.refusal && isExcluded(form.action) ? { ...form, refusal: "excluded" } : form));
}
