// The ways a page sends something or leaves, each intercepted until `signal` aborts.
import type { View } from "./views.ts";

interface NavigateEvent extends Event {
  userInitiated: boolean;
  navigationType: string;
  formData: FormData | null;
  destination: { url: string; sameDocument: boolean };
}

export interface PageRequest {
  method: string;
  url: URL;
  /** Only a body given as text. */
  body?: string;
}

export interface RequestWatcher {
  /** True drops the request. */
  blocks?(request: PageRequest): boolean;
  /** The status is 0 where no answer came. */
  onEnd?(request: PageRequest, status: number): void;
}

/** Replaces a method until `signal` aborts. A page that has wrapped ours meanwhile keeps its wrapper. */
export function wrap<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  signal: AbortSignal,
  replacement: (original: Owner[Key]) => Owner[Key],
): void {
  const original = owner[key];
  // Privacy settings and extensions take some away.
  if (!original) return;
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
  // A form's fields shadow its methods.
  const root = Node.prototype.getRootNode.call(form);
  return (root as Document).defaultView ?? root;
}

/** `form.submit()` fires no event. It does nothing where `takesOver` says so. */
export function interceptSubmitCalls(
  takesOver: (form: HTMLFormElement) => boolean,
  signal: AbortSignal,
  view: View = window,
): void {
  wrap(
    view.HTMLFormElement.prototype,
    "submit",
    signal,
    (submit) =>
      function (this: HTMLFormElement) {
        if (!takesOver(this)) submit.call(this);
      },
  );
}

/** Sees each attempt of a script to load another document, with its address if it is a GET. Cancels it unless told `false`. */
export function interceptLeaving(
  onAttempt: (url: URL | undefined) => unknown,
  signal: AbortSignal,
  view: View = window,
): void {
  const listener = (event: Event) => {
    const { userInitiated, navigationType, formData, destination } = event as NavigateEvent;
    if (userInitiated || destination.sameDocument || navigationType === "traverse") return;
    if (onAttempt(formData ? undefined : new URL(destination.url)) !== false) event.preventDefault();
  };
  (view as { navigation?: EventTarget }).navigation?.addEventListener("navigate", listener, { signal });
}

/** Sees the page's `fetch` and XHR calls, and returns a count of those in flight. */
export function interceptRequests(
  { blocks, onEnd }: RequestWatcher,
  signal: AbortSignal,
  view: View = window,
): () => number {
  let pending = 0;
  const requestOf = (method: string, url: string | URL, body?: unknown): PageRequest => ({
    method: method.toUpperCase(),
    url: new URL(url, view.document.baseURI),
    ...(typeof body === "string" && { body }),
  });
  function end(request: PageRequest, status: number): void {
    pending--;
    onEnd?.(request, status);
  }

  wrap(view, "fetch", signal, (fetch) => async (input: RequestInfo | URL, init?: RequestInit) => {
    const given = input instanceof view.Request ? input : { method: "GET", url: input };
    const request = requestOf(init?.method ?? given.method, given.url, init?.body);
    if (blocks?.(request)) throw new DOMException("Left for the visitor to send", "AbortError");
    pending++;
    let status = 0;
    try {
      const response = await fetch.call(view, input, init);
      // An opaque answer hides its status, but did come.
      status = response.status || 200;
      return response;
    } finally {
      end(request, status);
    }
  });

  const opened = new WeakMap<XMLHttpRequest, [method: string, url: string | URL]>();
  wrap(
    view.XMLHttpRequest.prototype,
    "open",
    signal,
    (open) =>
      function (this: XMLHttpRequest, ...args: [string, string | URL, ...unknown[]]) {
        Reflect.apply(open, this, args);
        opened.set(this, [args[0], args[1]]);
      },
  );
  wrap(
    view.XMLHttpRequest.prototype,
    "send",
    signal,
    (send) =>
      function (this: XMLHttpRequest, body) {
        // One that was opened before we listened has an unknown method.
        const [method, url] = opened.get(this) ?? [body ? "POST" : "GET", ""];
        const request = requestOf(method, url, body);
        if (blocks?.(request)) {
          // The page has to learn that the request ended, or its button stays disabled.
          for (const type of ["abort", "loadend"]) setTimeout(() => this.dispatchEvent(new ProgressEvent(type)));
          return;
        }
        pending++;
        this.addEventListener("loadend", () => end(request, this.status), { once: true });
        send.call(this, body);
      },
  );
  return () => pending;
}
