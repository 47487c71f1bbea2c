// The route of the MCP endpoint.
import type { Tool } from "@modelcontextprotocol/server";
import { ToolError } from "../../core/errors.ts";
import { toFailure } from "../../core/invoke.ts";
import type { PlannedTool } from "../../core/tool.ts";
import { GENERATED_HEADER } from "../headers.ts";
import type { Visit } from "../host.ts";
import { type Plan, plan } from "../plan.ts";
import { jsonResponse } from "../responses.ts";
import { callServerTool, serverTools } from "../server-tools.ts";
import { counted } from "../usage/count.ts";
import { instructionsOf, serverInfoOf } from "./address.ts";
import { whyForeign } from "./guards.ts";
import { admittingFailure, toCallToolResult } from "./results.ts";
import type { ToolSource } from "./server.ts";

/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000;

export async function mcpRoute(visit: Visit): Promise<Response> {
  const foreign = whyForeign(visit);
  if (foreign) return refuse(403, foreign);
  if (visit.request.method !== "POST") {
    return refuse(405, "This is an MCP endpoint (Streamable HTTP). Add its address to an MCP client.", {
      allow: "POST",
    });
  }
  const wait = visit.throttle()?.headers.get("retry-after");
  if (wait) return refuse(429, `Too many requests. Try again in ${wait} seconds.`, { "retry-after": wait });

  const { answerStatelessly } = await import("./server.ts");
  const answer = await answerStatelessly(visit.request, toolsOf({ ...visit, plan: endpointPlan(visit) }));
  const response = new Response(answer.body, answer);
  response.headers.set("cache-control", "no-store, no-transform");
  response.headers.set(GENERATED_HEADER, "generated");
  return response;
}

function refuse(status: number, message: string, headers?: Record<string, string>): Response {
  return jsonResponse({ jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }, status, headers);
}

const endpointPlans = new WeakMap<Plan, Plan>();

/**
 * The plan with only the endpoint's tools, so that no description or error names any other.
 * A client is on no page, so it gets no tool that is limited to `paths`.
 */
function endpointPlan({ plan: whole, snapshot }: Visit): Plan {
  const known = endpointPlans.get(whole);
  if (known) return known;
  const offered = serverTools(whole).filter(({ paths }) => !paths);
  const hidden = whole.tools.filter((tool) => !offered.includes(tool)).map(({ id }) => [id, { hidden: true }]);
  const config = { ...whole.config, tools: { ...whole.config.tools, ...Object.fromEntries(hidden) } };
  const narrowed = plan(config, snapshot?.meta, { server: true, base: whole.base });
  endpointPlans.set(whole, narrowed);
  return narrowed;
}

function toolsOf(visit: Visit): ToolSource {
  const { tools } = visit.plan;
  let calls = 0;
  return {
    info: serverInfoOf(visit),
    instructions: instructionsOf(visit),
    list: () => tools.map(describe),
    async call(name, input, { signal }) {
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) return undefined;
      // The request itself paid for one call, and a batch holds more.
      if (calls++ > 0 && visit.throttle()) {
        return toCallToolResult(toFailure(new ToolError("rate_limited", "Too many calls. Wait a minute."), tools));
      }
      return toCallToolResult(await counted(visit, tool, input, () => callServerTool(visit, tool, input, signal)));
    },
  };
}

function describe({ name, title, description, inputSchema, outputSchema }: PlannedTool): Tool {
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as Tool["inputSchema"],
    outputSchema: outputSchema && admittingFailure(outputSchema),
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}
