// The MCP SDK's server, for the endpoint and the relay. Import it lazily: the SDK is slow to load.
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createMcpHandler,
  type Implementation,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
import type { JsonObject } from "../../core/json.ts";

export interface CallExtras {
  signal: AbortSignal;
  /** The client can put a question to its user. */
  canAsk: boolean;
  /** Present when the call is made again with the answers. */
  state?: string;
  responses?: Record<string, unknown>;
}

export interface ToolSource {
  info: Implementation;
  instructions: string;
  /** The list can change while a client is connected. */
  listChanged?: boolean;
  list(): Tool[] | Promise<Tool[]>;
  /** Undefined for a tool that does not exist. */
  call(name: string, input: JsonObject, extras: CallExtras): Promise<CallToolResult | InputRequiredResult | undefined>;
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
    const declared = Reflect.get(mcpReq.envelope ?? {}, CLIENT_CAPABILITIES_META_KEY) as ClientCapabilities | undefined;
    const { elicitation } = declared ?? server.getClientCapabilities() ?? {};
    const result = await source.call(params.name, params.arguments ?? {}, {
      signal: mcpReq.signal,
      canAsk: !!elicitation && (!!elicitation.form || !elicitation.url),
      state: mcpReq.requestState<string>(),
      responses: mcpReq.inputResponses,
    });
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
  return createMcpHandler(() => createToolServer(source), { maxSubscriptions: 0 }).fetch(request);
}
