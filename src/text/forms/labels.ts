import type { Control } from "./controls.ts";
import { ariaLabelOf, asLabel, descendants, lineage, type Markup, rawTextOf, siblingOf, textOf } from "./markup.ts";

const CONTROL_TAGS = /^(input|select|textarea|button)$/;
const HEADING_TAGS = /^h[1-6]$/;
/** How many wrappers may stand between an element and the text that introduces it. */
const NEARBY_LEVELS = 3;
/** Libraries wrap a widget in more. */
const WIDGET_LEVELS = 7;
/** Classes of the parts of a menu that show its value, which is no label. */
const SHOWS_VALUE = /placeholder|value|chip|tag\b|a11y|selection|selected|content-item|toolbar/i;
const WIDGET_ROLE = /^(combobox|checkbox|switch|radio|slider|textbox|spinbutton)$/;

/** An attribute of a control, or of the web component around it. */
export function inherited<E>(markup: Markup<E>, control: E, name: string): string | undefined {
  const host = markup.host(control);
  return (host && markup.attribute(host, name)) || markup.attribute(control, name);
}

/** The first thing with text before an element, or after it, short of another control. */
function neighbour<E>(markup: Markup<E>, element: E, end: E | undefined, side: "before" | "after", isWidget: boolean) {
  for (const start of lineage(markup, element, end).slice(0, isWidget ? WIDGET_LEVELS : NEARBY_LEVELS)) {
    const parent = markup.parent(start);
    const siblings = parent ? markup.children(parent) : [];
    const at = siblings.indexOf(start);
    for (const sibling of side === "before" ? siblings.slice(0, at).reverse() : siblings.slice(at + 1)) {
      if (typeof sibling === "string") {
        if (asLabel(sibling)) return sibling;
      } else if (markup.attribute(sibling, "type") !== "hidden") {
        if (isWidget && SHOWS_VALUE.test(markup.attribute(sibling, "class") ?? "")) continue;
        const parts = [sibling, ...descendants(markup, sibling)];
        if (
          parts.some(
            (part) => CONTROL_TAGS.test(markup.tag(part)) || WIDGET_ROLE.test(markup.attribute(part, "role") ?? ""),
          )
        )
          return undefined;
        if (textOf(markup, sibling)) return sibling;
      }
    }
  }
  return undefined;
}

function textBeside<E>(markup: Markup<E>, control: E, form: E, side: "before" | "after", isWidget = false): string {
  const found = neighbour(markup, control, form, side, isWidget);
  const text = typeof found === "string" ? asLabel(found) : textOf(markup, found);
  // What was cut is a paragraph, not a label.
  return text.endsWith("…") ? "" : text;
}

/** Its ARIA name, or its `<label>`. A label that wraps a widget also holds the widget's value, which is left out. */
function givenName<E>(markup: Markup<E>, element: E, widget?: E): string | undefined {
  const labels = markup.labels(element).map((label) => asLabel(rawTextOf(markup, label, widget)));
  return ariaLabelOf(markup, element) || labels.find(Boolean);
}

export function controlLabel<E>(markup: Markup<E>, control: E, form: E): string {
  const host = markup.host(control);
  const named = (element: E) => givenName(markup, element);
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

export function widgetLabel<E>(markup: Markup<E>, { element, backing, widget }: Control<E>, form: E): string {
  const parts = descendants(markup, element);
  // A code editor's own textarea is named after the cursor's place.
  const inner = parts.filter(
    (part) => markup.tag(part) !== "textarea" && /^(combobox|textbox)$/.test(markup.attribute(part, "role") ?? ""),
  );
  // A label may point at the hidden control, at a part of the widget, or at a wrapper of it.
  const wrappers = lineage(markup, element, form).slice(1, NEARBY_LEVELS);
  const named = [backing, element, ...inner].map((at) => at && givenName(markup, at, element)).find(Boolean);
  if (named) return named;
  if (widget === "tick") {
    const own = textOf(markup, element) || markup.attribute(element, "aria-posinset");
    const side = markup.attribute(element, "role") === "switch" ? "before" : "after";
    return own || textBeside(markup, element, form, side, true) || textBeside(markup, element, form, "before", true);
  }
  const ofWrapper = wrappers.flatMap((at) => (markup.attribute(at, "id") ? markup.labels(at) : []));
  const hint = (name: string) =>
    [backing, element].map((at) => at && asLabel(markup.attribute(at, name))).find(Boolean);
  const first = backing && siblingOf(markup, backing, 1) === element ? backing : element;
  return (
    textOf(markup, ofWrapper[0]) ||
    (widget === "picker" && hint("placeholder")) ||
    textBeside(markup, first, form, "before", true) ||
    (["placeholder", "aria-placeholder", "data-placeholder", "title"].map(hint).find(Boolean) ?? "")
  );
}

/** The question that a group of radios or checkboxes answers, given its first control. */
export function groupLabel<E>(markup: Markup<E>, first: E, form: E): string {
  for (const ancestor of lineage(markup, first, form).slice(1)) {
    const legend = markup
      .children(ancestor)
      .find((child) => typeof child !== "string" && markup.tag(child) === "legend");
    if (legend && typeof legend !== "string") return textOf(markup, legend);
    const isGroup = markup.attribute(ancestor, "role")?.endsWith("group");
    const isLabelled =
      markup.attribute(ancestor, "id") &&
      markup.labels(ancestor).some((label) => markup.attribute(label, "for") === markup.attribute(ancestor, "id"));
    if (isGroup || isLabelled) return givenName(markup, ancestor) ?? textBeside(markup, ancestor, form, "before");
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
    let at = siblingOf(markup, form, -1);
    for (let step = 1; at && step < NEARBY_LEVELS && !isHeading(at) && markup.tag(at) !== "form"; step++)
      at = siblingOf(markup, at, -1);
    return at && isHeading(at) ? at : undefined;
  };
  return ariaLabelOf(markup, form) || textOf(markup, parts.find(isHeading) ?? headingBefore());
}
