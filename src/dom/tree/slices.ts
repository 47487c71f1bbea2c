// Work on a large page pauses now and then, so that the page stays responsive.
import { nextTask } from "../forms/timing.ts";

const SLICE_MS = 25;
let sliceStarted = 0;

/** For the recorder, which has to read the page before that reacts to a click. */
export function neverPause(): void {
  sliceStarted = Infinity;
}

/** Runs a generator to its end, and lets the page have the thread whenever a slice is over. */
export async function inSlices<T>(work: Generator<unknown, T>): Promise<T> {
  for (;;) {
    if (performance.now() - sliceStarted > SLICE_MS) {
      await nextTask();
      sliceStarted = performance.now();
    }
    const { done, value } = work.next();
    if (done) return value;
  }
}

export function atOnce<T>(work: Generator<unknown, T>): T {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

export function flatMapInSlices<Item, Result>(items: Item[], map: (item: Item) => Result[]): Promise<Result[]> {
  function* work() {
    const results: Result[] = [];
    for (const item of items) {
      results.push(...map(item));
      yield;
    }
    return results;
  }
  return inSlices(work());
}

export const filterInSlices = <Item>(items: Item[], isKept: (item: Item) => boolean): Promise<Item[]> =>
  flatMapInSlices(items, (item) => (isKept(item) ? [item] : []));
