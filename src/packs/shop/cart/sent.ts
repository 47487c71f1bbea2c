// A change that loads a new page ends this script. The next page's has to know that it was sent.
import type { Cart } from "../../../text/shop/cart.ts";
import type { Allowed } from "./compare.ts";

const KEY = "toolfront:cart-sent";
/** The same call after this long is meant anew. */
const MAX_AGE_MS = 60_000;

export interface Sent {
  call: string;
  at: number;
  /** Of an addition, to compare the cart with. */
  allowed?: Allowed;
  before?: Cart;
}

let addition: Pick<Sent, "allowed" | "before"> = {};

export function noteAllowed(before: Cart | undefined, allowed: Allowed): void {
  addition = { allowed, before: before && { lines: before.lines } };
}

/** Leaves the note if the page goes before `signal` aborts. */
export function noteSent(call: string, signal: AbortSignal): void {
  addition = {};
  const store = () => sessionStorage.setItem(KEY, JSON.stringify({ call, at: Date.now(), ...addition }));
  addEventListener("pagehide", store, { signal, once: true });
}

/** The change that led to this page, once. */
export function takeSent(): Sent | undefined {
  const sent: Sent | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  return sent && Date.now() - sent.at < MAX_AGE_MS ? sent : undefined;
}
