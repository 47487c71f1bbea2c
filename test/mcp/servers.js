// Real MCP servers from the official packages, as node:http handlers.
import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { McpServer as OldMcpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const INFO = { name: "test", version: "1.0.0" };
export const text = (value) => ({ content: [{ type: "text", text: value }] });

/** `log` gets the writes, and what became of slow calls. */
function withTools(server, log, cookieOf) {
  const annotations = { readOnlyHint: true };
  server.registerTool("whoami", { description: "The cookie.", annotations }, (context) => ({
    ...text(cookieOf(context) ?? "nobody"),
    _meta: { "example/kept": true },
  }));
  const inputSchema = z.object({ note: z.string().meta({ "x-mcp-header": "Note" }) });
  server.registerTool("save", { description: "Save a note.", inputSchema }, ({ note }) => {
    log.push(note);
    return { ...text("Saved"), structuredContent: { note } };
  });
  server.registerTool("slow", { description: "Never answers.", annotations }, (context) => {
    log.push("started");
    const { signal } = context.mcpReq ?? context;
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve(text(`${log.push("cancelled")}`))));
  });
  return server;
}

function generation1({ stateful, ...options }) {
  const log = [];
  const sessions = new Map();
  async function handler(req, res) {
    const id = req.headers["mcp-session-id"];
    if (id) return sessions.has(id) ? sessions.get(id).handleRequest(req, res) : res.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      ...options,
      sessionIdGenerator: stateful ? randomUUID : undefined,
      onsessioninitialized: (session) => sessions.set(session, transport),
      onsessionclosed: (session) => sessions.delete(session),
    });
    await withTools(new OldMcpServer(INFO), log, (extra) => extra.requestInfo.headers.cookie).connect(transport);
    await transport.handleRequest(req, res);
  }
  return { handler, log, sessions };
}

function generation2(options) {
  const log = [];
  const create = ({ requestInfo }) => withTools(new McpServer(INFO), log, () => requestInfo.headers.get("cookie"));
  const { fetch } = createMcpHandler(create, options);
  return { handler: getRequestListener((request) => fetch(request), { overrideGlobalObjects: false }), log };
}

export const SET_UPS = {
  "1.x stateful": () => generation1({ stateful: true }),
  "1.x stateless": () => generation1({}),
  "1.x JSON": () => generation1({ stateful: true, enableJsonResponse: true }),
  "2.x dual": () => generation2(),
  "2.x 2026-only": () => generation2({ legacy: "reject" }),
};

/**
 * A 2025 server for what the official ones will not do. A method returns its result, or answers through `res`.
 * `messages` records what it was sent.
 */
export function scripted(methods) {
  const messages = [];
  const all = { initialize: () => ({ protocolVersion: "2025-06-18" }), ...methods };
  async function handler(req, res) {
    const message = req.method === "POST" ? await json(req) : { id: null, method: req.method };
    messages.push(message);
    if (!("id" in message && message.method)) return res.writeHead(202).end();
    const method = all[message.method];
    const result = method?.(message.params, { req, res, id: message.id });
    if (res.headersSent || res.destroyed) return;
    const body = method ? { result } : { error: { code: -32601, message: "No such method" } };
    res.setHeader("content-type", "application/json").end(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...body }));
  }
  return { handler, messages, count: (method) => messages.filter((message) => message.method === method).length };
}
