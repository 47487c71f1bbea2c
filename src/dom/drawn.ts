// A router may change the address long before it draws the page. This waits for the page that the address names.
import type { Move } from "../core/page-pack.ts";
import { LOADING_LINE } from "../text/loading.ts";
import { mainPart, shownText } from "./shown-text.ts";
import { until } from "./until.ts";

/** Counted from the change of address, so that a page which says "Loading…" for good holds up no later read. */
const MAX_DRAW_MS = 8000;
/** A page may add an entry to the history and draw nothing new, as for an open menu. */
const MAX_PUSH_MS = 2000;
/** A page with more text has its content, and a spinner in it is a widget's. */
const MAX_SKELETON_CHARS = 600;
const SPINNER = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:indeterminate";
const MENUS = ":is(nav,aside,footer):not(nav *,aside *,footer *)";
/** React leaves this where a part of the page is still being streamed. */
const STREAMING = 'template[id^="B:"]';

export type Drawn = "drawn" | "unfinished" | "previous page";

function looksUnfinished(): boolean {
  const main = mainPart();
  if (window.navigation?.transition || main.closest("[aria-busy=true]") || main.querySelector(STREAMING)) return true;
  const spins = () => [...main.querySelectorAll(SPINNER)].some((spinner) => spinner.checkVisibility());
  // As drawn: in lines, and without scripts and hidden parts.
  const text = main.innerText;
  const menus = [...main.querySelectorAll<HTMLElement>(MENUS)].reduce((sum, menu) => sum + menu.innerText.length, 0);
  return text.length - menus <= MAX_SKELETON_CHARS && (LOADING_LINE.test(text) || spins());
}

/** What the page shows when the wait ends. Without a `move`, the wait counts from the page's own load. */
export async function whenDrawn(move: Move | undefined): Promise<Drawn> {
  const { at = 0, textBefore, surelyDraws } = move ?? {};
  const elapsed = () => performance.now() - at;
  function state(): Drawn {
    const text = shownText();
    if (text === textBefore && (surelyDraws || elapsed() < MAX_PUSH_MS)) return "previous page";
    const isEmptied = move && !text.trim() && elapsed() < MAX_PUSH_MS;
    return isEmptied || looksUnfinished() ? "unfinished" : "drawn";
  }
  await until(() => state() === "drawn", MAX_DRAW_MS - elapsed());
  return state();
}
