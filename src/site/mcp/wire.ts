// MCP's Streamable HTTP messages, in both generations. Shared by the page and the survey.
import { EventSourceParserStream, ParseError } from "eventsource-parser/stream";
import { ToolError } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import { readLimited } from "../../core/streams.ts";

/** The revision with no handshake and no session. */
export const STATELESS_VERSION = "2026-07-28";
export const MAX_ANSWER_BYTES = 8 * 2 ** 20;

const CLIENT_INFO = { name: "toolfront", version: "1.0.0" };
export const INITIALIZE_PARAMS = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT_INFO };

export interface Message {
  id?: unknown;
  method?: string;
  params?: JsonObject;
  result?: JsonObject;
  error?: { code: number; message: string };
}

export interface Peer {
  /** The agreed revision. Absent before the handshake. */
  version?: string;
  session?: string;
}

export function peerHeaders({ version, session }: Peer): Record<string, string> {
  return {
    accept: "application/json, text/event-stream",
    ...(version && { "mcp-protocol-version": version }),
    ...(session && { "mcp-session-id": session }),
  };
}

/** The POST that carries one message to this peer. */
export function postOf(message: Message, peer: Peer, moreHeaders?: Record<string, string>) {
  const headers: Record<string, string> = { ...peerHeaders(peer), "content-type": "application/json" };
  let { params } = message;
  if (peer.version === STATELESS_VERSION && message.method) {
    Object.assign(headers, moreHeaders, { "mcp-method": message.method });
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": STATELESS_VERSION,
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
    };
    params = { ...params, _meta };
  }
  return { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", ...message, params }) };
}

export function speaksStateless(discovery: Message | undefined): boolean {
  const versions = discovery?.result?.supportedVersions;
  return Array.isArray(versions) && versions.includes(STATELESS_VERSION);
}

/** Where an event stream stopped, so that it can be resumed. */
export interface StreamPosition {
  lastEventId?: string;
  retryMs?: number;
}

/** Reads the answer to request `id` from JSON or an event stream. Undefined if the response holds none. */
export async function readAnswer(
  response: Response,
  id: number,
  onOther?: (message: Message) => void,
  position: StreamPosition = {},
): Promise<Message | undefined> {
  for await (const text of textsOf(response, position)) {
    for (const message of parseMessages(text)) {
      if (message.method) onOther?.(message);
      // A server that refuses a request unread answers with a null id.
      else if (isObject(message.error) && (message.id ?? id) === id) return message;
      else if (isObject(message.result) && message.id === id) return message;
    }
  }
  return undefined;
}

/** The parser holds a last CR back in case an LF follows, and so would never deliver an event that ends in one. */
function toLineFeeds(): TransformStream<string, string> {
  let followsCr = false;
  return new TransformStream({
    transform(text, controller) {
      controller.enqueue((followsCr ? text.replace(/^\n/, "") : text).replace(/\r\n?/g, "\n"));
      followsCr = text.endsWith("\r");
    },
  });
}

async function* textsOf({ headers, body }: Response, position: StreamPosition): AsyncGenerator<string> {
  if (!body || !/^text\/event-stream/i.test(headers.get("content-type") ?? "")) {
    return yield new TextDecoder().decode(await readLimited(body, MAX_ANSWER_BYTES));
  }
  let isTooLarge = false;
  const parser = new EventSourceParserStream({
    maxBufferSize: MAX_ANSWER_BYTES,
    onRetry: (ms) => (position.retryMs = ms),
    onError: (error) => (isTooLarge ||= error instanceof ParseError && error.type === "max-buffer-size-exceeded"),
  });
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(toLineFeeds()).pipeThrough(parser).getReader();
  try {
    for (let next = await events.read(); !next.done; next = await events.read()) {
      position.lastEventId = next.value.id ?? position.lastEventId;
      yield next.value.data;
    }
  } catch (error) {
    if (!isTooLarge) throw error;
    throw new ToolError("too_large", `The answer is larger than the limit of ${MAX_ANSWER_BYTES} bytes.`);
  } finally {
    // A server may leave the stream open after its answer.
    events.cancel().catch(() => {});
  }
}

function parseMessages(text: string): Message[] {
  try {
    return [JSON.parse(text)].flat().filter((message) => message?.jsonrpc === "2.0");
  } catch {
    return [];
  }
}
