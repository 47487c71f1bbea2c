import { shorten } from "../../core/shorten.ts";
import { descendants, lineage, type Markup, siblingOf, textOf } from "./markup.ts";

/** How far above a form its row may be. */
const ROW_LEVELS = 5;
const MAX_ROW_NAME_CHARS = 60;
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
