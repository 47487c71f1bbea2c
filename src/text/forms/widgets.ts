// What an element is to a visitor who fills a form: a native control, or a widget that a script drives.
import { isNotation } from "./dates.ts";
import { EDITOR_CLASS, MENU_CLASS, PICKER_CLASS } from "./libraries.ts";
import { ariaLabelOf, descendants, lineage, type Markup, siblingOf, textOf, wordsOf } from "./markup.ts";

/** `tick` is a checkbox, switch or radio; `list` an open list of options; `segments` a date typed part by part. */
export type Widget = "menu" | "list" | "tick" | "slider" | "segments" | "picker" | "editor";

export interface Kind {
  /** An input's type, or `select`, `textarea` or `custom`. A widget has the type of the control it stands for. */
  type: string;
  widget?: Widget;
}

export type Segment = "year" | "month" | "day" | "hour" | "minute" | "second" | "period";

const DATE_WORDS = /\b(date|day|birth\w*|due|deadline|arrival|departure|check (in|out)|datum|data|fecha)\b|日付|日期/;
const TIME_WORDS = /\b(time|hour|uhrzeit|ora|hora|heure)\b|時刻|时间/;
/** The input and the wrappers that may carry a date picker's class. */
const PICKER_LEVELS = 3;

export function controlType<E>(markup: Markup<E>, element: E): string | undefined {
  const tag = markup.tag(element);
  if (tag === "select" || tag === "textarea") return tag;
  if (tag !== "input" && tag !== "button") return markup.isCustomControl(element) ? "custom" : undefined;
  const type = markup.attribute(element, "type")?.toLowerCase();
  if (tag === "input") return type || "text";
  return type === "button" || type === "reset" ? type : "submit";
}

/** A date field's parts, told apart by their ranges, since their labels are in any language. */
export function segmentsOf<E>(markup: Markup<E>, group: E): Map<Segment, E> {
  const parts = descendants(markup, group).filter((part) => markup.attribute(part, "role") === "spinbutton");
  const maxima = parts.map((part) => Number(markup.attribute(part, "aria-valuemax") ?? 0));
  const found = new Map<Segment, E>();
  for (const [i, part] of parts.entries()) {
    const most = maxima[i] ?? 0;
    if (markup.tag(part) === "input") return new Map();
    if (most > 59) found.set("year", part);
    else if (most === 59) found.set(found.has("minute") ? "second" : "minute", part);
    else if (most >= 28) found.set("day", part);
    else if (maxima[i + 1] === 59) found.set("hour", part);
    else found.set(most === 12 && !found.has("month") && maxima.some((other) => other > 59) ? "month" : "period", part);
  }
  return found;
}

function segmentedType<E>(markup: Markup<E>, group: E): string | undefined {
  const parts = descendants(markup, group);
  // The two ends of a range, or a whole section of the form, are no one date.
  const hasInnerGroup = parts.some((part) => markup.attribute(part, "role") === "group");
  const segments = hasInnerGroup ? undefined : segmentsOf(markup, group);
  const hasTime = segments?.has("hour");
  if (!segments?.has("year") || !segments.has("month")) return hasTime ? "time" : undefined;
  return hasTime ? "datetime-local" : segments.has("day") ? "date" : "month";
}

function namingOf<E>(markup: Markup<E>, element: E): string {
  const attributes = ["name", "id", "placeholder"].map((name) => markup.attribute(element, name) ?? "");
  const labels = markup.labels(element).map((label) => textOf(markup, label));
  return wordsOf([...attributes, ariaLabelOf(markup, element), ...labels].join(" "));
}

function textInputKind<E>(markup: Markup<E>, input: E, type: string): Kind {
  const attribute = (name: string) => markup.attribute(input, name);
  const isReadOnly = attribute("readonly") !== undefined;
  const classes = lineage(markup, input)
    .slice(0, PICKER_LEVELS)
    .map((at) => markup.attribute(at, "class") ?? "");
  // flatpickr hides the input that it was given, and draws another after it.
  const before = siblingOf(markup, input, -1);
  if (before && markup.attribute(before, "type") === "hidden") classes.push(markup.attribute(before, "class") ?? "");
  const hasCalendar =
    classes.some((names) => PICKER_CLASS.test(names)) ||
    attribute("data-provide") === "datepicker" ||
    isNotation(attribute("placeholder") ?? "") ||
    (isReadOnly && attribute("role") !== "combobox" && !attribute("value") && DATE_WORDS.test(namingOf(markup, input)));
  if (hasCalendar) {
    const naming = namingOf(markup, input);
    return { type: TIME_WORDS.test(naming) && !DATE_WORDS.test(naming) ? "time" : "date", widget: "picker" };
  }
  if (attribute("role") === "spinbutton") return { type: "number" };
  if (attribute("role") !== "combobox" && !/list|both/.test(attribute("aria-autocomplete") ?? "")) return { type };
  // Libraries use `type="search"` for a menu's filter. A search box has a name.
  return { type: isReadOnly ? "select" : attribute("name") ? type : "text", widget: "menu" };
}

function opensCalendar<E>(markup: Markup<E>, button: E): boolean {
  if (markup.labels(button).length === 0) return false;
  const hasIcon = descendants(markup, button).some((part) => /calendar/.test(markup.attribute(part, "class") ?? ""));
  return hasIcon || DATE_WORDS.test(namingOf(markup, button));
}

export function kindOf<E>(markup: Markup<E>, element: E): Kind | undefined {
  const attribute = (name: string) => markup.attribute(element, name);
  const type = controlType(markup, element);
  const tag = markup.tag(element);
  if (tag === "input" && (type === "text" || type === "search")) return textInputKind(markup, element, type);
  if (type && tag !== "button" && type !== "custom") return { type };

  const role = attribute("role");
  const classes = attribute("class") ?? "";
  const isEditable = /^(true|plaintext-only|)$/.test(attribute("contenteditable") ?? "false");
  if (EDITOR_CLASS.test(classes) || (isEditable && role !== "spinbutton"))
    return { type: "textarea", widget: "editor" };
  if (type === "custom") return { type };
  if (role === "checkbox" || role === "switch") return { type: "checkbox", widget: "tick" };
  if (role === "radio") return { type: "radio", widget: "tick" };
  if (role === "slider") return { type: "range", widget: "slider" };
  if (role === "combobox" || attribute("aria-haspopup") === "listbox" || MENU_CLASS.test(classes))
    return { type: "select", widget: "menu" };
  if (role === "listbox" && ariaLabelOf(markup, element)) return { type: "select", widget: "list" };
  if (attribute("aria-haspopup") === "dialog" && opensCalendar(markup, element))
    return { type: "date", widget: "picker" };
  const segmented = role === "group" && segmentedType(markup, element);
  if (segmented) return { type: segmented, widget: "segments" };
  return type ? { type } : undefined;
}
