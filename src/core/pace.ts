/** Repeated work may take one part in this many of the main thread's time. */
const TIME_PER_WORK = 50;
/** Cold code or a loaded machine makes one run slow, which is no reason to hold up the next. */
const BURST_MS = 500;

/** Returns a function that is told when a run began and ended, and says how long to rest before the next. */
export function createPace(maxRestMs: number): (started: number, ended: number) => number {
  const burst = BURST_MS * TIME_PER_WORK;
  let paidUntil = 0;
  return (started, ended) => {
    paidUntil = Math.min(Math.max(paidUntil, started) + (ended - started) * TIME_PER_WORK, ended + burst + maxRestMs);
    return Math.max(0, paidUntil - ended - burst);
  };
}
