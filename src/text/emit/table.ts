import type { Element } from "domhandler";
import { findElement, headingLevel, isCell, isElement, isText, tagOf } from "../tree.ts";
import { isGutter } from "./code.ts";
import { checkMarkdownLength } from "./writer.ts";

export interface Table {
  /** The caption, and whatever else stands in the table outside its cells. */
  strays: Element["children"];
  rows: Row[];
}

interface Row {
  element: Element;
  cells: Element[];
  isHeader: boolean;
}

/** Spans and padding may make a table this many times its number of cells; past that, spans are ignored. */
const MAX_GROWTH = 8;
/** A cell that spans rows is repeated in each, so that every row reads alone, unless it is longer than this. */
const MAX_REPEATED_LENGTH = 80;
/** What even the smallest table may grow to. */
const MIN_CELL_BUDGET = 256;
/** With fewer rows, one column is a stack of boxes rather than data, even under a header. */
const MIN_COLUMN_ROWS = 3;
/** With fewer rows, a table that has one filled cell in each is a box with a margin. */
const MIN_SPARSE_ROWS = 4;

const isHeaderCell = (cell: Element) => tagOf(cell) === "th";

export function readTable(table: Element, skipped: ReadonlySet<Element>): Table {
  const strays: Table["strays"] = [];
  const rows: Row[] = [];
  const footer: Row[] = [];
  // Libraries wrap the rows of a grid in any number of boxes.
  const isGrid = table.name !== "table";
  function collect(parent: Element, into: Row[], outerRow?: Row): void {
    let row = outerRow;
    for (const node of parent.children) {
      if (!isElement(node)) strays.push(node);
      else if (skipped.has(node) && !isCell(node)) continue;
      else if (isCell(node)) {
        if (!row) {
          row = { element: parent, cells: [], isHeader: false };
          into.push(row);
        }
        if (!isGutter(node)) row.cells.push(node);
      } else if (tagOf(node) === "tr") {
        const next = { element: node, cells: [], isHeader: parent.name === "thead" };
        into.push(next);
        collect(node, into, next);
      } else if (/^(?:thead|tbody|tfoot|form)$/.test(node.name) || (isGrid && findElement(node, isCell)))
        collect(node, node.name === "tfoot" ? footer : into, row);
      else strays.push(node);
    }
  }
  collect(table, rows);
  return { strays, rows: [...rows, ...footer].filter(({ cells }) => cells.length > 0) };
}

/** Whether the table arranges the page rather than data, so that its cells read best one after another. */
export function isLayout(table: Element, { rows }: Table, skipped: ReadonlySet<Element>): boolean {
  if (/^(?:presentation|none)$/.test(table.attribs.role ?? "")) return true;
  if (!rows.some(({ cells }) => cells.length > 1))
    return rows.length < MIN_COLUMN_ROWS || !rows[0]?.cells.some(isHeaderCell);
  if (rows.length > 1 && rows[0] && rows[0].cells.length > 1 && isHeaderRow(rows[0])) return false;
  const held = { headings: 0, tables: 0, code: 0, blocks: 0 };
  function holdsText(parent: Element): boolean {
    let hasText = false;
    for (const node of parent.children) {
      if (isText(node)) hasText ||= /\S/.test(node.data);
      if (!isElement(node) || skipped.has(node)) continue;
      if (headingLevel(node)) held.headings++;
      else if (node.name === "pre") held.code++;
      else if (node.name === "p" || node.name === "li") held.blocks++;
      if (node.name === "table") held.tables++;
      else hasText = holdsText(node) || hasText;
    }
    return hasText;
  }
  const filled = rows.map(({ cells }) => cells.filter((cell) => !skipped.has(cell) && holdsText(cell)).length);
  if (held.headings > 0 || held.tables > 0) return true;
  // A note with an icon beside it, or a page with an empty margin.
  if (filled.every((count) => count < 2) && rows.length < MIN_SPARSE_ROWS) return true;
  return rows.length === 1 && (held.code > 0 || held.blocks > 2 * (filled[0] ?? 0));
}

const isHeaderRow = ({ cells, isHeader }: Row) =>
  isHeader || cells.every((cell, index) => isHeaderCell(cell) || (index === 0 && cell.children.length === 0));

/** A GFM table. `contents` holds each cell's Markdown, on one line. */
export function tableMarkdown({ rows }: Table, contents: string[][]): string {
  const budget = MIN_CELL_BUDGET + MAX_GROWTH * contents.reduce((count, cells) => count + cells.length, 0);
  const hasSpans = rows.some(({ cells }) => cells.some(({ attribs }) => attribs.colspan ?? attribs.rowspan));
  const grid = (hasSpans && spreadSpans(rows, contents, budget)) || contents;
  const width = grid.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const isPadded = width * grid.length <= budget;
  let length = 0;
  const line = (cells: string[], pad: boolean) => {
    let text = "|";
    for (let index = 0; index < (pad ? width : cells.length); index++) {
      const cell = cells[index];
      text += cell ? ` ${cell.replaceAll("|", "\\|")} |` : " |";
    }
    length += text.length;
    checkMarkdownLength(length);
    return text;
  };
  // GFM needs a header. A row of data must not pose as one, so a table without gets an empty one.
  const hasHeader =
    rows.length === 1 ||
    (!!rows[0] && isHeaderRow(rows[0])) ||
    !!contents[0]?.every((cell) => /^\*\*.+\*\*$/.test(cell));
  const body = grid.slice(hasHeader ? 1 : 0).filter((cells) => cells.some(Boolean));
  return [
    line((hasHeader && grid[0]) || [], true),
    `|${" --- |".repeat(width)}`,
    ...body.map((cells) => line(cells, isPadded)),
  ].join("\n");
}

function spreadSpans(rows: Row[], contents: string[][], budget: number): string[][] | undefined {
  const grid: string[][] = rows.map(() => []);
  const spanOf = (value: string | undefined) => Math.max(1, Number.parseInt(value ?? "", 10) || 1);
  const widest = rows.reduce((count, { cells }) => Math.max(count, cells.length), 0);
  let room = budget;
  for (const [y, { cells }] of rows.entries()) {
    let x = 0;
    for (const [index, { attribs }] of cells.entries()) {
      while (grid[y]?.[x] !== undefined) x++;
      const text = contents[y]?.[index] ?? "";
      // Authors write colspan="100" to mean "the rest of the row".
      const across = Math.min(spanOf(attribs.colspan), index === cells.length - 1 ? Math.max(1, widest - x) : budget);
      const down = attribs.rowspan === "0" ? rows.length - y : Math.min(spanOf(attribs.rowspan), rows.length - y);
      room -= across * down;
      if (room < 0 || x * rows.length > budget) return undefined;
      for (const [below, row] of grid.slice(y, y + down).entries()) {
        for (let step = 0; step < across; step++) {
          row[x + step] = step === 0 && (below === 0 || text.length <= MAX_REPEATED_LENGTH) ? text : "";
        }
      }
      x += across;
    }
  }
  return grid;
}
