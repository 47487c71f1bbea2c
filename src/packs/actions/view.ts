import { viewScreen } from "../../dom/actions/screen-view.ts";
import { arrivalOutcome } from "../../dom/steps/arrival.ts";
import type { Context } from "../../dom/steps/step.ts";

export async function viewPage(input: { query?: string; cursor?: string }, context: Context) {
  const arrived = input.cursor ? undefined : await arrivalOutcome(context);
  if (arrived?.status === "loading") return arrived;
  if (!arrived) return viewScreen(input, context);
  // An owner's tool has chosen what to show.
  const { url, title, view, nextCursor, query, ...outcome } = arrived;
  if (view === undefined) return viewScreen(input, context, { frame: { outcome: arrived } });
  return input.query
    ? viewScreen(input, context, { frame: { outcome } })
    : { url, title, outcome, view, query, nextCursor };
}
