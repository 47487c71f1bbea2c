import type { ActionRules } from "../../core/action-rules.ts";
import { ToolError } from "../../core/errors.ts";
import type { DiscoveryContext, PageHandler } from "../../core/page-pack.ts";
import { isId } from "../../dom/actions/offer.ts";
import { noteArrival, startRun } from "../../dom/steps/arrival.ts";
import { type Context, checkedSteps, newRun } from "../../dom/steps/step.ts";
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
  return startRun(newRun(given, { isSingle: !!id }), context);
}

export const handlers: Record<string, PageHandler<ActionRules>> = {
  view_page: viewPage,
  list_page_actions: listActions,
  run_page_action: runAction,
};

/** Finds no tools: this is the hook that runs as a page loads and changes. */
export function discover({ contextOf }: DiscoveryContext<ActionRules>): [] {
  noteArrival(contextOf);
  return [];
}
