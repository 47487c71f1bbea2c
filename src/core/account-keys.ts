// Applications put a key to the visitor's account into links for feed readers and calendars. It outlasts any session.
import { PLATFORM_ACCOUNT_KEYS } from "./platform-parameters.ts";

const ACCOUNT_KEY = RegExp(`^(${["apikey", "(access|auth|feed|rss)token", ...PLATFORM_ACCOUNT_KEYS].join("|")})$`);
/** Elsewhere these may name a record. */
const KEY_OF_FEED = /^(key|token|auth)$/;
const FEED = /[./=](atom|rss2?|feeds?|ics|ical)\b/i;

/** The address of a link on a page of `origin`, as an agent may have it. */
export function withoutAccountKeys(url: URL, origin: string): string {
  if (!url.search || url.origin !== origin) return url.href;
  const isFeed = FEED.test(url.pathname + url.search);
  function isKey(pair: string): boolean {
    const name = pair.toLowerCase().replace(/=.*|[-_]/g, "");
    return ACCOUNT_KEY.test(name) || (isFeed && KEY_OF_FEED.test(name));
  }
  const pairs = url.search.slice(1).split("&");
  if (!pairs.some(isKey)) return url.href;
  const cleaned = new URL(url);
  cleaned.search = pairs.filter((pair) => !isKey(pair)).join("&");
  return cleaned.href;
}
