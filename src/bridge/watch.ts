import { createPace } from "../core/pace.ts";

const MIN_PAUSE_MS = 150;
const MAX_PAUSE_MS = 2000;

/**
 * Calls `look` now, after each navigation, and soon after the DOM changes. The observer is off
 * while a look is pending, so a page that changes all the time costs one record per pause.
 * Returns a function that asks for another look.
 */
export function watchPage(look: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pause = MIN_PAUSE_MS;
  const restAfter = createPace(MAX_PAUSE_MS);
  const observer = new MutationObserver(lookSoon);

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

  (window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", lookSoon);
  for (const event of ["popstate", "pageshow", "resize"]) addEventListener(event, lookSoon);
  lookNow();
  return lookSoon;
}
