// A virtual list draws only the rows in view, so the rest are reached by scrolling it.
import { sleep } from "../forms/timing.ts";
import { isPart, type Part } from "./part.ts";
import type { Screen } from "./screen.ts";

const DRAW_MS = 120;
const MAX_SCROLL_MS = 12_000;
const MIN_LIST_PX = 100;
/** A list whose rows fill less of its height than this has more. */
const DRAWN_SHARE = 0.8;

function extentOf(part: Part, extent = { top: Infinity, bottom: -Infinity }) {
  if (part.use || part.children.some((child) => !isPart(child) && child.trim())) {
    extent.top = Math.min(extent.top, part.box.top);
    extent.bottom = Math.max(extent.bottom, part.box.bottom);
  }
  for (const child of part.children)
    if (isPart(child) && !child.isUnseen && child.box.height > 0) extentOf(child, extent);
  return extent;
}

export function virtualListIn({ parts }: Screen): Element | undefined {
  return parts.findLast((part) => {
    const { element, box } = part;
    if (box.height < MIN_LIST_PX || element.scrollHeight < element.clientHeight + MIN_LIST_PX) return false;
    if (!/auto|scroll/.test(getComputedStyle(element).overflowY)) return false;
    const { top, bottom } = extentOf(part);
    return bottom > top && bottom - top < DRAWN_SHARE * element.scrollHeight;
  })?.element;
}

/** False if it could not move. */
export async function scrollList(list: Element, top: number, signal: AbortSignal): Promise<boolean> {
  const before = list.scrollTop;
  list.scrollTo({ top, behavior: "instant" });
  if (list.scrollTop === before) return false;
  // A tab in the background fires none by itself.
  list.dispatchEvent(new Event("scroll"));
  await sleep(DRAW_MS, signal);
  return true;
}

export const nextScreenOf = (list: Element): number => list.scrollTop + list.clientHeight;

/** Shows each screen of the list to `look`, from the top, until that returns true. False if time ran out first. */
export async function scrollThrough(
  list: Element,
  look: () => Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = performance.now() + MAX_SCROLL_MS;
  await scrollList(list, 0, signal);
  while (!(await look()) && (await scrollList(list, nextScreenOf(list), signal))) {
    if (performance.now() > deadline) return false;
  }
  return true;
}
