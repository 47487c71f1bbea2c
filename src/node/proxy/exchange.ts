import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Dispatcher } from "undici";
import { headerText, mediaType, type PlainHeaders } from "../../edge/headers.ts";
import type { EdgeHost } from "../../edge/host.ts";
import { Tagging } from "../../edge/inject/tagging.ts";
import type { Plan } from "../../edge/plan.ts";
import { codeOf } from "../errors.ts";
import { codingOf } from "../http/codings.ts";
import { hasBody } from "../http/fetch-server.ts";
import type { AnswerListener } from "../usage/agent-counter.ts";
import { CompressedPage } from "./compressed-page.ts";
import { headersFromOrigin, hostMistake } from "./headers.ts";
import { GATEWAY_HEADERS, type Origin } from "./origin.ts";
import { type BodySink, Outlet } from "./outlet.ts";
import type { PendingPage } from "./page.ts";
import { PlainPage } from "./plain-page.ts";
import type { Visitor } from "./visitor.ts";
import { joinSockets } from "./websocket.ts";

const DISCARD: BodySink = { write() {}, end() {} };
const NOT_NEEDED = new Error("The client no longer needs this response");

export interface ExchangeParts {
  origin: Origin;
  host: EdgeHost;
  plan: Plan;
  visitor: Visitor;
  req: IncomingMessage;
  res: ServerResponse;
  /** The request asks to become a WebSocket. */
  upgrade?: boolean;
  onAnswer?: AnswerListener;
}

/** One request to the origin and its answer, on undici's lowest level: no streams and no Fetch objects. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #parts: ExchangeParts;
  readonly #request: Dispatcher.DispatchOptions;
  readonly #tagging: Tagging;
  #controller: Dispatcher.DispatchController | undefined;
  #sink: BodySink | undefined;
  #isDone = false;
  #mayRetry: boolean;

  constructor(parts: ExchangeParts) {
    const { origin, host, plan, visitor, req, upgrade } = parts;
    this.#parts = parts;
    const request = origin.request(req, visitor, plan.config);
    this.#tagging = new Tagging(
      { plan, host, url: visitor.url, origin: visitor.url.origin },
      request.method,
      request.headers,
    );
    const body = hasBody(req) ? req : null;
    if (body) req.setTimeout(Math.max(plan.config.proxy.idleSeconds, plan.config.proxy.timeoutSeconds + 2) * 1000);
    this.#request = Object.assign(request, { body, upgrade: upgrade ? "websocket" : null });
    this.#mayRetry = !body && (request.method === "GET" || request.method === "HEAD");
  }

  start(): void {
    this.#parts.res.on("close", () => this.#isDone || this.#controller?.abort(NOT_NEEDED));
    this.#parts.origin.pool.dispatch(this.#request, this);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#parts.res.destroyed) controller.abort(NOT_NEEDED);
  }

  onRequestUpgrade(_: Dispatcher.DispatchController, __: number, headers: PlainHeaders, socket: Duplex): void {
    this.#isDone = true;
    joinSockets(this.#parts.res, headers, socket);
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    status: number,
    sent: PlainHeaders,
    statusMessage?: string,
  ): void {
    if (status < 200) return;
    const { origin, host, plan, visitor, req, res } = this.#parts;
    const headers = headersFromOrigin(sent, visitor, origin.url);
    const isEventStream = mediaType(headers["content-type"]) === "text/event-stream";
    res.setTimeout(isEventStream ? 0 : plan.config.proxy.idleSeconds * 1000);

    // A browser would cache the loop, and keep failing after the fix.
    const mistake = req.method === "GET" && hostMistake(status, sent, headers, visitor);
    if (mistake) {
      host.warnOnce(mistake, mistake);
      res.writeHead(502, GATEWAY_HEADERS).end(`502 Bad Gateway. ${mistake}\n`);
      this.#sink = DISCARD;
    } else {
      this.#parts.onAnswer?.(status, (name) => headerText(headers[name]));
      this.#sink = this.#chooseSink(new Outlet(res, controller, status, statusMessage), status, headers);
    }
  }

  onResponseData(_: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#sink?.write(chunk);
  }

  onResponseEnd(): void {
    this.#isDone = true;
    this.#sink?.end();
  }

  onResponseError(_: Dispatcher.DispatchController, error: Error): void {
    const { origin, visitor, res } = this.#parts;
    if (res.destroyed || res.writableEnded) return;
    // The origin may close a kept connection just as we use it.
    if (this.#mayRetry && !this.#sink && ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(codeOf(error) ?? "")) {
      this.#mayRetry = false;
      return void origin.pool.dispatch(this.#request, this);
    }
    this.#isDone = true;
    // A cut body must not look whole, so the connection is cut too.
    if (res.headersSent) {
      origin.warnOfCut(error, visitor.url.pathname);
      return void res.destroy();
    }
    const { status, text } = origin.failure(error, visitor.url.pathname);
    res.writeHead(status, { ...GATEWAY_HEADERS, ...(this.#request.body && { connection: "close" }) }).end(text);
  }

  #chooseSink(outlet: Outlet, status: number, headers: PlainHeaders): BodySink {
    const { req } = this.#parts;
    const tagging = this.#tagging;
    const leaveUnchanged = () => this.#passThrough(outlet, status, headers);
    if (!tagging.wants(status, headers)) return leaveUnchanged();

    const encoding = headerText(headers["content-encoding"]);
    const coding = codingOf(encoding);
    if (!coding) {
      tagging.skipEncoding(encoding);
      return leaveUnchanged();
    }
    if (req.method === "HEAD") {
      outlet.start(tagging.taggedHeaders(status, headers));
      return outlet;
    }
    const acceptEncoding = headerText(req.headers["accept-encoding"]);
    const page: PendingPage = { outlet, tagging, status, headers, acceptEncoding, leaveUnchanged };
    return coding === "identity" ? new PlainPage(page) : new CompressedPage(page, coding);
  }

  #passThrough(outlet: Outlet, status: number, headers: PlainHeaders): BodySink {
    const { res } = this.#parts;
    if (outlet.isClosed) return DISCARD;
    const notModified = this.#tagging.notModified(status, headers);
    if (notModified) {
      res.writeHead(304, notModified).end();
      return DISCARD;
    }
    outlet.start(headers);
    // The first event of a stream may be a long way off. flushHeaders() would send header bytes as UTF-8.
    if (!headers["content-length"]) res.write("", "latin1");
    return outlet;
  }
}
