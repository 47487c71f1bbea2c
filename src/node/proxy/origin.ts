import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { type Dispatcher, Pool } from "undici";
import type { Config } from "../../config/schema.ts";
import { type PlainHeaders, toFetchHeaders, toPlainHeaders } from "../../edge/headers.ts";
import { codeOf, describeNetworkError } from "../errors.ts";
import { toFetchResponse } from "../http/web-streams.ts";
import type { Log } from "../log.ts";
import { headersFromOrigin, headersToOrigin } from "./headers.ts";
import type { Visitor } from "./visitor.ts";

const MAX_HEADER_BYTES = 2 ** 17;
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
  #warnedAt = 0;

  constructor(address: string, log: Log) {
    this.url = new URL(address);
    this.#servername = tlsNameOf(this.url);
    this.#log = log;
    // A stalled body is ended from the visitor's side, where event streams can be told apart.
    this.pool = new Pool(this.url.origin, { bodyTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES });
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
      const { status, text } = this.failure(error);
      return new Response(text, { status, headers: GATEWAY_HEADERS });
    }
  }

  /** What the visitor gets when the origin gave no answer. The owner gets the cause, now and then. */
  failure(error: unknown): { status: number; text: string } {
    if (codeOf(error) === "UND_ERR_INVALID_ARG") return { status: 400, text: "400 Bad Request\n" };
    if (!this.pool.destroyed && Date.now() - this.#warnedAt > WARN_EVERY_MS) {
      this.#warnedAt = Date.now();
      this.#log.warn(`The origin ${this.url.origin} gave no answer (${describeNetworkError(error)}).`);
    }
    return codeOf(error)?.endsWith("TIMEOUT")
      ? { status: 504, text: "504 Gateway Timeout: the site did not answer in time.\n" }
      : { status: 502, text: "502 Bad Gateway: the site could not be reached.\n" };
  }
}
