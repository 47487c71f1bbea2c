// A step that loads a new page ends this script. The next page's picks up the run, and tells how it went.
import { RUN_KEY } from "../actions/selectors.ts";
import { storedIn } from "../storage.ts";
import { isByHand, visit } from "../visit.ts";
import type { Run } from "./step.ts";

export type Outcome = { status: string } & Record<string, unknown>;

/** A page that loads later than this was opened for another reason. */
const MAX_LOAD_MS = 60_000;
/** After this long, a page that was to go has stayed, as it does for a download. */
const LEAVING_MS = 8000;
/** After this long, the same call again is a new request. */
const KEEP_MS = 120_000;

const stored = storedIn<Run & { leftAt: number; from: string }>("sessionStorage", RUN_KEY);
/** `call` is that of the owner's tool whose outcome it is. */
let offered: { get(): Promise<Outcome>; call?: number; at: number } | undefined;
let keeping: AbortController | undefined;
/** A page that is going may still run its hooks, and must not take what it has stored for the next one. */
let hasHandedOn = false;

/** Keeps the run for the next page, unless `signal` aborts first or someone else leads the tab away. */
export function keepOnLeaving(run: Run): AbortController {
  keeping?.abort();
  keeping = new AbortController();
  const [since, { signal }] = [performance.now(), keeping];
  let isOwnLoad = false;
  window.navigation?.addEventListener("navigate", (event) => (isOwnLoad = !isByHand(event)), { signal });
  function onLeaving(): void {
    if ((!isOwnLoad && window.navigation) || visit.touchedAt >= since) return;
    stored.set({ ...run, leftAt: Date.now(), from: location.href });
    hasHandedOn = true;
    addEventListener("pageshow", () => (hasHandedOn = false), { once: true });
  }
  addEventListener("pagehide", onLeaving, { signal });
  return keeping;
}

/** For a tool that takes the tab elsewhere. */
export const dropRun = (): void => keeping?.abort();

export function takeStoredRun(): Run | undefined {
  if (hasHandedOn) return undefined;
  const run = stored.get();
  stored.set(undefined);
  // A page without tools may have come between.
  const from = window.navigation?.activation?.from?.url;
  return run && Date.now() - run.leftAt < MAX_LOAD_MS && (!from || from === run.from) ? run : undefined;
}

export function offerOutcome(run?: Run, get?: () => Promise<Outcome>): void {
  offered = get && { get, call: run?.declared?.call, at: performance.now() };
}

export const hasOutcomeFor = (call: number): boolean =>
  offered?.call === call && performance.now() - offered.at < KEEP_MS;

/** What to answer while the page is going. */
export function loading(url: string, run: Run, next: string | undefined): Outcome {
  const leftAt = performance.now();
  const advice =
    run.declared && !next
      ? "Call this tool again with the same input for the outcome. That does not act twice."
      : `Do not repeat them. Call ${next ?? "the tools"} for the outcome.`;
  const note = `A page is loading, and any steps left go on by themselves. ${advice}`;
  const answer = { status: "loading", url, ...(!run.isSingle && { stepsDone: run.done }), note };
  const stayed = {
    status: "stopped",
    stepsDone: run.done,
    reason: `No page has come from ${url}. It may be a download, or slow.`,
  };
  offerOutcome(run, async () => (performance.now() - leftAt > LEAVING_MS ? stayed : answer));
  return answer;
}

/** The outcome of the run that led here, once. It waits for the steps that are left. */
export async function takeOutcome(): Promise<Outcome | undefined> {
  const taken = offered;
  const result = await taken?.get();
  if (offered === taken && result?.status !== "loading") offered = undefined;
  return result;
}
