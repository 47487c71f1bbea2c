import type { ActionRules } from "../../core/action-rules.ts";
import { ToolError } from "../../core/errors.ts";
import type { DiscoveryContext, PageHandler } from "../../core/page-pack.ts";
import { isId } from "../../dom/actions/offer.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import { Runner } from "../../dom/steps/run.ts";
import { type Context, checkedSteps, type Run } from "../../dom/steps/step.ts";
import { offerOutcome, takeStoredRun } from "../../dom/steps/stored.ts";
import { noteArrival } from "./arrival.ts";
import { listActions } from "./list.ts";
import { viewPage } from "./view.ts";

function runAction({ id, steps = [] }: { id?: string; steps?: Record<string, unknown>[] }, context: Context) {
  if (id && steps.length > 0) throw new ToolError("invalid_input", "Give an id or steps, not both.");
  if (id && !isId(id))
    throw new ToolError(
      "stale",
      "No control here has this id, so nothing was pressed. Call {tool:list_page_actions} again.",
    );
  const given = id ? [{ press: id }] : checkedSteps(steps);
  const run: Run = { steps: given, done: 0, isAllowed: false, isSingle: !!id, path: location.pathname, lines: [] };
  return inTurn(() => {
    context.signal.throwIfAborted();
    takeStoredRun();
    offerOutcome(undefined);
    return new Runner(run, context).toEnd();
  });
}

export const handlers: Record<string, PageHandler<ActionRules>> = {
  view_page: viewPage,
  list_page_actions: listActions,
  run_page_action: runAction,
};

/** Finds no tools: this is the hook that runs as a page loads and changes. */
export function discover({ contextOf }: DiscoveryContext<ActionRules>): [] {
  // The agent waits for the rest with that tool, so a prompt is that tool's.
  noteArrival(() => contextOf("view_page"));
  return [];
}
