import { asOwn } from "../gate/cause.ts";

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => asOwn(() => setTimeout(resolve, ms))).then(() => signal.throwIfAborted());
}

/** Lets frameworks draw. A background tab would stretch a timer to a second. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  asOwn(() => port2.postMessage(0));
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** Calls take turns, since each changes how the whole page submits and navigates while it runs. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}
