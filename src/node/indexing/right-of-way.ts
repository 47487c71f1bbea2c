import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const LOOK_EVERY_MS = 100;
/** A page that is slow to come must not hold up a build. */
const MAX_WAIT_MS = 3000;

/** Lets short, urgent work interrupt long work that shares its thread. */
export class RightOfWay {
  readonly #urgent = new Set<Promise<unknown>>();
  #lookedAt = 0;
  readonly #hasWaitedFor = new WeakSet<Promise<unknown>>();

  get isTaken(): boolean {
    return this.#urgent.size > 0;
  }

  take<Result>(work: Promise<Result>): Promise<Result> {
    this.#urgent.add(work);
    return work.finally(() => this.#urgent.delete(work));
  }

  readonly giveWay = (): Promise<void> | undefined =>
    Date.now() - this.#lookedAt < LOOK_EVERY_MS ? undefined : this.#wait();

  async #wait(): Promise<void> {
    await nextTurn();
    const fresh = [...this.#urgent].filter((work) => !this.#hasWaitedFor.has(work));
    for (const work of fresh) this.#hasWaitedFor.add(work);
    if (fresh.length > 0)
      await Promise.race([Promise.allSettled(fresh), sleep(MAX_WAIT_MS, undefined, { ref: false })]);
    this.#lookedAt = Date.now();
  }
}
