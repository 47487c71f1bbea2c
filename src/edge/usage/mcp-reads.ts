// Who called at the MCP endpoint, and which pages they asked for.
import { isObject } from "../../core/json.ts";

const MAX_NAME_CHARS = 40;
const CLIENT_INFO = "io.modelcontextprotocol/clientInfo";
const SESSION_HEADER = "mcp-session-id";

export interface McpRead {
  /** The path that the call named, with its query, or "". */
  address: string;
  isMissing: boolean;
}

/** By the endpoint's response, for a host that counts agents. */
export const mcpReads = new WeakMap<Response, { client?: string; calls: McpRead[] }>();

export function mcpReadOf(input: unknown, outcome: string, origin: string): McpRead {
  const given = isObject(input) ? (input.path ?? input.url) : undefined;
  const url =
    typeof given === "string" && /^(\/|https?:)/.test(given) && URL.canParse(given, origin) && new URL(given, origin);
  const address = url && url.origin === origin ? url.pathname + url.search : "";
  const isMissing = !!address && outcome === "not_found";
  return { address: isMissing || outcome === "ok" ? address : "", isMissing };
}

/** It becomes a metric's label and a line of a log, so only letters, digits and a few signs stay. */
function nameIn(info: unknown): string | undefined {
  const name = isObject(info) && typeof info.name === "string" ? info.name.slice(0, 10 * MAX_NAME_CHARS) : "";
  const plain = name.replace(/[^\p{L}\p{N}_.@/()-]+/gu, " ").trim();
  return [...plain].slice(0, MAX_NAME_CHARS).join("").trim() || undefined;
}

/**
 * A client of 2026 may name itself in each request. An older one does so only in `initialize`, and then sends back
 * the session id that it was given. So the id carries the name, and the server still keeps nothing.
 */
export function noteMcpReads(request: Request, message: unknown, response: Response, calls: McpRead[]): void {
  const { method, params } = isObject(message) ? message : { method: undefined, params: undefined };
  const { clientInfo, _meta: meta } = isObject(params) ? params : { clientInfo: undefined, _meta: undefined };
  const introduced = method === "initialize" && response.ok && nameIn(clientInfo);
  if (introduced)
    response.headers.set(SESSION_HEADER, `${crypto.randomUUID()}~${new URLSearchParams({ name: introduced })}`);
  const carried = new URLSearchParams(request.headers.get(SESSION_HEADER)?.split("~")[1]).get("name");
  const client = nameIn(isObject(meta) && meta[CLIENT_INFO]) ?? nameIn({ name: carried });
  mcpReads.set(response, { client, calls });
}
