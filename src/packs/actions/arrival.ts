// Picks up the run that led to this page.
import { isToolError } from "../../core/errors.ts";
import { shownMessages } from "../../dom/actions/messages.ts";
import { NO_REACTION } from "../../dom/actions/reaction.ts";
import { whenDrawn } from "../../dom/drawn.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import { Runner } from "../../dom/steps/run.ts";
import type { Context, Run } from "../../dom/steps/step.ts";
import { type Outcome, offerOutcome, takeOutcome, takeStoredRun } from "../../dom/steps/stored.ts";
import { until } from "../../dom/until.ts";

type GetContext = () => Promise<Context | undefined>;

/** A message that scripts show on arrival may have gone before the agent asks. */
const GATHER_MS = 5000;
const LOAD_MS = 5000;

const messages = new Set<string>();

async function goOn(run: Run, getContext: GetContext): Promise<Outcome> {
  const stopped = (reason: string) => ({ status: "stopped", stepsDone: run.done, reason });
  await until(() => document.readyState === "complete", LOAD_MS);
  await whenDrawn(undefined);
  const context = await getContext();
  if (!context) return stopped("Nothing may be pressed on this page.");
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const failure = load && load.responseStatus >= 400 ? load.responseStatus : undefined;
  const shown = run.pressed ? [...new Set([...messages, ...shownMessages().values()])] : [];
  const arrival = { ...NO_REACTION, hasWritten: !!run.pressed, failure, messages: shown };
  return inTurn(() => new Runner(run, context, arrival).toEnd({ hasView: false })).catch((error) =>
    stopped(isToolError(error) ? error.message : `${error}`),
  );
}

export function noteArrival(getContext: GetContext): void {
  if (performance.now() < GATHER_MS) for (const text of shownMessages().values()) messages.add(text);
  const run = takeStoredRun();
  if (!run) return;
  // Steps that are left go on at once. An outcome alone is read when it is asked for.
  let outcome = run.done < run.steps.length ? goOn(run, getContext) : undefined;
  offerOutcome(() => (outcome ??= goOn(run, getContext)));
}

/** A call may come before the page's hook has run. */
export function arrivalOutcome(context: Context): Promise<Outcome | undefined> {
  noteArrival(async () => context);
  return takeOutcome();
}
