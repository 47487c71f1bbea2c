// Starts a run, or picks up the one that led to this page.
import { isToolError } from "../../core/errors.ts";
import { hash32 } from "../../core/hash.ts";
import { shownMessages } from "../actions/messages.ts";
import { NO_REACTION } from "../actions/reaction.ts";
import { whenDrawn } from "../drawn.ts";
import { inTurn } from "../forms/timing.ts";
import { until } from "../until.ts";
import { type First, Runner } from "./run.ts";
import type { Context, Run } from "./step.ts";
import { hasOutcomeFor, type Outcome, offerOutcome, takeOutcome, takeStoredRun } from "./stored.ts";

/** By a tool's id. */
type GetContext = (id: string) => Promise<Context | undefined>;

/** A message that scripts show on arrival may have gone before the agent asks. */
const GATHER_MS = 5000;
const LOAD_MS = 5000;

const messages = new Set<string>();

async function goOn(run: Run, getContext: GetContext): Promise<Outcome> {
  const stopped = (reason: string) => ({ status: "stopped", stepsDone: run.done, reason });
  await until(() => document.readyState === "complete", LOAD_MS);
  await whenDrawn(undefined);
  // The agent waits for the rest with `view_page`, so a prompt is that tool's.
  const viewing = await getContext("view_page");
  const own = run.declared && (await getContext(run.declared.tool));
  const context = own ? { ...own, confirm: (viewing ?? own).confirm } : viewing;
  if (!context) return stopped("Nothing may be pressed on this page.");
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const failure = load && load.responseStatus >= 400 ? load.responseStatus : undefined;
  const shown = run.pressed ? [...new Set([...messages, ...shownMessages().values()])] : [];
  const news = shown.filter((text) => !run.hints?.includes(hash32(text)));
  const arrival = { ...NO_REACTION, hasWritten: !!run.pressed, failure, messages: news };
  return inTurn(() => new Runner(run, context, arrival).toEnd({ hasView: false })).catch((error) =>
    stopped(isToolError(error) ? error.message : `${error}`),
  );
}

export function noteArrival(getContext: GetContext): void {
  if (performance.now() < GATHER_MS) for (const text of shownMessages().values()) messages.add(text);
  const run = takeStoredRun();
  if (!run) return;
  // Steps that are left go on at once. So does the look for an owner's sign of success. Any other outcome is read when it is asked for.
  let outcome = run.done < run.steps.length || run.declared?.onlyReads === false ? goOn(run, getContext) : undefined;
  offerOutcome(run, () => (outcome ??= goOn(run, getContext)));
}

/** A call may come before the page's hook has run. */
export function arrivalOutcome(context: Context): Promise<Outcome | undefined> {
  noteArrival(context.contextOf);
  return takeOutcome();
}

/** An owner's tool that answered `loading` gives its outcome to the same call again. */
export async function repeatedCallsOutcome(call: number, context: Context): Promise<Outcome | undefined> {
  noteArrival(context.contextOf);
  return hasOutcomeFor(call) ? takeOutcome() : undefined;
}

export function startRun(run: Run, context: Context, first?: First): Promise<Outcome> {
  return inTurn(() => {
    context.signal.throwIfAborted();
    takeStoredRun();
    offerOutcome();
    return new Runner(run, context).toEnd({ first });
  });
}
