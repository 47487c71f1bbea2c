import { shorten } from "../../core/shorten.ts";
import type { Control } from "./controls.ts";
import { labelOf } from "./fields.ts";
import { descendants, lineage, type Markup, siblingOf, textOf } from "./markup.ts";

/** How far above a form its row may be. */
const ROW_LEVELS = 5;
const MAX_ROW_NAME_CHARS = 60;
/** Fewer ticks are the questions of a form. */
const MIN_SELECTORS = 3;
/** A table that only lays out a form has a cell for the tick and one for its words. */
const LAYOUT_CELLS = 2;
const NOT_A_NAME = /^(label|button|select|textarea|script|style|svg|legend)$/;

function firstWords<E>(markup: Markup<E>, element: E): string {
  for (const child of markup.children(element)) {
    const isText = typeof child === "string";
    const text = isText ? child : NOT_A_NAME.test(markup.tag(child)) ? "" : firstWords(markup, child);
    if (/\p{L}/u.test(text)) return text;
  }
  return "";
}

/** What the row or card around a form is about, where the rows beside it have forms too. */
export function rowName<E>(markup: Markup<E>, form: E): string {
  const isAlike = (row: E, other: E | undefined) => {
    if (!other || markup.tag(other) !== markup.tag(row)) return false;
    const isRow = /^(tr|li|article)$/.test(markup.tag(row));
    if (!isRow && markup.attribute(other, "class") !== markup.attribute(row, "class")) return false;
    return [other, ...descendants(markup, other)].some((part) => /^(form|input|select)$/.test(markup.tag(part)));
  };
  for (const row of lineage(markup, form).slice(0, ROW_LEVELS)) {
    if (!isAlike(row, siblingOf(markup, row, -1)) && !isAlike(row, siblingOf(markup, row, 1))) continue;
    const parts = descendants(markup, row);
    const textIn = (tags: RegExp) =>
      parts
        .filter((part) => tags.test(markup.tag(part)))
        .map((part) => textOf(markup, part))
        .find((text) => /\p{L}/u.test(text));
    const name = textIn(/^(h[1-6]|th)$/) ?? (firstWords(markup, row) || textIn(/^a$/));
    if (name) return shorten(name, MAX_ROW_NAME_CHARS);
  }
  return "";
}

/** The ticks that pick records from a list. They ask no question, so they are no fields. */
export function rowSelectors<E>(markup: Markup<E>, form: E, controls: Control<E>[]): E[] {
  const isRow = (at: E) => markup.tag(at) === "tr" || markup.attribute(at, "role") === "row";
  const isRecord = (row: E) =>
    markup.children(row).filter((cell) => typeof cell !== "string").length > LAYOUT_CELLS ||
    descendants(markup, row).some((part) => markup.tag(part) === "a");
  const ticks = controls.filter(({ type }) => type === "checkbox");
  if (ticks.length < MIN_SELECTORS) return [];
  const selectors = ticks.filter((tick) => {
    const row = lineage(markup, tick.element, form).find(isRow);
    if (row && isRecord(row)) return !markup.labels(tick.element).some((label) => textOf(markup, label));
    // A colour swatch has a label with no words.
    return markup.labels(tick.element).length === 0 && !labelOf(markup, tick, form);
  });
  return selectors.length < MIN_SELECTORS ? [] : selectors.map(({ element }) => element);
}
