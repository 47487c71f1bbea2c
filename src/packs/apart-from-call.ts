/**
 * For work that sets off the page's own scripts. Chromium follows a call through promises, timers and messages. If
 * any frame loads in its wake, it takes that for the call's navigation and answers the agent with `[]`. It does not
 * follow a signal's time-out.
 */
export async function apartFromCall<T>(work: () => T | Promise<T>): Promise<T> {
  const run = async () => work();
  return new Promise((resolve) => AbortSignal.timeout(0).addEventListener("abort", () => resolve(run())));
}
