/** One JSON value in the browser's storage. Where that is blocked or full, it lasts as long as the page. */
export function storedIn<T>(area: "sessionStorage" | "localStorage", key: string) {
  let unstored: T | undefined;
  return {
    get(): T | undefined {
      try {
        return unstored ?? JSON.parse(window[area].getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value: T | undefined): void {
      unstored = undefined;
      try {
        // Removed first, so that a full store cannot keep what was taken back.
        window[area].removeItem(key);
        if (value !== undefined) window[area].setItem(key, JSON.stringify(value));
      } catch {
        unstored = value;
      }
    },
  };
}
