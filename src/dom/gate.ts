// The one gate for clicks and input that no visitor was asked about. docs/security.md lists what can pass it.
import type { Access } from "../core/access.ts";
import { interceptLeaving, interceptRequests, interceptSubmitCalls, type PageRequest, wrap } from "./intercept.ts";
import { type View, viewsUnder } from "./views.ts";
import { mayWrite } from "./writes.ts";

/** `question` is the page's own `confirm()` or `prompt()`, which is answered with no. */
export type Attempt = "write" | "submit" | "navigation" | "question";

export interface Gate {
  /** What the page has tried so far. Each was dropped, and is never made up for. */
  held: Set<Attempt>;
  /** How many of the page's reads are in flight. */
  pending(): number;
}

export interface GateOptions {
  /** The owner's word on action URLs. Default: the built-in guess. */
  access?: Pick<Access, "isAction">;
  /** Lets through a request that the caller knows to change nothing. */
  allows?(request: PageRequest): boolean;
  /** Kinds that the caller deals with itself. */
  ignores?: Attempt[];
}

/** What the page does this soon after the visitor's own press is the visitor's doing. */
const VISITORS_TURN_MS = 100;

export function stopEvent(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Links and forms that open elsewhere fire no `navigate` event here. */
function opensElsewhere(event: Event): boolean {
  return event.composedPath().some((at) => {
    const link = at as Partial<HTMLAnchorElement>;
    return link.localName === "a" && !!link.href && !["", "_self"].includes(link.target ?? "");
  });
}

function guardView(view: View, holds: (attempt: Attempt) => boolean, options: GateOptions, signal: AbortSignal) {
  const listening = { capture: true, signal };
  view.addEventListener("submit", (event) => holds("submit") && stopEvent(event), listening);
  view.addEventListener(
    "click",
    (event) => !event.isTrusted && opensElsewhere(event) && holds("navigation") && event.preventDefault(),
    listening,
  );
  interceptSubmitCalls(() => holds("submit"), signal, view);
  // A frame may load what it likes by GET, as editors and captchas do.
  const isFrameLoad = (url?: URL) => view !== window && !!url && !mayWrite({ method: "GET", url }, options.access);
  interceptLeaving((url) => !isFrameLoad(url) && holds(url ? "navigation" : "submit"), signal, view);
  wrap(
    view,
    "open",
    signal,
    (open) =>
      (...args) =>
        holds("navigation") ? null : open.apply(view, args),
  );
  wrap(view, "confirm", signal, (confirm) => (text) => !holds("question") && confirm.call(view, text));
  wrap(
    view,
    "prompt",
    signal,
    (prompt) =>
      (...args) =>
        holds("question") ? null : prompt.apply(view, args),
  );
  wrap(
    view.WebSocket.prototype,
    "send",
    signal,
    (send) =>
      function (this: WebSocket, data) {
        // Only what answers a made-up event: without its heartbeats and receipts, the connection would break.
        if (view.event?.isTrusted !== false || !holds("write")) send.call(this, data);
      },
  );
  // Nearly always a count of clicks, so it is dropped without a word.
  wrap(view.Navigator.prototype, "sendBeacon", signal, () => () => true);
  const blocks = (request: PageRequest) =>
    mayWrite(request, options.access) && !options.allows?.(request) && holds("write");
  return interceptRequests({ blocks }, signal, view);
}

/** Until `signal` aborts, the page and its same-origin frames can send no write, submit no form and load no other page. */
export function closeGate(signal: AbortSignal, options: GateOptions = {}): Gate {
  const held = new Set<Attempt>();
  let visitorActedAt = Number.NEGATIVE_INFINITY;

  function holds(attempt: Attempt): boolean {
    if (options.ignores?.includes(attempt) || performance.now() - visitorActedAt < VISITORS_TURN_MS) return false;
    held.add(attempt);
    return true;
  }
  // Not `click` or `submit`: a script's click on a label or a button makes trusted ones.
  function onInput(event: Event): void {
    const { isTrusted, key = "Enter" } = event as Event & { key?: string };
    if (isTrusted && (key === "Enter" || key === " ")) visitorActedAt = performance.now();
  }

  const counts = viewsUnder().map((view) => {
    for (const type of ["pointerdown", "pointerup", "keydown", "keyup"]) {
      view.addEventListener(type, onInput, { capture: true, signal });
    }
    return guardView(view, holds, options, signal);
  });
  return { held, pending: () => counts.reduce((sum, count) => sum + count(), 0) };
}

/** Runs `work` behind the gate. It should wait for the page's reaction before it returns. */
export async function behindGate<T>(work: (gate: Gate) => Promise<T>, options?: GateOptions): Promise<T> {
  const closed = new AbortController();
  try {
    return await work(closeGate(closed.signal, options));
  } finally {
    closed.abort();
  }
}
