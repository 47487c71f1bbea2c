// The ways a page sends a form or leaves, each intercepted until `signal` aborts.
import { rootOf } from "../../../dom/forms/elements.ts";

interface NavigateEvent extends Event {
  userInitiated: boolean;
  navigationType: string;
  formData: FormData | null;
  destination: { url: string; sameDocument: boolean };
}

export interface PageRequest {
  method: string;
  url: URL;
}

/** Replaces a method until `signal` aborts. A page that has wrapped ours meanwhile keeps its wrapper. */
function wrap<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  signal: AbortSignal,
  replacement: (original: Owner[Key]) => Owner[Key],
): void {
  const original = owner[key];
  const active = replacement(original);
  const wrapper = function (this: unknown, ...args: unknown[]) {
    return Reflect.apply((signal.aborted ? original : active) as () => unknown, this, args);
  } as Owner[Key];
  owner[key] = wrapper;
  signal.addEventListener("abort", () => {
    if (owner[key] === wrapper) owner[key] = original;
  });
}

/** The first place where the form's events can be heard. `submit` does not leave a shadow root. */
export function outermostTarget(form: Element): EventTarget {
  const root = rootOf(form);
  return root instanceof ShadowRoot ? root : window;
}

/** `form.submit()` fires no event. It does nothing where `takesOver` says so. */
export function interceptSubmitCalls(takesOver: (form: HTMLFormElement) => boolean, signal: AbortSignal): void {
  wrap(
    HTMLFormElement.prototype,
    "submit",
    signal,
    (submit) =>
      function (this: HTMLFormElement) {
        if (!takesOver(this)) submit.call(this);
      },
  );
}

/** Cancels each attempt of a script to load another document, and tells where a GET would have led. */
export function interceptLeaving(onAttempt: (url: URL | undefined) => void, signal: AbortSignal): void {
  const listener = (event: Event) => {
    const { userInitiated, navigationType, formData, destination } = event as NavigateEvent;
    if (userInitiated || destination.sameDocument || navigationType === "traverse") return;
    event.preventDefault();
    onAttempt(formData ? undefined : new URL(destination.url));
  };
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", listener, { signal });
}

/** Sees the page's `fetch` and XHR calls, drops those that `blocks` names, and returns a count of those in flight. */
export function interceptRequests(blocks: (request: PageRequest) => boolean, signal: AbortSignal): () => number {
  let pending = 0;
  const requestOf = (method: string, url: string | URL) => ({
    method: method.toUpperCase(),
    url: new URL(url, document.baseURI),
  });
  wrap(window, "fetch", signal, (fetch) => async (input, init) => {
    const given = input instanceof Request ? input : { method: "GET", url: input };
    if (blocks(requestOf(init?.method ?? given.method, given.url)))
      throw new DOMException("Left for the visitor to send", "AbortError");
    pending++;
    return fetch(input, init).finally(() => pending--);
  });

  const opened = new WeakMap<XMLHttpRequest, PageRequest>();
  wrap(
    XMLHttpRequest.prototype,
    "open",
    signal,
    (open) =>
      function (this: XMLHttpRequest, ...args: [string, string | URL, ...unknown[]]) {
        Reflect.apply(open, this, args);
        opened.set(this, requestOf(args[0], args[1]));
      },
  );
  wrap(
    XMLHttpRequest.prototype,
    "send",
    signal,
    (send) =>
      function (this: XMLHttpRequest, body) {
        const request = opened.get(this);
        if (request && blocks(request)) {
          // The page has to learn that the request ended, or its button stays disabled.
          for (const type of ["abort", "loadend"]) setTimeout(() => this.dispatchEvent(new ProgressEvent(type)));
          return;
        }
        pending++;
        this.addEventListener("loadend", () => pending--, { once: true });
        send.call(this, body);
      },
  );
  return () => pending;
}
