import { setTimeout as sleep } from "node:timers/promises";

/** Looking reads the whole snapshot, so it takes at most a tenth of the time. */
const REST = { leastMs: 500, timesLastLook: 10 };

/** Knows which stored files are damaged. It looks when asked to, and goes on looking until all are whole. */
export class DamageWatch {
  readonly #find: () => Promise<string[]>;
  readonly #onNew: (files: string[]) => void;
  #found: string[] = [];
  /** What a reader has stumbled on since the last look began. */
  readonly #suspects = new Set<string>();
  #isAsked = false;
  #isLooking = false;
  #isClosed = false;

  constructor(find: () => Promise<string[]>, onNew: (files: string[]) => void) {
    this.#find = find;
    this.#onNew = onNew;
  }

  get files(): string[] {
    return [...new Set([...this.#found, ...this.#suspects])];
  }

  look(suspect?: string): void {
    if (suspect) this.#suspects.add(suspect);
    this.#isAsked = true;
    if (!this.#isLooking) void this.#keepLooking();
  }

  close(): void {
    this.#isClosed = true;
  }

  async #keepLooking(): Promise<void> {
    this.#isLooking = true;
    while ((this.#isAsked || this.#found.length > 0) && !this.#isClosed) {
      this.#isAsked = false;
      const [startedAt, known, suspects] = [Date.now(), this.#found, [...this.#suspects]];
      this.#found = await this.#find().catch(() => known);
      for (const file of suspects) this.#suspects.delete(file);
      const fresh = this.#found.filter((file) => !known.includes(file));
      if (fresh.length > 0 && !this.#isClosed) this.#onNew(fresh);
      await sleep(Math.max(REST.leastMs, (Date.now() - startedAt) * REST.timesLastLook), undefined, { ref: false });
    }
    this.#isLooking = false;
  }
}
