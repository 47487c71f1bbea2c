import { createPace } from "../core/pace.ts";
import type { Move } from "../core/page-pack.ts";
import { shownText } from "../dom/shown-text.ts";

const MIN_PAUSE_MS = 150;
const MAX_PAUSE_MS = 2000;

/**
 * Calls `look` now, after each navigation, and soon after the DOM changes. The observer is off
 * while a look is pending, so a page that changes all the time costs one record per pause.
 * `onMove` hears of each change of route at once. Returns a function that asks for another look.
 */
export function watchPage(look: () => void, onMove: (move: Move) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pause = MIN_PAUSE_MS;
  const restAfter = createPace(MAX_PAUSE_MS);
  const observer = new MutationObserver(lookSoon);
  // A fragment is a route where it starts like a path.
  const routeNow = () => location.href.replace(/#(?![/!]).*/, "");
  let route = routeNow();

  function lookSoon(): void {
    observer.disconnect();
    timer ??= setTimeout(lookNow, pause);
  }

  function lookNow(): void {
    clearTimeout(timer);
    timer = undefined;
    const started = performance.now();
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
    pause = Math.max(MIN_PAUSE_MS, restAfter(started, performance.now()));
  }

  function noteMove({ navigationType }: NavigationCurrentEntryChangeEvent): void {
    if (route !== routeNow()) {
      route = routeNow();
      // A router draws after Back, but may have drawn before it pushes or replaces the address.
      const surelyDraws = navigationType === "traverse";
      const mayDraw = surelyDraws || (navigationType === "push" && !timer && observer.takeRecords().length === 0);
      onMove({ at: performance.now(), textBefore: mayDraw ? shownText() : undefined, surelyDraws });
    }
    lookSoon();
  }

  // It comes before popstate, and so before any router has drawn.
  window.navigation?.addEventListener("currententrychange", noteMove);
  for (const event of ["popstate", "pageshow", "resize"]) addEventListener(event, lookSoon);
  lookNow();
  return lookSoon;
}
