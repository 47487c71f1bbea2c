// A small MCP client for one server, of either generation.
import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { failureOf, isRefusal, nextStep, type Reply, resultOf } from "./reply.ts";
import {
  INITIALIZE_PARAMS,
  type Message,
  type Peer,
  peerHeaders,
  postOf,
  readAnswer,
  STATELESS_VERSION,
  type StreamPosition,
  speaksStateless,
} from "./wire.ts";

export const DEFAULT_TIMEOUT_SECONDS = 60;
const METHOD_NOT_FOUND = -32601;
const pauseBeforeResuming = (askedMs = 0) =>
  new Promise((resolve) => setTimeout(resolve, Math.min(Math.max(askedMs, 250), 5000)));

export interface ServerRequest {
  method?: string;
  headers: Record<string, string>;
  body?: string;
}

interface ClientOptions {
  /** Reaches the server: as the visitor in a page, as nobody in the survey. */
  fetch(request: ServerRequest, how: { signal: AbortSignal; keepalive?: boolean }): Promise<Response>;
  handshakeFirst?: boolean;
  timeoutSeconds: number;
  /** The server's tools may no longer be those it listed. */
  onStale?(): void;
}

interface RequestOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Sent once at most. */
  isWrite?: boolean;
}

export class Client {
  readonly #options: ClientOptions;
  #connection?: Promise<Peer>;
  #lastId = 0;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  async isStateless(): Promise<boolean> {
    return (await this.#connect()).version === STATELESS_VERSION;
  }

  /** Resolves to the server's `result`, or throws a ToolError. */
  async request(method: string, params: JsonObject, options: RequestOptions = {}): Promise<JsonObject> {
    const { signal, isWrite } = options;
    if (isWrite && (await this.#connect()).session) {
      // A write is never repeated, so something harmless finds out first whether the session has expired.
      await this.#inSession({ method: "ping" }, { signal });
    }
    return resultOf(await this.#inSession({ method, params }, options), isWrite);
  }

  /** Ends the session, if there is one. A later request starts another. */
  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    const peer = await connection?.catch(() => undefined);
    if (peer?.session) await this.#tell({ method: "DELETE", headers: peerHeaders(peer) });
  }

  async #inSession(message: Message, options: RequestOptions, mayRepeat = !options.isWrite): Promise<Reply> {
    const connection = this.#connect();
    const peer = await connection;
    const reply = await this.#exchange(message, peer, options);
    const { status } = reply.response;
    // The specification says 404; servers that follow the SDK's example say 400.
    const isExpired = !!peer.session && (status === 404 || status === 400);
    if ((isExpired || isRefusal(reply)) && this.#connection === connection) this.#connection = undefined;
    // The visitor may have signed out, or in as someone else, while the session was theirs.
    return mayRepeat && (isExpired || (peer.session && isRefusal(reply)))
      ? this.#inSession(message, options, false)
      : reply;
  }

  #connect(): Promise<Peer> {
    this.#connection ??= this.#negotiate().catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  async #negotiate(): Promise<Peer> {
    const stateless = { version: STATELESS_VERSION };
    const discover = async () => {
      const reply = await this.#exchange({ method: "server/discover" }, stateless);
      if (isRefusal(reply)) throw failureOf(reply);
      return speaksStateless(reply.answer);
    };
    const { handshakeFirst } = this.#options;
    if (!handshakeFirst && (await discover())) return stateless;

    const reply = await this.#exchange({ method: "initialize", params: INITIALIZE_PARAMS }, {});
    if (handshakeFirst && reply.answer?.error && (await discover())) return stateless;
    const peer = {
      version: `${resultOf(reply).protocolVersion}`,
      session: reply.response.headers.get("mcp-session-id") ?? undefined,
    };
    await this.#tell(postOf({ method: "notifications/initialized" }, peer));
    return peer;
  }

  async #exchange(request: Message, peer: Peer, options: RequestOptions = {}): Promise<Reply> {
    options.signal?.throwIfAborted();
    const id = ++this.#lastId;
    const deadline = this.#deadline();
    const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
    const position: StreamPosition = {};
    const read = (response: Response) => readAnswer(response, id, (other) => this.#receive(other, peer), position);
    try {
      let response = await this.#options.fetch(postOf({ ...request, id }, peer, options.headers), { signal });
      const first = response;
      let answer = await read(response);
      // A 2025 server may close the stream of a slow call, and have the client come back for the rest.
      while (!answer && response.ok && position.lastEventId && peer.version !== STATELESS_VERSION) {
        await pauseBeforeResuming(position.retryMs);
        const headers = { ...peerHeaders(peer), "last-event-id": position.lastEventId };
        signal.throwIfAborted();
        response = await this.#options.fetch({ headers }, { signal });
        answer = await read(response);
      }
      return { response: first, answer };
    } catch (error) {
      // In 2026, closing the response is the cancellation.
      if (signal.aborted && peer.version && peer.version !== STATELESS_VERSION) {
        this.#tell(postOf({ method: "notifications/cancelled", params: { requestId: id } }, peer));
      }
      const [code, what] = deadline.aborted
        ? ["timeout", `The site's server did not answer within ${this.#options.timeoutSeconds} seconds.`]
        : error instanceof ToolError
          ? [error.code, error.message]
          : ["unavailable", "The connection to the site's server failed."];
      throw new ToolError(code, `${what} ${nextStep(options.isWrite)}`);
    }
  }

  #receive({ id, method }: Message, peer: Peer): void {
    if (method === "notifications/tools/list_changed") this.#options.onStale?.();
    if (id === undefined) return;
    // The server would wait for ever for an answer.
    const error = { code: METHOD_NOT_FOUND, message: "This client offers no such method." };
    this.#tell(postOf(method === "ping" ? { id, result: {} } : { id, error }, peer));
  }

  /** Sends what needs no answer, even while the page is closing. */
  async #tell(request: ServerRequest): Promise<void> {
    await this.#options
      .fetch(request, { keepalive: true, signal: this.#deadline() })
      .then((response) => response.arrayBuffer())
      .catch(() => {});
  }

  #deadline(): AbortSignal {
    return AbortSignal.timeout(Math.ceil(this.#options.timeoutSeconds * 1000));
  }
}
