// The page as it is now, and which of it the visitor can reach.
import { matches } from "../forms/elements.ts";
import { isDialog, isPopup, lineOf, type Part, partsUnder, textOf } from "./part.ts";
import { atOnce, inSlices } from "./slices.ts";
import { type WalkOptions, walk } from "./walk.ts";

export interface Screen {
  root: Part;
  /** Open dialogs, menus and panels, the one in front first. */
  layers: Part[];
  /** Nothing but the layers can be reached. */
  isCovered: boolean;
  /** All that can be reached, in page order. */
  parts: Part[];
  controls: Part[];
}

/** A backdrop covers at least this share of the window's width and height. */
const BACKDROP_SHARE = 0.95;

/** One element on its own, with no context. */
export const partOf = (element: Element): Part | undefined => atOnce(walk(element));

function isOnTop({ element, box }: Part): boolean {
  const [left, top] = [Math.max(0, box.left), Math.max(0, box.top)];
  const [right, bottom] = [Math.min(innerWidth, box.right), Math.min(innerHeight, box.bottom)];
  const hit =
    right > left && bottom > top && element.ownerDocument.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return !!hit && (element.contains(hit) || !!hit.shadowRoot?.contains(element));
}

/** It fills the window and takes the clicks meant for controls that are not its own. */
function isBackdrop({ element, box }: Part, controls: Part[]): boolean {
  if (box.width < BACKDROP_SHARE * document.documentElement.clientWidth || box.height < BACKDROP_SHARE * innerHeight)
    return false;
  const isInWindow = ({ box: at }: Part) =>
    at.width > 0 && at.top >= 0 && at.bottom < innerHeight && at.left >= 0 && at.right < innerWidth;
  const other = controls.find(
    (control) =>
      control.element.ownerDocument === document &&
      isInWindow(control) &&
      control.element !== element &&
      !element.contains(control.element) &&
      !lineOf(control).some((at) => at.isFloating && isOnTop(at) && !at.element.contains(element)),
  );
  return (
    !!other &&
    element.contains(
      document.elementFromPoint(other.box.left + other.box.width / 2, other.box.top + other.box.height / 2),
    )
  );
}

const outermost = (parts: Part[]) => {
  const all = new Set(parts);
  return parts.filter((part) => !lineOf(part).some((at) => at !== part && all.has(at)));
};

export async function readScreen(options?: WalkOptions): Promise<Screen> {
  const root = (await inSlices(walk(document.body, options))) as Part;
  const all = partsUnder(root);
  const allControls = all.filter(({ use }) => use);
  const hasContent = (part: Part) =>
    !part.isUnseen && (textOf(part, 1) !== "" || partsUnder(part).some(({ use }) => use));
  const floats = (part: Part) =>
    lineOf(part)
      .slice(0, 4)
      .some(({ isFloating }) => isFloating);
  const dialogs = all.filter((part) => isDialog(part) && hasContent(part));
  const popups = all.filter((part) => isPopup(part) && part.box.height > 0 && floats(part) && hasContent(part));
  const modal = dialogs.findLast(({ element }) =>
    matches(element, ":modal,[aria-modal=true],[role=alertdialog],.modal"),
  );
  const floating = all.filter(
    ({ isFloating, isUnseen, element }) => isFloating && !isUnseen && element.ownerDocument === document,
  );
  const backdrop = floating.findLast((part) => isBackdrop(part, allControls));
  const isOver = (part: Part) =>
    !!backdrop && hasContent(part) && (part === backdrop || !lineOf(backdrop).includes(part)) && isOnTop(part);
  const panels = modal ? [] : floating.filter(isOver);
  const isCovered = !!modal || panels.length > 0;
  const inFront = modal ? dialogs.slice(dialogs.indexOf(modal)) : dialogs;
  const layers = outermost([...new Set([...panels, ...inFront, ...popups])]).reverse();
  const parts = isCovered ? layers.toReversed().flatMap(partsUnder) : all;
  return { root, layers, isCovered, parts, controls: isCovered ? parts.filter(({ use }) => use) : allControls };
}
