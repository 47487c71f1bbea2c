// What Toolfront's own widgets in a page have in common.

import { WIDGET_TAG } from "../core/widget.ts";
import { themeByLooks } from "./looks.ts";
import { viewsUnder } from "./views.ts";

/**
 * The table's entry for `<html lang>`. Keys are language codes, with `zh` for Simplified and
 * `zh-Hant` for Traditional Chinese.
 */
export function inPageLanguage<T>(table: { en: T } & Record<string, T>): T {
  try {
    const { language, script } = new Intl.Locale(document.documentElement.lang.trim().replaceAll("_", "-")).maximize();
    return table[`${language}-${script}`] ?? table[language] ?? table.en;
  } catch {
    // No `lang`, or one that is no language tag.
    return table.en;
  }
}

/** Between `!important` rules the shadow tree's beat the page's, even inline ones. `all` leaves out `direction`. */
const ISOLATION = `:host{all:initial!important;display:contents!important;direction:ltr!important}
:host::before,:host::after{content:none!important}`;

/**
 * A host that takes no room and that page styles do not reach, not yet in the document. Style its
 * children, not `:host`, and in px, since `rem` follows the page. CSP does not govern constructed stylesheets.
 */
export function createShadowUi(css: string): { host: HTMLElement; root: ShadowRoot } {
  const host = document.createElement(WIDGET_TAG);
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(ISOLATION + css);
  root.adoptedStyleSheets = [sheet];
  return { host, root };
}

export const POINTER_EVENTS = [
  "pointerdown",
  "mousedown",
  "touchstart",
  "pointerup",
  "mouseup",
  "touchend",
  "click",
  "dblclick",
];
const DOUBLE_TAP = { ms: 500, px: 40 };
const DOUBLE_KEY_MS = 700;

/** After a widget has closed under the pointer, the second tap of a double tap must not reach what it covered. */
export function absorbSecondTap({ clientX, clientY, detail }: MouseEvent): void {
  if (detail === 0) return;
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP.ms) };
  function absorb(event: Event): void {
    const point = (event as TouchEvent).changedTouches?.[0] ?? (event as MouseEvent);
    if (!event.isTrusted || Math.hypot(point.clientX - clientX, point.clientY - clientY) > DOUBLE_TAP.px) return;
    // A prompt that follows at once deals with stray taps itself.
    if ((event.target as Element).hasAttribute?.("data-toolfront-confirm")) return;
    event.stopImmediatePropagation();
    if (!event.type.startsWith("touch")) event.preventDefault();
  }
  for (const type of POINTER_EVENTS) addEventListener(type, absorb, options);
}

export const isDark = (): boolean => matchMedia("(prefers-color-scheme:dark)").matches || themeByLooks() === "dark";

/** The focus goes back to the page, often to the very control. A held or repeated Enter or space must not reach it. */
export function absorbSecondKey(): void {
  const done = new AbortController();
  let until = performance.now() + DOUBLE_KEY_MS;
  function absorb(event: KeyboardEvent): void {
    const isAnswerKey = event.key === "Enter" || event.key === " ";
    if (!event.isTrusted) return;
    if (!isAnswerKey || (performance.now() > until && !event.repeat && event.type === "keydown")) done.abort();
    if (done.signal.aborted) return;
    until = performance.now() + DOUBLE_KEY_MS;
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  for (const view of viewsUnder()) {
    for (const type of ["keydown", "keyup"] as const)
      view.addEventListener(type, absorb, { capture: true, signal: done.signal });
  }
}
