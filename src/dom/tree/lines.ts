// The tree as lines of text: a row on one line, with a bar between its cells.

import { attributeOf } from "../forms/elements.ts";
import { isItem } from "./context.ts";
import { nameOf, statesOf } from "./names.ts";
import { isDialog, isPart, lineOf, type Part, partsUnder, textOf, tidy } from "./part.ts";
import type { Screen } from "./screen.ts";
import { inSlices } from "./slices.ts";

export interface Line {
  pieces: (string | Part)[];
  /** The heading and the row of column names that it stands under. */
  over: Line[];
  isChrome: boolean;
  /** The table or list of which it is a row. */
  list?: Part;
  /** The text of its heading, which tells it from an equal line elsewhere. */
  section?: string;
}

/** A taller row of boxes is a layout of columns. */
const MAX_ROW_PX = { table: 250, boxes: 72 };
/** In a row of at least this many boxes, an empty one of this width is a cell. */
const GRID = { cells: 4, px: 40, slackPx: 8 };

/** A wrapper and the control in it are one thing to press. */
const WRAPPER_LEVELS = 4;
const MAX_TITLE_CHARS = 100;

/** The cells of a part that is drawn as one row. */
export function cellsOf(part: Part): Part[] | undefined {
  const isTableRow = part.role === "row";
  if (part.isInline || part.box.height > (isTableRow ? MAX_ROW_PX.table : MAX_ROW_PX.boxes)) return undefined;
  const cells = part.children.filter(isPart).filter(({ box, isUnseen }) => !isUnseen && (isTableRow || box.width > 0));
  const isBeside = ({ box }: Part, i: number) => {
    const before = cells[i - 1]?.box ?? { right: box.left, top: box.top, bottom: box.bottom };
    return box.left >= before.right - 2 && box.top <= before.bottom && before.top <= box.bottom;
  };
  const hasOwnText = part.children.some((child) => !isPart(child) && child.trim());
  return isTableRow ||
    (cells.length > 1 && !hasOwnText && cells.every((cell, i) => !cell.isInline && isBeside(cell, i)))
    ? cells
    : undefined;
}

/** A card's one heading. */
function titleOf(card: Part): Part | undefined {
  const [title, other] = isItem(card) ? partsUnder(card).filter(({ role }) => role === "heading") : [];
  return other ? undefined : title;
}

/** Its text is the name of a control, which shows that itself. */
const isLabel = ({ element }: Part) =>
  element.localName === "label" && !!(element as HTMLLabelElement).control?.checkVisibility();

function* linesUnder(root: Part, skipped: Set<Part>): Generator<void, Line[]> {
  const lines: Line[] = [];
  let pieces: Line["pieces"] = [];
  let [heading, columns]: (Line | undefined)[] = [];
  let section = "";
  const hoisted = new Set<Part>();
  let columnEdges: number[] = [];

  function end({ isChrome }: Part): Line | undefined {
    const isEmpty = pieces.every((piece) => !isPart(piece) && !/[^\s|#]/.test(tidy(piece)));
    const line = isEmpty
      ? undefined
      : { pieces, isChrome, section, over: [heading, columns].flatMap((over) => over ?? []) };
    if (line) lines.push(line);
    pieces = [];
    return line;
  }

  function* add(part: Part, isInRow: boolean, hasText: boolean): Generator<void, void> {
    if (part.isUnseen || (part !== root && skipped.has(part)) || hoisted.has(part)) return;
    yield;
    const breaks =
      !isInRow &&
      !part.isInline &&
      !(part.use && part.box.height < MAX_ROW_PX.boxes && part.box.width < (part.parent?.box.width ?? 0) / 2);
    if (breaks) end(part.parent ?? part);
    // A card's buttons may stand before its title, where they would seem to belong to the card above.
    const title = breaks && part.box.height > MAX_ROW_PX.boxes ? titleOf(part) : undefined;
    if (title) yield* add(title, false, hasText);
    if (title) hoisted.add(title);
    const cells = part.use ? undefined : cellsOf(part);
    const states = part.use || !/^(row|listitem)$/.test(part.role) ? [] : statesOf(part);
    pieces.push(
      part.role === "heading" && !isInRow ? "# " : part.isInline ? "" : " ",
      states.length > 0 ? `(${states.join(", ")}) ` : "",
      part.isStruck ? "~~" : "",
    );
    const outer =
      part.use &&
      lineOf(part)
        .slice(1, WRAPPER_LEVELS)
        .find(({ use }) => use);
    if (part.use && !(outer && nameOf(outer) === nameOf(part))) pieces.push(part);
    const showsText = hasText && !part.use && !isLabel(part);
    const keepsEmpty = (cell: Part) =>
      part.role === "row" || ((cells?.length ?? 0) >= GRID.cells && cell.box.width >= GRID.px);
    for (const child of cells ?? part.children) {
      const before = pieces.length;
      if (isPart(child)) yield* add(child, isInRow || !!cells || part.role === "heading" || !!part.use, showsText);
      else if (showsText) pieces.push(child);
      const isFilled = () => pieces.slice(before).some((piece) => isPart(piece) || piece.trim());
      if (cells && child !== cells.at(-1) && (keepsEmpty(child as Part) || isFilled())) pieces.push(" | ");
    }
    pieces.push(part.isStruck ? "~~" : "", part.isInline ? "" : " ");
    const line = breaks ? end(part) : undefined;
    if (line && (cells || part.role === "listitem")) line.list = part.parent;
    if (line && part.role === "heading") [heading, columns, section] = [line, undefined, textOf(part, MAX_TITLE_CHARS)];
    // A grid of boxes marks no header, so the first of the rows that line up is taken for it.
    const edges =
      (cells?.length ?? 0) >= GRID.cells ? cells?.map(({ box }) => Math.round(box.left / GRID.slackPx)) : undefined;
    const isNewGrid = !!edges && edges.filter((edge) => columnEdges.includes(edge)).length <= edges.length / 2;
    const isHeader = part.role === "row" ? cells?.some(({ role }) => role === "columnheader") : isNewGrid;
    if (line && isHeader) [line.over, columns, columnEdges] = [heading ? [heading] : [], line, edges ?? []];
    if (/^(table|grid)$/.test(part.role)) columns = undefined;
  }

  yield* add(root, false, true);
  end(root);
  return lines;
}

/** What is in front comes first, then the main content, then the rest. */
export async function linesOf({ root, layers, isCovered, parts }: Screen): Promise<Line[]> {
  const isContent = ({ element }: Part) => attributeOf(element, "id") === "content";
  const main = isCovered ? [] : [parts.find(({ role }) => role === "main") ?? parts.find(isContent) ?? []].flat();
  const first = new Set([...layers, ...main]);
  let lines: Line[] = [];
  for (const part of isCovered ? first : [...first, root]) {
    const own = await inSlices(linesUnder(part, first));
    const isLayer = layers.includes(part) && own.length > 0;
    const mark = (text: string): Line[] => (isLayer ? [{ pieces: [text], over: [], isChrome: false }] : []);
    const kind = isDialog(part) ? "dialog" : part.role || "panel";
    lines = lines.concat(
      mark(`<${kind}>`),
      isLayer ? own.map((line) => ({ ...line, isChrome: false })) : own,
      mark(`</${kind}>`),
    );
  }
  return lines;
}
