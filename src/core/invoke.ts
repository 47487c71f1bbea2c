import { failure, isFailure, isToolError, messageOf, ToolError, type ToolFailure } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import { resolveMentions } from "./mentions.ts";
import { jsonLength } from "./paging.ts";
import type { PlannedTool } from "./tool.ts";
import { toArguments, validateArguments } from "./validate.ts";

export interface Invocation {
  tool: PlannedTool;
  /** The tools on offer, which an error message may name. */
  offered: readonly PlannedTool[];
  input: unknown;
  signal: AbortSignal;
  maxChars: number;
  run(input: JsonObject): unknown;
}

/** The one way a tool runs, in the page and on a server. It never throws: a browser would lose the message. */
export async function invoke({ tool, offered, input, signal, maxChars, run }: Invocation): Promise<unknown> {
  try {
    signal.throwIfAborted();
    const given = toArguments(input);
    const checked = tool.checksOwnInput ? given : validateArguments(tool.inputSchema, given, tool.effect === "write");
    const result = (await untilAborted(run(checked), signal)) ?? {};
    const size = jsonLength(result);
    if (size > maxChars) {
      const done = tool.effect === "read" ? "Ask for less." : "The call itself was carried out.";
      throw new ToolError("too_large", `The result has ${size} characters, over the limit of ${maxChars}. ${done}`);
    }
    // A custom tool may return its failure.
    return isFailure(result) ? Object.assign({}, result, { isError: true }) : result;
  } catch (error) {
    return toFailure(signal.aborted ? new ToolError("cancelled", "The call was cancelled.") : error, offered);
  }
}

export function toFailure(error: unknown, offered: readonly PlannedTool[]): ToolFailure {
  const [code, message] = isToolError(error)
    ? [error.code, resolveMentions(error.message, offered)]
    : ["internal", `The tool failed: ${messageOf(error)}`];
  return failure(code, message.slice(0, 1000));
}

function untilAborted(work: unknown, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", reject));
  });
}
