import { shorten } from "../../core/shorten.ts";

/** A tree of elements: the live page or a crawled one. The rules for forms are written against this, once. */
export interface Markup<E> {
  tag(element: E): string;
  attribute(element: E, name: string): string | undefined;
  parent(element: E): E | undefined;
  /** Elements and text. */
  children(element: E): (E | string)[];
  /** A quick way to `siblingOf`, for lists of thousands. Null where there is no sibling, undefined where it cannot tell. */
  sibling?(element: E, step: -1 | 1): E | null | undefined;
  byId(near: E, id: string): E | undefined;
  labels(control: E): E[];
  /** The web component that a control is the inside of. */
  host(control: E): E | undefined;
  /** A web component that takes part in forms by itself. */
  isCustomControl(element: E): boolean;
  /** Whether a visitor can see and reach the control. */
  isShown(control: E, form: E): boolean;
}

const MAX_LABEL_CHARS = 150;
const NOT_LABEL_TAGS = /^(select|textarea|script|style|svg|output|template|datalist)$/;
/** Messages and counters change as the visitor types. */
const FEEDBACK = /error|invalid|feedback|counter|not-valid/i;

export function descendants<E>(markup: Markup<E>, element: E, found: E[] = []): E[] {
  for (const child of markup.children(element)) {
    if (typeof child === "string") continue;
    found.push(child);
    if (markup.tag(child) !== "select") descendants(markup, child, found);
  }
  return found;
}

export function rawTextOf<E>(markup: Markup<E>, element: E, skipped?: E): string {
  const textOf = (child: E | string) => {
    if (typeof child === "string") return child;
    const isFeedback =
      markup.attribute(child, "role") === "alert" ||
      markup.attribute(child, "aria-live") ||
      FEEDBACK.test(markup.attribute(child, "class") ?? "");
    const isHidden =
      markup.attribute(child, "hidden") !== undefined || /display: ?none/.test(markup.attribute(child, "style") ?? "");
    if (child === skipped || isFeedback || isHidden || NOT_LABEL_TAGS.test(markup.tag(child))) return "";
    return markup.attribute(child, "alt") ?? rawTextOf(markup, child, skipped);
  };
  return markup.children(element).map(textOf).join("");
}

/** Without the colon and the star of a required field. */
export const asLabel = (text = ""): string =>
  shorten(text, MAX_LABEL_CHARS).replace(/^[*＊ ]+|[*＊:： ]+$|\s\(?\d+ ?\/ ?\d{2,}\)?$/g, "");

export const textOf = <E>(markup: Markup<E>, element: E | undefined): string =>
  element ? asLabel(rawTextOf(markup, element)) : "";

const isMenuButton = <E>(markup: Markup<E>, element: E) =>
  markup.attribute(element, "role") === "combobox" || markup.attribute(element, "aria-haspopup") === "listbox";

export function ariaLabelOf<E>(markup: Markup<E>, element: E): string {
  const ids = markup.attribute(element, "aria-labelledby")?.split(/\s+/) ?? [];
  // A menu's name often includes the part of it that shows its value.
  const isValue = (label: E) => lineage(markup, label).includes(element) && isMenuButton(markup, element);
  const labels = ids.flatMap((id) => markup.byId(element, id) ?? []).filter((label) => !isValue(label));
  const referenced = labels.map((label) => textOf(markup, label)).join(" ");
  return asLabel(referenced) || asLabel(markup.attribute(element, "aria-label"));
}

/** The element and its ancestors, innermost first, up to but without `end`. */
export function lineage<E>(markup: Markup<E>, element: E, end?: E): E[] {
  const line: E[] = [];
  for (let at: E | undefined = element; at && at !== end; at = markup.parent(at)) line.push(at);
  return line;
}

/** The element just before (-1) or after (1) this one. */
export function siblingOf<E>(markup: Markup<E>, element: E, step: -1 | 1): E | undefined {
  const known = markup.sibling?.(element, step);
  if (known !== undefined) return known ?? undefined;
  const parent = markup.parent(element);
  const siblings = parent ? markup.children(parent).filter((node): node is E => typeof node !== "string") : [];
  return siblings[siblings.indexOf(element) + step];
}

/** Lower-case words without accents: `dw__editForm` gives `dw edit form`. */
export const wordsOf = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
