import { ToolError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import type { PlannedTool } from "../core/tool.ts";

/** Resolves once the visitor has allowed the call; throws a ToolError otherwise. */
export async function confirmWrite(tool: PlannedTool, input: JsonObject, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (!confirm(`${tool.name}\n${JSON.stringify(input, null, 2)}`)) {
    throw new ToolError("denied", "The visitor did not allow this. Nothing was sent.");
  }
}
