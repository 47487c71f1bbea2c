import { readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";

const { PRIORITY_BELOW_NORMAL } = constants.priority;
/** On Linux, a quarter of a core that others want too. The lowest priority would get a seventieth, and never finish. */
const BACKGROUND = process.platform === "win32" ? PRIORITY_BELOW_NORMAL : 5;

/**
 * A V8 flag. By default V8 spends 0.2 s and 10 MB on optimizing undici's HTTP parser at the first response.
 * With this, it does so once the parser is in steady use.
 */
export const LATE_WASM_OPTIMIZING = "--wasm-tiering-budget=500000000";

/** It never raises one, which needs a privilege. */
const lower = (id: number, to: number) => setPriority(id, Math.max(getPriority(id), to));

/** Lets visitors' pages come before this process. */
export function lowerProcessPriority(): void {
  // Linux gives each thread its own priority, and V8's helpers are running already.
  const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [0];
  for (const thread of threads) lower(thread, BACKGROUND);
}

/** Lets pages and the crawl come before this thread. Only Linux can. */
export function lowerThreadPriority(): void {
  if (process.platform === "linux") lower(0, PRIORITY_BELOW_NORMAL);
}
