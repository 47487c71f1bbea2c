import { setTimeout as sleep } from "node:timers/promises";

/** Spaces a crawl's requests, by robots.txt and by what a busy site asks for. */
export class Pace {
  delayMs = 0;
  /** A part of the site is known to fail, so asking each page three times would only cost time. */
  expectsFailures = false;
  #nextAt = 0;

  async turn(): Promise<void> {
    const wait = this.#nextAt - Date.now();
    this.#nextAt = Math.max(this.#nextAt, Date.now()) + this.delayMs;
    if (wait > 0) await sleep(wait);
  }

  slowDown(ms: number): void {
    this.#nextAt = Math.max(this.#nextAt, Date.now() + ms);
  }
}
