import { DAY } from "./database.ts";

/** Admits the first so many distinct keys of each UTC day, however often each comes. */
export class Allowance {
  readonly #limit: number;
  readonly #keys = new Set<string>();
  #day = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  admits(key: string): boolean {
    const today = Math.floor(Date.now() / 1000 / DAY);
    if (today !== this.#day) this.#keys.clear();
    this.#day = today;
    if (this.#keys.size < this.#limit) this.#keys.add(key);
    return this.#keys.has(key);
  }
}
