// What is counted about a call, in the page and at the MCP endpoint alike.
import { isFailure } from "./errors.ts";
import { isObject } from "./json.ts";
import { jsonLength } from "./paging.ts";
import type { PlannedTool } from "./tool.ts";

export const MAX_MISS_CHARS = 200;
export const MAX_STEP = 1000;
/** The outcomes that are no fault of the tool's. `pending` is a write whose end the agent was not told. */
export const NO_FAULTS = ["ok", "empty", "denied", "unanswered", "pending"];
const FAILED_STATUSES = ["failed", "invalid", "stopped"];
/** How a search or the catalogue says that its results may not answer the query. */
const WEAK_NOTE = /^(Weak matches|No product has all the words)/;
const NO_FILTERS = ["alternatives", "limit", "sort", "version"];

/** The body of a beacon, without its `path`. */
export interface CallReport {
  /** The tool's id, which a rename does not change. */
  tool: string;
  pack: string;
  /** One of `NO_FAULTS`, `failed`, or the error's code. */
  outcome: string;
  /** The step at which it failed, from 1. */
  step?: number;
  /** It is no new call, but the outcome of one that was reported as `pending`. */
  settles?: boolean;
  ms: number;
  /** The result's size, in characters of JSON. */
  chars: number;
  /** What a search or a question asked for in vain. */
  miss?: string;
}

export interface CountedCall extends Omit<CallReport, "pack"> {
  source: "page" | "mcp";
  /** An indexed page's path. Empty for any other page, and at the MCP endpoint. */
  path: string;
}

export interface FinishedCall {
  tool: Pick<PlannedTool, "id" | "pack" | "lookup" | "effect" | "goesOn">;
  input: unknown;
  result: unknown;
  /** From `performance.now()`. */
  startedAt: number;
  endedAt?: number;
}

export const isFault = (outcome: string): boolean => !NO_FAULTS.includes(outcome);

export function reportCall(call: FinishedCall, keepsMisses: boolean): CallReport {
  const { tool, input, result, startedAt, endedAt = performance.now() } = call;
  const { outcome, step } = endingOf(tool, result);
  // With a filter, the site may well have the answer.
  const isPlain = isObject(input) && Object.keys(input).every((key) => [tool.lookup, ...NO_FILTERS].includes(key));
  const asked = keepsMisses && outcome === "empty" && isPlain && input[tool.lookup ?? ""];
  return {
    tool: tool.id,
    pack: tool.pack,
    outcome,
    step,
    ms: Math.round(endedAt - startedAt),
    chars: jsonLength(result),
    miss: typeof asked === "string" ? asked.slice(0, MAX_MISS_CHARS) : undefined,
  };
}

type Judged = Pick<PlannedTool, "lookup" | "effect" | "goesOn">;

export function endingOf(tool: Judged, result: unknown): Pick<CallReport, "outcome" | "step"> {
  const outcome = outcomeOf(tool, result);
  const done =
    isFault(outcome) && isObject(result) && (result.status === "stopped" || result.error) && result.stepsDone;
  const isCount = typeof done === "number" && Number.isInteger(done) && done >= 0;
  return { outcome, step: isCount ? Math.min(done + 1, MAX_STEP) : undefined };
}

function outcomeOf({ lookup, effect, goesOn }: Judged, result: unknown): string {
  if (isFailure(result)) return result.error.code.slice(0, 64);
  if (!isObject(result)) return "ok";
  // A site's MCP server reports failure in this way.
  if (result.isError === true) return "failed";
  // What a read gives is the site's data, and may be an order whose status is "failed".
  const status = effect === "read" && result.stepsDone === undefined ? undefined : result.status;
  if (FAILED_STATUSES.includes(`${status}`)) return "failed";
  if ((effect === "write" || goesOn) && (status === "loading" || status === "pending")) return "pending";
  return lookup && (result.count === 0 || WEAK_NOTE.test(`${result.note}`)) ? "empty" : "ok";
}
