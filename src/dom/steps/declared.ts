// How a run of an owner's tool ends: with the success that they described, or with the view that they asked for.
import { failure } from "../../core/errors.ts";
import { missOf, unconfirmed } from "../../core/expectation.ts";
import { isObject } from "../../core/json.ts";
import type { Offer } from "../actions/offer.ts";
import { viewScreen } from "../actions/screen-view.ts";
import { textOf } from "../tree/part.ts";
import type { Context, Declared, Run } from "./step.ts";
import type { Outcome } from "./stored.ts";

const MAX_PAGE_CHARS = 2_000_000;

/** A field's own value is no part of the page's text, so a refused form does not confirm itself. */
export const missOnScreen = ({ declared }: Run, { root }: Offer, messages: string[]): string | undefined =>
  declared?.expect && missOf(declared.expect, [...messages, textOf(root, MAX_PAGE_CHARS)].join("\n"), location);

function saidIn({ messages = [], invalid = [], view = "" }: Outcome): string {
  const complaints = [invalid].flat().map((note) => (isObject(note) ? note.message : ""));
  return [messages, complaints].flat().filter(Boolean).join(" ") || `${view}`;
}

export async function declaredOutcome(
  outcome: Outcome,
  { done, steps }: Run,
  { onlyReads, query, relabelled }: Declared,
  miss: string | undefined,
  context: Context,
): Promise<Outcome> {
  const renamed =
    relabelled.length > 0 && `The label of step ${relabelled.join(", ")} has changed, so its selector was used.`;
  const note = [outcome.note, renamed].filter(Boolean).join(" ") || undefined;
  if (done < steps.length) {
    const why = outcome.reason ?? "The step before it has not ended.";
    return {
      ...outcome,
      status: "stopped",
      reason: `Stopped before step ${done + 1} of ${steps.length}. ${why}`,
      note,
      isError: true,
    };
  }
  if (miss && outcome.status !== "pending")
    return { ...outcome, status: "stopped", note, ...failure("unconfirmed", unconfirmed(miss, saidIn(outcome))) };
  if (/^(stopped|invalid|failed)$/.test(outcome.status)) return { ...outcome, note, isError: true };
  if (outcome.status !== "done" || !(onlyReads || query)) return { ...outcome, note };
  const frame = { status: "done", stepsDone: done, messages: outcome.messages };
  // `view_page` needs the query to go on from the cursor.
  const seen = await viewScreen({ query }, context, { frame: { ...frame, query, note }, most: context.maxChars });
  return { ...seen, ...frame, query: seen.nextCursor && query };
}
