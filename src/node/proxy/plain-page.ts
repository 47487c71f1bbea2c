import { Injector } from "../../edge/inject/injector.ts";
import type { BodySink } from "./outlet.ts";
import { MAX_HELD_BYTES, PATIENCE_MS, type PendingPage } from "./page.ts";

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
    this.#injector = new Injector(page.target, page.headers);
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
    // A site that flushes half its head does so to start preloads early.
    else this.#timer ??= setTimeout(() => this.#start(), PATIENCE_MS);
  }

  #start(): void {
    clearTimeout(this.#timer);
    const { outcome } = this.#injector;
    const { outlet, headers } = this.#page;
    if (outcome && "skipped" in outcome) this.#sink = this.#page.leaveUnchanged(outcome.skipped);
    else {
      const injected = this.#page.injectedHeaders();
      if (outcome && headers["content-length"])
        injected["content-length"] = `${Number(headers["content-length"]) + outcome.added}`;
      outlet.start(injected);
      this.#sink = outlet;
    }
    this.#send(this.#held.splice(0));
  }
}
