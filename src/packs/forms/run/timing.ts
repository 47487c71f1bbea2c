export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => setTimeout(resolve, ms)).then(() => signal.throwIfAborted());
}

/** Lets frameworks draw. A background tab would stretch a timer to a second. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

/**
 * Chromium follows a call through promises, timers and messages. If any frame loads in its wake, even a captcha's,
 * it takes that for the call's navigation and answers the agent with `[]`. It does not follow a signal's time-out.
 */
function apartFromCall<T>(work: () => Promise<T>): Promise<T> {
  return new Promise((resolve) => AbortSignal.timeout(0).addEventListener("abort", () => resolve(work())));
}

let queue: Promise<unknown> = Promise.resolve();

/** Calls take turns, since each changes how the whole page submits and navigates while it runs. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(() => apartFromCall(work));
  queue = done.catch(() => {});
  return done;
}
