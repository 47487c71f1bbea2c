import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
const MAX_CLIENTS = 50_000;

/** Counts a request. Returns the seconds to wait if the client is past `perMinute`, else 0. */
export type RateLimiter = (client: string, perMinute: number) => number;

export function createRateLimiter(): RateLimiter {
  const windows = new LRUCache<string, { ends: number; count: number }>({
    maxSize: MAX_CLIENTS,
    sizeCalculation: () => 1,
  });
  return (client, perMinute) => {
    const now = Date.now();
    let window = windows.get(client);
    if (!window || window.ends <= now) {
      window = { ends: now + WINDOW_MS, count: 0 };
      windows.set(client, window);
    }
    return ++window.count > perMinute ? Math.ceil((window.ends - now) / 1000) : 0;
  };
}
