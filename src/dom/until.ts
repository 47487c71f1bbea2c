const POLL_MS = 25;

/** Waits for what a page does in its own time. False if it has not happened within `limitMs`. */
export async function until(hasHappened: () => boolean, limitMs: number): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  while (!hasHappened()) {
    if (performance.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return true;
}
