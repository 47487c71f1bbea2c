import { ariaLabelOf, asLabel, descendants, lineage, type Markup, textOf } from "./markup.ts";

const CONTROL_TAGS = /^(input|select|textarea|button)$/;
const HEADING_TAGS = /^h[1-6]$/;
/** How many wrappers may stand between an element and the text that introduces it. */
const NEARBY_LEVELS = 3;

/** An attribute of a control, or of the web component around it. */
export function inherited<E>(markup: Markup<E>, control: E, name: string): string | undefined {
  const host = markup.host(control);
  return (host && markup.attribute(host, name)) || markup.attribute(control, name);
}

/** The first thing with text before an element, or after it, short of another control. */
function neighbour<E>(markup: Markup<E>, element: E, end: E | undefined, side: "before" | "after") {
  for (const start of lineage(markup, element, end).slice(0, NEARBY_LEVELS)) {
    const parent = markup.parent(start);
    const siblings = parent ? markup.children(parent) : [];
    const at = siblings.indexOf(start);
    for (const sibling of side === "before" ? siblings.slice(0, at).reverse() : siblings.slice(at + 1)) {
      if (typeof sibling === "string") {
        if (asLabel(sibling)) return sibling;
      } else if (markup.attribute(sibling, "type") !== "hidden") {
        const parts = [sibling, ...descendants(markup, sibling)];
        if (parts.some((part) => CONTROL_TAGS.test(markup.tag(part)))) return undefined;
        if (textOf(markup, sibling)) return sibling;
      }
    }
  }
  return undefined;
}

function textBeside<E>(markup: Markup<E>, control: E, form: E, side: "before" | "after"): string {
  const found = neighbour(markup, control, form, side);
  const text = typeof found === "string" ? asLabel(found) : textOf(markup, found);
  // What was cut is a paragraph, not a label.
  return text.endsWith("…") ? "" : text;
}

export function controlLabel<E>(markup: Markup<E>, control: E, form: E): string {
  const host = markup.host(control);
  const named = (element: E) =>
    ariaLabelOf(markup, element) ||
    markup
      .labels(element)
      .map((label) => textOf(markup, label))
      .find(Boolean);
  const attribute = (name: string) => asLabel(inherited(markup, control, name));
  const isTicked = /^(checkbox|radio)$/i.test(attribute("type"));
  return (
    named(control) ||
    (host && named(host)) ||
    attribute("label") ||
    attribute("placeholder") ||
    attribute("title") ||
    textBeside(markup, control, form, isTicked ? "after" : "before")
  );
}

/** The question that a group of radios or checkboxes answers, given its first control. */
export function groupLabel<E>(markup: Markup<E>, first: E, form: E): string {
  for (const ancestor of lineage(markup, first, form).slice(1)) {
    const legend = markup
      .children(ancestor)
      .find((child) => typeof child !== "string" && markup.tag(child) === "legend");
    if (legend && typeof legend !== "string") return textOf(markup, legend);
    if (markup.attribute(ancestor, "role")?.endsWith("group")) return ariaLabelOf(markup, ancestor);
  }
  return textBeside(markup, first, form, "before");
}

export const buttonLabel = <E>(markup: Markup<E>, button: E): string =>
  ariaLabelOf(markup, button) ||
  textOf(markup, button) ||
  asLabel(["value", "alt", "title"].map((name) => markup.attribute(button, name)).find(Boolean));

/** What the page calls the form: its accessible name, or the heading in or just before it. */
export function formLabel<E>(markup: Markup<E>, form: E, parts: E[]): string {
  const isHeading = (element: E) => HEADING_TAGS.test(markup.tag(element));
  const headingBefore = () => {
    const siblings = markup.children(markup.parent(form) ?? form);
    const before = siblings.slice(0, Math.max(0, siblings.indexOf(form))).filter((node) => typeof node !== "string");
    const nearest = (before as E[])
      .slice(-NEARBY_LEVELS)
      .findLast((node) => isHeading(node) || markup.tag(node) === "form");
    return nearest && isHeading(nearest) ? nearest : undefined;
  };
  return ariaLabelOf(markup, form) || textOf(markup, parts.find(isHeading) ?? headingBefore());
}
