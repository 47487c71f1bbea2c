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
    if (this.isClosed || this.res.write(chunk) || this.res.writableLength <= MAX_QUEUED_BYTES || this.origin.paused)
      return;
    this.origin.pause();
    this.res.once("drain", () => this.origin.resume());
  }

  end(): void {
    if (!this.isClosed) this.res.end();
  }
}
