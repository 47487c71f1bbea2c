import type { FailingStep } from "../../node/usage/types.ts";
import { counted, day } from "../format.ts";
import { useApi } from "../hooks.ts";

export const useFailingSteps = (): FailingStep[] =>
  useApi<FailingStep[]>("failing-steps", { everyMs: 5000 }).value ?? [];

export function FailingStepLine({ failing: { step, outcome, failures, since, okAt } }: { failing: FailingStep }) {
  const what = outcome === "unconfirmed" ? "The expected result has been missing" : `Step ${step} has failed`;
  const when = failures === 1 ? `once, on ${day(since)}` : `${counted(failures, "time")} since ${day(since)}`;
  return (
    <p class="failing">
      {what} {when}. {okAt ? `The tool last worked on ${day(okAt)}.` : "No call of it has worked yet."}
    </p>
  );
}
