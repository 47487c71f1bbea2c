import type { Injector } from "../../edge/inject/injector.ts";
import { MAX_HELD_BYTES, PATIENCE_MS } from "../../edge/inject/tagging.ts";
import type { BodySink } from "./outlet.ts";
import type { PendingPage } from "./page.ts";

/** Relays an uncompressed page. Once the head has passed, chunks go straight through. */
export class PlainPage implements BodySink {
  readonly #page: PendingPage;
  readonly #injector: Injector;
  readonly #held: Uint8Array[] = [];
  #received = 0;
  #sink: BodySink | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(page: PendingPage) {
    this.#page = page;
    this.#injector = page.tagging.injector(page.headers);
  }

  write(chunk: Uint8Array): void {
    this.#received += chunk.length;
    this.#send(this.#injector.push(chunk));
  }

  end(): void {
    this.#send(this.#injector.end());
    this.#sink?.end();
  }

  #send(parts: Uint8Array[]): void {
    if (this.#sink) {
      for (const part of parts) this.#sink.write(part);
      return;
    }
    this.#held.push(...parts);
    if (this.#injector.outcome || this.#received > MAX_HELD_BYTES) this.#start();
    else this.#timer ??= setTimeout(() => this.#start(), PATIENCE_MS);
  }

  #start(): void {
    clearTimeout(this.#timer);
    const { outcome } = this.#injector;
    const { outlet, tagging, status, headers } = this.#page;
    if (outcome && "skipped" in outcome) this.#sink = this.#page.leaveUnchanged();
    else {
      outlet.start(tagging.taggedHeaders(status, headers, outcome?.added));
      this.#sink = outlet;
    }
    this.#send(this.#held.splice(0));
  }
}
