// One request to the MCP endpoint and its answer. Both are plain data, so that any thread can do the work.
import type { Tool } from "@modelcontextprotocol/server";
import pLimit from "p-limit";
import { failure } from "../../core/errors.ts";
import type { PlannedTool } from "../../core/tool.ts";
import { type CallReport, reportCall } from "../../core/usage.ts";
import type { SiteCall } from "../host.ts";
import { runServerTool, type ToolHost } from "../server-tools.ts";
import { type McpRead, mcpReadOf } from "../usage/mcp-reads.ts";
import { instructionsOf, serverInfoOf } from "./address.ts";
import { admittingFailure, toCallToolResult } from "./results.ts";

export interface McpRequest {
  url: string;
  headers: [string, string][];
  body: string;
  /** How many calls the client has paid for. A batch may hold more. */
  allowance: number;
}

export interface McpAnswer {
  status: number;
  headers: [string, string][];
  body: string;
  calls: (CallReport & { read: McpRead })[];
}

export async function answerMcp(host: ToolHost, site: SiteCall, asked: McpRequest): Promise<McpAnswer> {
  const { answerStatelessly } = await import("./server.ts");
  const { tools } = site.plan;
  const [calls, inTurn] = [[] as McpAnswer["calls"], pLimit(1)];

  async function run(tool: PlannedTool, input: unknown): Promise<unknown> {
    if (calls.length >= asked.allowance) return failure("rate_limited", "Too many calls. Wait a minute.");
    const startedAt = performance.now();
    const result = await runServerTool(host, { ...site, tool, input });
    const report = reportCall({ tool, input, result, startedAt }, true);
    calls.push({ ...report, read: mcpReadOf(input, report.outcome, site.origin) });
    return result;
  }

  const request = new Request(asked.url, { method: "POST", headers: asked.headers, body: asked.body });
  const response = await answerStatelessly(request, {
    info: serverInfoOf(site),
    instructions: instructionsOf(site),
    list: () => tools.map(describe),
    async call(name, input) {
      const tool = tools.find((candidate) => candidate.name === name);
      return tool && toCallToolResult(await inTurn(run, tool, input));
    },
  });
  return { status: response.status, headers: [...response.headers], body: await response.text(), calls };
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
