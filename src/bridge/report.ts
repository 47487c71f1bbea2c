// Tells the server how each call ended. Only a site that counts calls loads it.

import { isObject } from "../core/json.ts";
import { type CallReport, endingOf, type FinishedCall, isFault, reportCall } from "../core/usage.ts";
import { asOwn } from "../dom/gate/cause.ts";
import { storedIn } from "../dom/storage.ts";
import { answers } from "./answers.ts";

type Beacon = CallReport & { path: string };

/** The call whose steps led to another page, where a later call is given their outcome. */
const unsettled = storedIn<Beacon>("sessionStorage", "toolfront-unsettled-v1");

export interface StartedCall extends Omit<FinishedCall, "result" | "tool"> {
  tool: FinishedCall["tool"] & { name: string };
  path: string;
}

/** Reports the call once: when the function that this returns gets its result, or when the page goes first. */
export function followCall(call: StartedCall, address: string, keepsMisses: boolean) {
  const { id, name, effect, goesOn } = call.tool;
  const reported = new AbortController();

  function send(beacon: Beacon): void {
    try {
      asOwn(() => navigator.sendBeacon(address, JSON.stringify(beacon)));
    } catch {
      // Privacy settings and extensions take sendBeacon away. The agent still gets its result.
    }
  }

  function report(result: unknown, endedAt?: number): void {
    if (reported.signal.aborted) return;
    reported.abort();
    const answer = answers.get(name);
    answers.delete(name);
    const judged = (beacon: Beacon): Beacon =>
      isFault(beacon.outcome) && answer && answer !== "allowed"
        ? { ...beacon, outcome: answer, step: undefined }
        : beacon;

    const own = judged({ ...reportCall({ ...call, result, endedAt }, keepsMisses), path: call.path });
    const earlier = unsettled.get();
    // An owner's tool gives its outcome to the same call again, which asks nothing.
    const isRepeat = goesOn && earlier?.tool === id && !answer;
    if (!isRepeat || own.outcome !== "pending") send({ ...own, settles: isRepeat || undefined });
    if (effect === "write" || goesOn) unsettled.set(own.outcome === "pending" ? own : undefined);
    else if (earlier && isObject(result) && isObject(result.outcome)) {
      const ending = endingOf({ effect: "write" }, result.outcome);
      if (ending.outcome === "pending") return;
      unsettled.set(undefined);
      send(judged({ ...earlier, ...ending, settles: true }));
    }
  }

  const onLeaving = () =>
    report(answers.get(name) === "allowed" ? { status: "loading" } : { error: { code: "cancelled" } });
  addEventListener("pagehide", onLeaving, { capture: true, signal: reported.signal });
  return report;
}
