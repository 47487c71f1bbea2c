const MIN_PAUSE_MS = 150;
/** Looking at the page may take one part in this many of the main thread's time. */
const PAUSE_PER_WORK = 50;

/**
 * Calls `look` now, after each navigation, and soon after the DOM changes. The observer is off
 * while a look is pending, so a page that changes all the time costs one record per pause.
 * Returns a function that asks for another look.
 */
export function watchPage(look: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pause = MIN_PAUSE_MS;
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
    pause = Math.min(2000, Math.max(MIN_PAUSE_MS, (performance.now() - started) * PAUSE_PER_WORK));
  }

  (window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", lookSoon);
  for (const event of ["popstate", "pageshow", "resize"]) addEventListener(event, lookSoon);
  lookNow();
  return lookSoon;
}
