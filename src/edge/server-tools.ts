import { packsOf } from "../config/packs.ts";
import { ToolError } from "../core/errors.ts";
import { invoke } from "../core/invoke.ts";
import { NOT_INDEXED } from "../core/snapshot.ts";
import type { CallContext, PlannedTool } from "../core/tool.ts";
import type { Visit } from "./host.ts";
import { mcpEndpoint } from "./mcp/address.ts";
import type { Plan } from "./plan.ts";

/** The tools that a server answers: anonymous, read-only, and with no need for a page. */
export function serverTools(plan: Plan): PlannedTool[] {
  return plan.tools.filter((tool) => tool.runs === "anywhere" && tool.effect === "read");
}

export type ServerCall = Pick<Visit, "plan" | "snapshot" | "origin"> & { host: Pick<Visit["host"], "firstSnapshot"> };

/** Answers from the snapshot alone. Nothing of the request but `input` reaches the handler. */
export function callServerTool(
  call: ServerCall,
  tool: PlannedTool,
  input: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const { plan, origin, host } = call;
  const maxChars = tool.maxChars ?? plan.manifest.maxChars;
  const context: CallContext = {
    origin,
    base: plan.base,
    access: plan.access,
    settings: plan.manifest.packs[tool.pack]?.settings,
    data: tool.data,
    maxChars,
    signal,
    mcpEndpoint: mcpEndpoint(call),
    async snapshot() {
      const snapshot = call.snapshot ?? (await host.firstSnapshot?.());
      if (!snapshot) throw new ToolError("not_ready", NOT_INDEXED);
      return snapshot;
    },
  };
  const handler = packsOf(plan.config).find(({ id }) => id === tool.pack)?.handlers?.[tool.handler ?? tool.id];
  return invoke({
    tool,
    offered: serverTools(plan),
    input,
    signal,
    maxChars,
    run(args) {
      if (!handler) throw new Error(`the ${tool.pack} pack has no handler for ${tool.id}`);
      return handler(args, context);
    },
  });
}
