import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
const MAX_CLIENTS = 50_000;

/** Counts a request. Returns the seconds to wait if the client is past `perMinute`, else 0. */
export type RateLimiter = (client: string, perMinute: number) => number;

/** An IPv6 subscriber has a whole /64 of addresses. */
function networkOf(address: string): string {
  if (!address.includes(":") || address.includes(".")) return address;
  const [start = [], end = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - start.length - end.length)).fill("0");
  return [...start, ...zeros, ...end].slice(0, 4).join(":");
}

export function createRateLimiter(): RateLimiter {
  const windows = new LRUCache<string, { ends: number; count: number }>({
    maxSize: MAX_CLIENTS,
    sizeCalculation: () => 1,
  });
  return (client, perMinute) => {
    const now = Date.now();
    const key = networkOf(client);
    let window = windows.get(key);
    if (!window || window.ends <= now) {
      window = { ends: now + WINDOW_MS, count: 0 };
      windows.set(key, window);
    }
    return ++window.count > perMinute ? Math.ceil((window.ends - now) / 1000) : 0;
  };
}
