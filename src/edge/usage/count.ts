import { usageOptions } from "../../config/admin.ts";
import { type CallReport, type CountedCall, isFault, NO_FAULTS } from "../../core/usage.ts";
import type { Visit } from "../host.ts";

/** A closed list, because each becomes a metric's label. Any other code counts as `failed`. */
const OUTCOMES = new Set([
  ...NO_FAULTS,
  "invalid_input",
  "not_found",
  "not_allowed",
  "not_ready",
  "too_large",
  "unavailable",
  "cancelled",
  "timeout",
  "stale",
  "unconfirmed",
  "rate_limited",
  "sign_in_required",
  "internal",
]);

type Counting = Pick<Visit, "plan" | "host">;

export function count(
  { plan, host }: Counting,
  { tool, pack, outcome, ms, chars, miss, step, settles }: CallReport,
  where: Pick<CountedCall, "source" | "path">,
): void {
  const { enabled, misses } = usageOptions(plan.config.usage);
  if (!enabled) return;
  const isLookup = plan.tools.some(({ id, lookup }) => id === tool && lookup);
  const text = misses && outcome === "empty" && isLookup ? oneLine(miss ?? "") : "";
  host.count?.({
    ...where,
    tool,
    outcome: OUTCOMES.has(outcome) ? outcome : "failed",
    ms,
    chars,
    miss: text || undefined,
    // The steps of a page action are the agent's own, and differ from call to call.
    step: isFault(outcome) && pack !== "actions" ? step : undefined,
    settles,
  });
}

/** Also drops the marks that reorder text, and half a surrogate pair left by a cut. */
const oneLine = (text: string) => text.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim();
