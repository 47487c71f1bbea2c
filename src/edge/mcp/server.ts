// The MCP SDK's server, for the endpoint and the relay. Import it lazily: the SDK is slow to load.
import {
  type CallToolResult,
  createMcpHandler,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
import type { JsonObject } from "../../core/json.ts";

const MAX_REQUEST_BYTES = 64 * 1024;

export interface ToolSource {
  info: Implementation;
  instructions: string;
  /** The list can change while a client is connected. */
  listChanged?: boolean;
  list(): Tool[] | Promise<Tool[]>;
  /** Undefined for a tool that does not exist. */
  call(name: string, input: JsonObject, signal: AbortSignal): Promise<CallToolResult | undefined>;
}

/** The low-level server, because the tools check their own input and say more than the SDK would. */
export function createToolServer(source: ToolSource): Server {
  const server = new Server(source.info, {
    capabilities: { tools: { listChanged: !!source.listChanged } },
    instructions: source.instructions,
    // The default one generates code, which Workers forbid.
    jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
  });
  server.setRequestHandler("tools/list", async () => ({ tools: await source.list() }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const result = await source.call(params.name, params.arguments ?? {}, mcpReq.signal);
    if (result) return result;
    const names = (await source.list()).map(({ name }) => name).join(", ");
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `No tool is named ${params.name.slice(0, 128)}. The tools are: ${names || "none"}.`,
    );
  });
  return server;
}

/** Answers one HTTP request of either protocol generation, and keeps nothing. */
export function answerStatelessly(request: Request, source: ToolSource): Promise<Response> {
  const options = { maxRequestBodySize: MAX_REQUEST_BYTES, maxSubscriptions: 0 };
  return createMcpHandler(() => createToolServer(source), options).fetch(request);
}
