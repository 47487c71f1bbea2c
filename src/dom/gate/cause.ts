// Follows an event through the timers, promises and messages that its handlers wait for.

import type { View } from "../views.ts";
import { isJustTouched } from "../visit.ts";
import { wrap } from "./wrap.ts";

/** What set the running code off. */
export interface Cause {
  /** From `performance.now()`. */
  readonly at: number;
}

/** Toolfront's own requests, which the gate leaves alone. It is not passed on. */
const OWN: Cause = { at: 0 };
/** No hook marks the end of a task, so a cause lasts for this many turns of the promise queue. */
const PROMISE_TURNS = 256;
const BUTTON = "button,a,input:is([type=submit],[type=button],[type=image]),[role=button],[role=menuitem],[onclick]";
const PRESS = /^(click|mousedown|mouseup|pointerdown|pointerup|touchend)$/;

const views = new Set<View>();
/** Requests, readers and workers whose events answer a cause. */
const sources = new WeakMap<object, Cause | undefined>();
let running: Cause | undefined;
let turnsLeft = 0;
let posted: Cause | undefined;
let actor: Cause | undefined;

function enter(cause: Cause): void {
  function countDown(): void {
    if (--turnsLeft > 0) queueMicrotask(countDown);
    else running = undefined;
  }
  if (turnsLeft <= 0) queueMicrotask(countDown);
  [running, turnsLeft] = [cause, PROMISE_TURNS];
}

/** Runs `work`, and what it sets off, on behalf of `cause`. */
export function within<T>(cause: Cause | undefined, work: () => T): T {
  const outer = running;
  running = cause;
  try {
    return work();
  } finally {
    running = outer;
  }
}

export const asOwn = <T>(work: () => T): T => within(OWN, work);
export const isOwn = (cause: Cause | undefined): boolean => cause === OWN;

/** Names the cause of the events that tools make from now on, and returns the one before. */
export function setActor(cause: Cause | undefined): Cause | undefined {
  const before = actor;
  [actor, running] = [cause, undefined];
  return before;
}

export const isActor = (cause: Cause | undefined): boolean => !!cause && cause === actor;

/** Comes before each event that a tool makes. */
export function act(): void {
  if (actor) enter(actor);
}

/** Whether the visitor presses a button, or a key that sends. */
function isSending(event: Event): boolean {
  const { key, ctrlKey, metaKey } = event as KeyboardEvent;
  const path = event.composedPath() as Partial<Element>[];
  if (!event.isTrusted || path.some((at) => at.matches?.("[data-toolfront-confirm]"))) return false;
  // A script's submit is trusted too.
  if (event.type === "submit") return isJustTouched();
  if (!key) return PRESS.test(event.type) && path.some((at) => at.matches?.(BUTTON));
  return key === "Enter" ? ctrlKey || metaKey || path[0]?.localName === "input" : key === "s" && (ctrlKey || metaKey);
}

function causeOf(event: Event): Cause | undefined {
  const known = event.target && sources.get(event.target);
  if (known) return known;
  if (event.type === "message") return posted;
  // A script that the press has asked for, or the animation or change of address that it started.
  if (
    /^((transition|animation)end|hashchange|popstate)$/.test(event.type) ||
    (event.target as Element | null)?.localName === "script"
  )
    return actor;
  return isSending(event) ? { at: performance.now() } : undefined;
}

/** Undefined where the page acts by itself, or the visitor only types. */
export function causeNow(): Cause | undefined {
  if (running) return running;
  for (const { event } of views) if (event) return causeOf(event);
  return undefined;
}

const inherited = () => (running === OWN ? undefined : causeNow());

/** Makes the code that waits for `result` go on under the present cause. */
export function carry<T>(result: T, cause = inherited()): T {
  if (!cause || typeof result !== "object" || !result) return result;
  if ("then" in result) return (result as unknown as Promise<unknown>).finally(() => enter(cause)) as T;
  sources.set(result, cause);
  return result;
}

/** The receiver cannot be seen, so the messages that arrive before one of our own belong to the cause. */
function notePosted(cause: Cause): void {
  posted = cause;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    asOwn(() => setTimeout(() => (posted = posted === cause ? undefined : posted)));
  };
  asOwn(() => port2.postMessage(0));
}

type Methods = Record<string, (this: object, ...args: unknown[]) => unknown>;

function wrapAll(
  owner: object | undefined,
  names: string,
  call: (run: Methods[string], self: object, args: unknown[]) => unknown,
) {
  for (const name of owner ? names.split(" ") : []) {
    wrap(
      owner as Methods,
      name,
      (original) =>
        function (...args) {
          return call(original, this, args);
        },
    );
  }
}

export function followCauses(view: View): void {
  for (const known of views) if (known.closed) views.delete(known);
  views.add(view);
  const withCallback: Parameters<typeof wrapAll>[2] = (run, self, [callback, ...rest]) => {
    const cause = inherited();
    function caused(this: unknown, ...args: unknown[]) {
      if (cause) enter(cause);
      return Reflect.apply(callback as () => unknown, this, args);
    }
    return run.call(self, cause && typeof callback === "function" ? caused : callback, ...rest);
  };
  wrapAll(view, "setTimeout setInterval requestAnimationFrame requestIdleCallback", withCallback);
  wrapAll(view.scheduler, "postTask", withCallback);

  const withResult: typeof withCallback = (run, self, args) => carry(run.apply(self, args));
  wrapAll(view.scheduler, "yield", withResult);
  wrapAll(view.Response.prototype, "json text blob arrayBuffer formData bytes", withResult);
  wrapAll(view.Blob.prototype, "text arrayBuffer", withResult);
  wrapAll(view.ReadableStreamDefaultReader.prototype, "read", withResult);
  wrapAll(view.crypto.subtle, "digest encrypt sign", withResult);
  wrapAll(view.IDBFactory?.prototype, "open", withResult);
  wrapAll(view.IDBDatabase?.prototype, "transaction", withResult);
  wrapAll(view.IDBObjectStore?.prototype, "get getAll put add delete", withResult);

  const withEvents: typeof withCallback = (run, self, args) => {
    sources.set(self, inherited());
    return run.apply(self, args);
  };
  wrapAll(view.XMLHttpRequest.prototype, "open", withEvents);
  wrapAll(view.FileReader.prototype, "readAsText readAsDataURL readAsArrayBuffer", withEvents);
  wrapAll(view.Worker.prototype, "postMessage", withEvents);

  wrapAll(view.MessagePort.prototype, "postMessage", (run, self, args) => {
    const cause = inherited();
    run.apply(self, args);
    if (cause) notePosted(cause);
  });
  // A wrapper would become the message's `source`, so the caller gets the browser's own function.
  let post = view.postMessage;
  Object.defineProperty(view, "postMessage", {
    get() {
      const cause = inherited();
      if (cause) notePosted(cause);
      return post;
    },
    set: (replacement) => (post = replacement),
  });
}
