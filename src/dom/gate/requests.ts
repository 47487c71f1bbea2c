// Lets a judge pause each request of a page, and then send it or fail it as a lost connection would.
import type { View } from "../views.ts";
import { bodyText, rememberBodies } from "./bodies.ts";
import { carry } from "./cause.ts";
import { wrap } from "./wrap.ts";

export interface PageRequest {
  method: string;
  url: URL;
  /** As text, as far as it can be read. */
  body(): string;
  /** Nobody waits for its answer, as with a beacon. */
  isOneWay?: boolean;
  isSocketMessage?: boolean;
  /** A synchronous one, which has to go now or never. */
  cannotWait?: boolean;
}

/** True sends the request, and false fails it. A promise makes it wait. */
export type Verdict = boolean | Promise<boolean>;
type Judge = (request: PageRequest) => Verdict;

/** Hears of each `fetch` and XHR as it goes out, and returns what hears of its end. The status is 0 where no answer came. */
type Watcher = (request: PageRequest) => (status: number) => void;
const watchers = new Set<Watcher>();

export function watchRequests(watcher: Watcher, signal: AbortSignal): void {
  watchers.add(watcher);
  signal.addEventListener("abort", () => watchers.delete(watcher));
}

function announce(request: PageRequest): (status: number) => void {
  const ends = [...watchers].map((watcher) => watcher(request));
  return (status) => {
    for (const end of ends) end(status);
  };
}

/** At once where it can be: a request made as the page goes has no later. */
function follow(verdict: Verdict, then: (isSent: boolean) => void): void {
  if (typeof verdict === "boolean") then(verdict);
  else verdict.then(then);
}

function requestOf(view: View, method: string, url: string | URL, body: unknown): PageRequest | undefined {
  const address = URL.parse(url, view.document.baseURI);
  let text: string | undefined;
  // The browser has its own error for a bad address.
  return address ? { method: method.toUpperCase(), url: address, body: () => (text ??= bodyText(body)) } : undefined;
}

function interceptFetch(view: View, judge: Judge): void {
  wrap(view, "fetch", (fetch) => (input: RequestInfo | URL, init?: RequestInit) => {
    const given = typeof input === "object" && "url" in input ? input : undefined;
    const option = <Key extends "method" | "keepalive" | "mode" | "signal">(key: Key) => init?.[key] ?? given?.[key];
    const request = requestOf(view, option("method") ?? "GET", given?.url ?? `${input}`, init?.body ?? given);
    if (!request) return fetch.call(view, input, init);
    request.isOneWay = option("keepalive") || option("mode") === "no-cors";
    const signal = option("signal");
    const verdict = judge(request);
    // The page may change its options and its form data while the request waits.
    const args: Parameters<typeof fetch> =
      typeof verdict === "boolean" ? [input, init] : [new view.Request(input, init)];
    const answer = new view.Promise<Response>((resolve, reject) => {
      if (typeof verdict !== "boolean") signal?.addEventListener("abort", () => reject(signal.reason));
      follow(verdict, (isSent) => {
        if (!isSent) return reject(new view.TypeError("Failed to fetch"));
        const end = announce(request);
        const sent = fetch.apply(view, args);
        // An opaque answer hides its status, but did come.
        sent.then(
          ({ status }) => end(status || 200),
          () => end(0),
        );
        resolve(sent);
      });
    });
    return carry(answer);
  });
}

function interceptXhr(view: View, judge: Judge): void {
  const { prototype } = view.XMLHttpRequest;
  const { open, send } = prototype;
  const opened = new WeakMap<XMLHttpRequest, [method: string, url: string | URL, isAsync?: boolean]>();
  const paused = new WeakSet<XMLHttpRequest>();

  /** A POST to a blob fails inside the browser, which then fires every event and sets every state itself. */
  function fail(xhr: XMLHttpRequest, isAsync = true): void {
    open.call(xhr, "POST", `blob:${location.origin}/denied`, isAsync);
    send.call(xhr, "-");
  }

  prototype.open = function (this: XMLHttpRequest, ...args: [string, string | URL, boolean?]) {
    Reflect.apply(open, this, args);
    opened.set(this, args);
    paused.delete(this);
  };
  prototype.send = function (this: XMLHttpRequest, body) {
    // One that was opened before we listened has an unknown method.
    const opening = opened.get(this) ?? [body ? "POST" : "GET", ""];
    const [method, url, isAsync = true] = opening;
    const request = requestOf(view, method, url, body);
    if (!request) return send.call(this, body);
    request.cannotWait = !isAsync;
    opened.set(this, opening);
    paused.add(this);
    follow(judge(request), (isSent) => {
      if (opened.get(this) !== opening || !paused.delete(this)) return;
      if (!isSent) return fail(this, isAsync);
      const end = announce(request);
      this.addEventListener("loadend", () => end(this.status), { once: true });
      send.call(this, body);
    });
  };
  wrap(
    prototype,
    "abort",
    (abort) =>
      function (this: XMLHttpRequest) {
        // Only a request under way has abort events.
        if (paused.delete(this)) fail(this);
        abort.call(this);
      },
  );
}

export function interceptRequests(view: View, judge: Judge): void {
  rememberBodies(view);
  interceptFetch(view, judge);
  interceptXhr(view, judge);
  wrap(
    view.Navigator.prototype,
    "sendBeacon",
    (sendBeacon) =>
      function (this: Navigator, url, body) {
        const request = requestOf(view, "POST", url, body);
        let isQueued = true;
        follow(!request || judge({ ...request, isOneWay: true }), (isSent) => {
          isQueued = isSent && sendBeacon.call(this, url, body);
        });
        return isQueued;
      },
  );
  wrap(
    view.WebSocket.prototype,
    "send",
    (send) =>
      function (this: WebSocket, data) {
        const request = requestOf(view, "SEND", this.url, data);
        follow(!request || judge({ ...request, isSocketMessage: true }), (isSent) => isSent && send.call(this, data));
      },
  );
}
