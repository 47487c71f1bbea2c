// What the visitor has done by hand in this page. Inside the bridge's budget, since it starts before any call.
import { WIDGET_TAG } from "../core/widget.ts";

interface Visit {
  /** An agent opened the page that shows now. */
  isLed: boolean;
  /** The fields that the visitor has typed in and not sent, each with the time of the last key. */
  typed: Map<HTMLElement, number>;
  /** Their last click or key, from `performance.now()`. */
  touchedAt: number;
  /** When an agent last took the tab somewhere. */
  ledAt: number;
}

const LED_KEY = "toolfront-led-v1";
/** Present in `localStorage` while some tab relies on the account staying the same. */
export const ACCOUNT_KEY = "toolfront-account-v1";
/** A script that opens a page this soon after the visitor's click does it for them. */
const BY_HAND_MS = 1000;

const SHARED = Symbol.for("toolfront.visit");
const holder = globalThis as { [SHARED]?: Visit };
holder[SHARED] ??= { isLed: false, typed: new Map(), touchedAt: 0, ledAt: 0 };
/** One for the page, although each bundle has its own copy of this file. */
export const visit = holder[SHARED];

export const isJustTouched = (): boolean =>
  visit.touchedAt > visit.ledAt && performance.now() - visit.touchedAt < BY_HAND_MS;

/** Chromium also calls it `userInitiated` when a script's click submits a form. */
export const isByHand = ({ userInitiated, navigationType }: NavigateEvent): boolean =>
  isJustTouched() || (userInitiated && navigationType === "traverse");

/** Tells the next page of this tab that an agent opened it. */
export function leadToNextPage(): void {
  try {
    sessionStorage.setItem(LED_KEY, "1");
  } catch {
    // The next page then judges by its referrer.
  }
}

function wasLedHere(): boolean {
  try {
    const isLed = LED_KEY in sessionStorage;
    // It throws here too if the page before could not write.
    sessionStorage.setItem(LED_KEY, "1");
    sessionStorage.removeItem(LED_KEY);
    return isLed;
  } catch {
    return document.referrer.startsWith(location.origin);
  }
}

function onInput(event: Event): void {
  const [target] = event.composedPath() as [HTMLElement];
  if (!event.isTrusted || (event.target as Element).localName === WIDGET_TAG) return;
  visit.touchedAt = performance.now();
  if (event.type === "beforeinput") visit.typed.set(target, visit.touchedAt);
}

function listenIn(view: Window): void {
  // Not `click` or `input`: scripts can make trusted ones.
  for (const type of ["pointerup", "keydown", "beforeinput"]) view.addEventListener(type, onInput, true);
}

export function watchVisitor(): void {
  visit.isLed = wasLedHere();
  listenIn(window);
  // Editors live in frames, and this is when the visitor enters one.
  addEventListener("blur", () =>
    setTimeout(() => {
      const frame = (document.activeElement as HTMLIFrameElement | null)?.contentDocument?.defaultView;
      if (frame) listenIn(frame);
    }),
  );
  addEventListener("submit", ({ target, isTrusted }) => {
    for (const field of visit.typed.keys())
      if (isTrusted && (field as HTMLInputElement).form === target) visit.typed.delete(field);
  });
  window.navigation?.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument) visit.isLed && !isByHand(event) && leadToNextPage();
    else if (isByHand(event) && event.navigationType !== "replace") visit.isLed = false;
  });
}
