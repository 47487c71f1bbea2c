// What is counted about a call, in the page and at the MCP endpoint alike.
import { isFailure } from "./errors.ts";
import { isObject } from "./json.ts";
import { jsonLength } from "./paging.ts";
import type { PlannedTool } from "./tool.ts";

export const MAX_MISS_CHARS = 200;
const NO_FILTERS = ["alternatives", "limit", "sort", "version"];

/** The body of a beacon, without its `path`. */
export interface CallReport {
  /** The tool's id, which a rename does not change. */
  tool: string;
  pack: string;
  /** `ok`, `empty`, or the error's code. */
  outcome: string;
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

interface FinishedCall {
  tool: Pick<PlannedTool, "id" | "pack" | "lookup">;
  input: unknown;
  result: unknown;
  /** From `performance.now()`. */
  startedAt: number;
}

export function reportCall({ tool, input, result, startedAt }: FinishedCall, keepsMisses: boolean): CallReport {
  const outcome = outcomeOf(tool, result);
  // With a filter, the site may well have the answer.
  const isPlain = isObject(input) && Object.keys(input).every((key) => [tool.lookup, ...NO_FILTERS].includes(key));
  const asked = keepsMisses && outcome === "empty" && isPlain && input[tool.lookup ?? ""];
  return {
    tool: tool.id,
    pack: tool.pack,
    outcome,
    ms: Math.round(performance.now() - startedAt),
    chars: jsonLength(result),
    miss: typeof asked === "string" ? asked.slice(0, MAX_MISS_CHARS) : undefined,
  };
}

function outcomeOf({ lookup }: FinishedCall["tool"], result: unknown): string {
  if (isFailure(result)) return result.error.code.slice(0, 64);
  if (!isObject(result)) return "ok";
  // A site's MCP server reports failure in this way.
  if (result.isError === true) return "failed";
  return lookup && result.count === 0 ? "empty" : "ok";
}
