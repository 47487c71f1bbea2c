import { type AnyNode, type Document, Element } from "domhandler";
import type { Access } from "../../core/access.ts";
import type { Survey } from "../../core/pack.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import { classMeaning, isHidden } from "../../text/content/hidden.ts";
import { findElement, isElement, isText, parentOf } from "../../text/tree.ts";
import { distinctForms, MAX_FORMS } from "./model/distinct.ts";
import { type Form, type Refusal, readForm } from "./model/form.ts";
import { descendants, lineage, type Markup } from "./model/markup.ts";
import { defaultName, meaningfulWords, numbered } from "./model/naming.ts";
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

const isUnseen = (element: Element) =>
  element.attribs["aria-hidden"] === "true" ||
  // As text, a textarea's content is never shown.
  isHidden(new Element("div", element.attribs), classMeaning(element.attribs.class ?? ""));

/** Looks for labels and ids within one form, which spares a walk of the whole page. */
export function markupOf(form: Element, top: Element): Markup<Element> {
  const markup: Markup<Element> = {
    tag: ({ name }) => name,
    attribute: ({ attribs }, name) => attribs[name],
    parent: (element) => parentOf(element) ?? (element === top ? undefined : top),
    children: ({ children }) =>
      children.flatMap((child): (Element | string)[] =>
        isElement(child) ? [child] : isText(child) ? [child.data] : [],
      ),
    byId: (_, id) => findElement(parentOf(form) ?? form, ({ attribs }) => attribs.id === id),
    labels: (control) =>
      labels
        .filter(({ attribs }) => attribs.for && attribs.for === control.attribs.id)
        .concat(lineage(markup, control, form).filter(({ name }) => name === "label")),
    host: () => undefined,
    isCustomControl: () => false,
    isShown: (control) =>
      /^(checkbox|radio)$/.test(control.attribs.type ?? "") || !lineage(markup, control, form).some(isUnseen),
  };
  const labels = descendants(markup, form).filter(({ name }) => name === "label");
  return markup;
}

function collectForms(nodes: AnyNode[], found: Element[]): Element[] {
  for (const node of nodes) {
    if (!isElement(node) || node.name === "template" || node.name === "noscript") continue;
    if (node.name === "form") found.push(node);
    else collectForms(node.children, found);
  }
  return found;
}

const quoted = (value: string) =>
  `"${value.replace(/["\\\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;

/** The plainest selector that fits none of the page's other kinds of form. */
export function selectorOf(form: Form<Element>, all: Form<Element>[]): string {
  const candidatesOf = ({ element: { attribs }, fields }: Form<Element>) => {
    const isPlain = (name = "") => /^[a-z][\w-]*$/i.test(name) && meaningfulWords(name);
    const field = fields.map(({ control }) => control.attribs.name).filter((name) => name !== undefined);
    return [
      ...(isPlain(attribs.id) ? [`form#${attribs.id}`] : []),
      ...(attribs.name ? [`form[name=${quoted(attribs.name)}]`] : []),
      ...(attribs.class ?? "")
        .split(/\s+/)
        .filter((name) => isPlain(name) && /form|search/i.test(name))
        .map((name) => `form.${name}`),
      ...(attribs.action?.match(/^(\/|https?:)/) ? [`form[action=${quoted(attribs.action)}]`] : []),
      ...field.map((name) => `form:has([name=${quoted(name)}])`),
    ];
  };
  const ofOthers = new Set(all.filter(({ shape }) => shape !== form.shape).flatMap(candidatesOf));
  const candidates = candidatesOf(form);
  return candidates.find((candidate) => !ofOthers.has(candidate)) ?? candidates[0] ?? "form";
}

export function readPageForms(root: Document, url: URL): Form<Element>[] {
  const elements = collectForms(root.children, []).slice(0, MAX_FORMS);
  if (elements.length === 0) return [];
  const head = findElement(root, ({ name }) => name === "head" || name === "body");
  const baseHref = head?.children.filter(isElement).find(({ name }) => name === "base")?.attribs.href ?? "";
  const base = URL.canParse(baseHref, url.href) ? new URL(baseHref, url).href : url.href;
  // HTML may leave out `<html>` and `<body>`.
  const top = new Element("body", {}, root.children);
  return elements.map((element) => {
    const markup = markupOf(element, top);
    return readForm(markup, element, descendants(markup, element), { url, base });
  });
}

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
