import { request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP } from "node:net";
import { pipeline } from "node:stream";
import { type Dispatcher, errors, Pool } from "undici";
import type { Config } from "../../config/schema.ts";
import { type PlainHeaders, toFetchHeaders, toPlainHeaders } from "../../edge/headers.ts";
import { codeOf, describeNetworkError } from "../errors.ts";
import { MAX_HEAD_BYTES, tolerantConnector } from "../http/tolerant-connector.ts";
import { toFetchResponse } from "../http/web-streams.ts";
import type { Log } from "../log.ts";
import { headersFromOrigin, headersToOrigin } from "./headers.ts";
import type { Visitor } from "./visitor.ts";

const WARN_EVERY_MS = 60_000;

export const GATEWAY_HEADERS = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" };

/** undici would take the TLS name from the Host header, but the certificate is the origin's. */
export function tlsNameOf({ protocol, hostname }: URL): string | undefined {
  return protocol === "https:" && isIP(hostname.replace(/^\[|\]$/g, "")) ? undefined : hostname;
}

/** The server behind the proxy. */
export class Origin {
  readonly url: URL;
  readonly pool: Pool;
  readonly #servername: string | undefined;
  readonly #log: Log;
  readonly #warnedAt = new Map<string, number>();

  constructor(address: string, log: Log) {
    this.url = new URL(address);
    this.#servername = tlsNameOf(this.url);
    this.#log = log;
    // A stalled body is ended from the visitor's side, where event streams can be told apart.
    this.pool = new Pool(this.url.origin, {
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEAD_BYTES,
      connect: tolerantConnector(),
    });
  }

  request(req: IncomingMessage, visitor: Visitor, config: Config, incoming: PlainHeaders = req.headers) {
    return {
      method: req.method ?? "GET",
      path: req.url ?? "/",
      headers: headersToOrigin(incoming, visitor, req.socket.remoteAddress ?? "", this.url),
      headersTimeout: config.proxy.timeoutSeconds * 1000,
      servername: this.#servername,
    };
  }

  /** The edge's `next`. Not Node's fetch, which would decompress bodies and keep their headers. */
  async fetch(request: Request, req: IncomingMessage, visitor: Visitor, config: Config): Promise<Response> {
    const { pathname, search } = new URL(request.url);
    const { "content-length": _, ...incoming } = toPlainHeaders(request.headers);
    const options = {
      ...this.request(req, visitor, config, incoming),
      method: request.method,
      path: pathname + search,
    };
    try {
      const { statusCode, headers, body }: Dispatcher.ResponseData = await this.pool.request({
        ...options,
        signal: request.signal,
      });
      return toFetchResponse(statusCode, toFetchHeaders(headersFromOrigin(headers, visitor, this.url)), body);
    } catch (error) {
      if (request.signal.aborted) throw error;
      const { status, text } = this.failure(error, pathname);
      return new Response(text, { status, headers: GATEWAY_HEADERS });
    }
  }

  /** Passes on `OPTIONS *`, a target that undici refuses. */
  askServerOptions(req: IncomingMessage, res: ServerResponse, visitor: Visitor, config: Config): void {
    const { headersTimeout, ...options } = this.request(req, visitor, config);
    const send = this.url.protocol === "https:" ? httpsRequest : httpRequest;
    const asked = send(
      this.url,
      { ...options, agent: false, signal: AbortSignal.timeout(headersTimeout) },
      (answer) => {
        // node:http reads status codes that it throws on when asked to send them.
        const { statusCode = 0 } = answer;
        res.writeHead(statusCode >= 200 ? statusCode : 502, headersFromOrigin(answer.headers, visitor, this.url));
        pipeline(answer, res, () => {});
      },
    );
    asked.on("error", (error) => {
      if (res.headersSent) return void res.destroy();
      const { status, text } = this.failure(error, "*");
      res.writeHead(status, GATEWAY_HEADERS).end(text);
    });
    req.pipe(asked);
  }

  /** What the visitor gets when the origin gave no answer. The owner gets the cause, now and then. */
  failure(error: unknown, path: string): { status: number; text: string } {
    const cause = describeNetworkError(error);
    if (codeOf(error) === "UND_ERR_INVALID_ARG") {
      this.#warn("request", `A request for ${path} cannot be passed on (${cause}).`);
      return { status: 400, text: "400 Bad Request\n" };
    }
    if (error instanceof errors.HTTPParserError || error instanceof errors.HeadersOverflowError) {
      this.#warn("answer", `The origin's answer for ${path} cannot be read as HTTP (${cause}).`);
      return { status: 502, text: "502 Bad Gateway: the site's answer could not be read.\n" };
    }
    this.#warn("silence", `The origin ${this.url.origin} gave no answer (${cause}).`);
    return codeOf(error)?.endsWith("TIMEOUT")
      ? { status: 504, text: "504 Gateway Timeout: the site did not answer in time.\n" }
      : { status: 502, text: "502 Bad Gateway: the site could not be reached.\n" };
  }

  warnOfCut(error: unknown, path: string): void {
    this.#warn("cut", `The origin's answer for ${path} broke off (${describeNetworkError(error)}).`);
  }

  #warn(topic: string, message: string): void {
    if (this.pool.destroyed || Date.now() - (this.#warnedAt.get(topic) ?? 0) < WARN_EVERY_MS) return;
    this.#warnedAt.set(topic, Date.now());
    this.#log.warn(message);
  }
}
