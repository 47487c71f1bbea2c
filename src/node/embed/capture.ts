// Takes a response that an app writes to node:http, and sends another in its place.
import { EventEmitter } from "node:events";
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { PassThrough } from "node:stream";
import { type PlainHeaders, toFetchHeaders, toPlainHeaders } from "../../edge/headers.ts";
import { toFetchResponse } from "../http/web-streams.ts";

export interface Capture {
  /** A response that this refuses goes out as the app wrote it. */
  wants(status: number, headers: PlainHeaders): boolean;
  replace(response: Response): Promise<Response>;
}

type Method = (...args: unknown[]) => unknown;
const WRAPPED = ["writeHead", "flushHeaders", "write", "end", "on"] as const;
type Methods = Record<(typeof WRAPPED)[number], Method>;

/** Wraps the response's methods as compression and session middleware do, and works on either side of those. */
export function captureResponse(res: ServerResponse, capture: Capture): void {
  const inner = Object.fromEntries(WRAPPED.map((name) => [name, res[name].bind(res)])) as Methods;
  /** Compression before us hands drain listeners to its own stream, where our drain would not reach them. */
  const divertedListeners: Method[] = [];
  let isPassing = false;
  let body: PassThrough | undefined;

  const headers = (): PlainHeaders =>
    Object.fromEntries(
      Object.entries(res.getHeaders()).map(([name, value]) => [name, Array.isArray(value) ? value : `${value}`]),
    );
  /** Node writes the head at the first write, through every middleware's `writeHead`. */
  function capturedBody(): PassThrough | undefined {
    if (body || isPassing) return body;
    if (capture.wants(res.statusCode, headers())) res.writeHead(res.statusCode);
    return body;
  }

  function writeHead(...args: unknown[]): unknown {
    if (body) return res;
    if (isPassing) return inner.writeHead(...args);
    applyHead(res, args);
    isPassing = !capture.wants(res.statusCode, headers());
    if (isPassing) return inner.writeHead(res.statusCode);
    body = new PassThrough();
    for (const listener of divertedListeners) EventEmitter.prototype.on.call(res, "drain", listener);
    const taken = toFetchResponse(res.statusCode, toFetchHeaders(headers()), body);
    relay(res, inner, body, capture.replace(taken)).catch(() => res.destroy());
    return res;
  }

  function on(event: string, listener: Method): unknown {
    if (event !== "drain" || isPassing) return inner.on(event, listener);
    if (body) return EventEmitter.prototype.on.call(res, event, listener);
    const before = res.listenerCount(event);
    inner.on(event, listener);
    if (res.listenerCount(event) === before) divertedListeners.push(listener);
    return res;
  }

  const writing =
    (name: "write" | "end") =>
    (...args: unknown[]) => {
      const taken = capturedBody();
      if (!taken) {
        isPassing = true;
        return inner[name](...args);
      }
      const hasRoom = Reflect.apply(taken[name], taken, args);
      return name === "end" ? res : hasRoom;
    };
  const flushHeaders = () => capturedBody() ?? inner.flushHeaders();
  Object.assign(res, { writeHead, flushHeaders, on, write: writing("write"), end: writing("end") });
}

/** Does what `writeHead(status, message?, headers?)` does, short of sending. */
function applyHead(res: ServerResponse, [status, ...rest]: unknown[]): void {
  res.statusCode = Number(status);
  if (typeof rest[0] === "string") res.statusMessage = rest[0];
  const given = rest.find((argument) => typeof argument === "object") as OutgoingHttpHeaders | string[] | undefined;
  if (!Array.isArray(given)) {
    for (const [name, value] of Object.entries(given ?? {})) if (value !== undefined) res.setHeader(name, value);
    return;
  }
  const flat = Array.isArray(given[0]) ? given.flat() : given;
  const lines = flat.flatMap((name, i) => (i % 2 === 0 ? [[name, flat[i + 1] ?? ""] as const] : []));
  for (const [name] of lines) res.removeHeader(name);
  for (const [name, value] of lines) res.appendHeader(name, value);
}

async function relay(res: ServerResponse, inner: Methods, body: PassThrough, replaced: Promise<Response>) {
  const status = res.statusCode;
  // The app must see the response as it believes it to be.
  Object.defineProperties(res, {
    headersSent: { configurable: true, value: true },
    writableEnded: { configurable: true, get: () => body.writableEnded },
  });
  let isAppsDrain = false;
  let wake = () => {};
  body.on("drain", () => {
    isAppsDrain = true;
    res.emit("drain");
    isAppsDrain = false;
  });
  inner.on("drain", () => isAppsDrain || wake());
  res.once("close", () => {
    body.destroy();
    wake();
  });

  const response = await replaced;
  const headers = toPlainHeaders(response.headers);
  Reflect.deleteProperty(res, "headersSent");
  for (const name of res.getHeaderNames()) if (!(name in headers)) res.removeHeader(name);
  for (const [name, value = ""] of Object.entries(headers))
    if (`${res.getHeader(name)}` !== `${value}`) res.setHeader(name, value);
  if (response.status !== status) res.statusMessage = "";
  inner.writeHead(response.status);
  for await (const chunk of response.body ?? []) {
    const hasRoom = inner.write(chunk);
    // The app's own flush came before these bytes reached the compression in front of us.
    if ("flush" in res && typeof res.flush === "function") res.flush();
    if (hasRoom || res.destroyed) continue;
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  Reflect.deleteProperty(res, "writableEnded");
  inner.end();
}
