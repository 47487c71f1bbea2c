// Reads forms from parsed HTML, where there is no live page.
import { type AnyNode, type Document, Element } from "domhandler";
import { classMeaning, isOutOfSight } from "../content/hidden.ts";
import { findElement, isElement, isText, parentOf } from "../tree.ts";
import { MAX_FORMS } from "./distinct.ts";
import { type Form, readForm } from "./form.ts";
import { descendants, lineage, type Markup } from "./markup.ts";
import { meaningfulWords } from "./naming.ts";

export const isUnseen = (element: Element) =>
  element.attribs["aria-hidden"] === "true" || isOutOfSight(element, classMeaning(element.attribs.class ?? ""));

/** Looks for labels and ids within one form, which spares a walk of the whole page. */
export function markupOf(form: Element, top: Element): Markup<Element> {
  const markup: Markup<Element> = {
    tag: ({ name }) => name,
    attribute: ({ attribs }, name) => attribs[name],
    parent: (element) => parentOf(element) ?? (element === top ? undefined : top),
    children: ({ children }) =>
      children
        .filter((child) => isElement(child) || isText(child))
        .map((child) => (isText(child) ? child.data : child)),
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
