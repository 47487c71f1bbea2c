// A change that loads a new page ends this script. The next page's has to know that it was sent.

const KEY = "toolfront:cart-sent";
/** The same call after this long is meant anew. */
const MAX_AGE_MS = 60_000;

/** Leaves the note if the page goes before `signal` aborts. */
export function noteSent(call: string, signal: AbortSignal): void {
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify([call, Date.now()])), {
    signal,
    once: true,
  });
}

/** The call that led to this page, once. */
export function takeSent(): string | undefined {
  const [call, at]: [string?, number?] = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  sessionStorage.removeItem(KEY);
  return Date.now() - (at ?? 0) < MAX_AGE_MS ? call : undefined;
}
