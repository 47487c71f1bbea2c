// Cookies are shared, so what happens in another tab can make this one another account's.
import { TABS_CHANNEL } from "../core/tabs.ts";

const SESSION_COOKIE = /^[^=]*(sess|auth|user|login|logged|account|sid\b)[^=]*=/i;
/** Analytics keep "sessions" too, and rewrite them all the time. */
const COUNTER_COOKIE = /^(_ga|_hj|_pk|_cl|sbjs_|ph_|amp_|mp_|ajs_|intercom)/i;

/** The cookies that scripts can see and that seem to name the visitor. */
export const sessionCookies = (): string =>
  document.cookie
    .split("; ")
    .filter((cookie) => SESSION_COOKIE.test(cookie) && !COUNTER_COOKIE.test(cookie))
    .sort()
    .join();

/** Calls `listener` whenever another tab opens a page of this site, until `signal` aborts. */
export function onOtherTab(listener: () => void, signal: AbortSignal): void {
  const channel = new BroadcastChannel(TABS_CHANNEL);
  channel.onmessage = ({ data }) => data !== performance.timeOrigin && listener();
  signal.addEventListener("abort", () => channel.close());
}
