import type { ServerResponse } from "node:http";
import type { Dispatcher } from "undici";
import type { PlainHeaders } from "../../edge/headers.ts";

/** The origin is paused while more than this waits for a slow client. Most pages fit, and never pause. */
const MAX_QUEUED_BYTES = 256 * 1024;

/** Takes a response body as the origin sends it. */
export interface BodySink {
  write(chunk: Uint8Array): void;
  end(): void;
}

/** The visitor's side of an exchange, with backpressure on the origin's. */
export class Outlet implements BodySink {
  readonly res: ServerResponse;
  readonly origin: Dispatcher.DispatchController;
  readonly #status: number;
  readonly #statusMessage: string | undefined;
  #flush: NodeJS.Immediate | undefined;

  constructor(res: ServerResponse, origin: Dispatcher.DispatchController, status: number, statusMessage?: string) {
    this.res = res;
    this.origin = origin;
    this.#status = status;
    // undici reads the phrase as UTF-8, and node:http throws on what is not Latin-1.
    this.#statusMessage = statusMessage && /^[ -~]+$/.test(statusMessage) ? statusMessage : undefined;
  }

  /** The client has gone, or has had another answer. */
  get isClosed(): boolean {
    return this.res.destroyed || this.res.writableEnded;
  }

  start(headers: PlainHeaders): void {
    if (!this.isClosed) this.res.writeHead(this.#status, this.#statusMessage, headers);
  }

  write(chunk: Uint8Array): void {
    if (this.isClosed) return;
    const { res, origin } = this;
    // What the origin has ready in this turn of the event loop leaves in one system call.
    this.#flush ??= this.#cork();
    if (res.write(chunk) || res.writableLength <= MAX_QUEUED_BYTES || origin.paused) return;
    origin.pause();
    res.once("drain", () => origin.resume());
  }

  end(): void {
    clearImmediate(this.#flush);
    if (!this.isClosed) this.res.end();
  }

  #cork(): NodeJS.Immediate {
    const { socket } = this.res;
    socket?.cork();
    return setImmediate(() => {
      this.#flush = undefined;
      socket?.uncork();
    });
  }
}
