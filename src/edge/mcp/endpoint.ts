// The route of the MCP endpoint.
import { isToolError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { readLimited } from "../../core/streams.ts";
import { GENERATED_HEADER } from "../headers.ts";
import type { Visit } from "../host.ts";
import { type Plan, plan } from "../plan.ts";
import { jsonResponse } from "../responses.ts";
import { serverTools, siteCallOf } from "../server-tools.ts";
import { count } from "../usage/count.ts";
import { noteMcpReads } from "../usage/mcp-reads.ts";
import { answerMcp } from "./exchange.ts";
import { whyForeign } from "./guards.ts";

const MAX_REQUEST_BYTES = 64 * 1024;
const MAX_BATCHED_CALLS = 32;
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

  try {
    return await exchange(visit);
  } catch (error) {
    if (isToolError(error) && error.code === "too_large") return refuse(413, error.message);
    if (isToolError(error) && error.code === "rate_limited") return refuse(429, error.message, { "retry-after": "2" });
    throw error;
  }
}

async function exchange(visit: Visit): Promise<Response> {
  const { request, host } = visit;
  const body = new TextDecoder().decode(await readLimited(request.body, MAX_REQUEST_BYTES));
  const messages = messagesIn(body);
  const asked = { url: request.url, headers: [...request.headers], body, allowance: payForCalls(visit, messages) };
  const site = siteCallOf({ ...visit, plan: endpointPlan(visit) }, request.signal);
  const startedAt = performance.now();
  const answer = await (host.answerMcpApart ? host.answerMcpApart(site, asked) : answerMcp(host, site, asked));
  // With the time in the queue.
  const ms = Math.round(performance.now() - startedAt);
  for (const call of answer.calls) count(visit, { ...call, ms }, { source: "mcp", path: "" });

  const response = new Response(answer.body || null, { status: answer.status, headers: answer.headers });
  response.headers.set("cache-control", "no-store, no-transform");
  response.headers.set(GENERATED_HEADER, "generated");
  const reads = answer.calls.map(({ read }) => read);
  if (visit.plan.manifest.usage) noteMcpReads(request, messages[0], response, reads);
  return response;
}

function messagesIn(body: string): unknown[] {
  try {
    return [JSON.parse(body)].flat();
  } catch {
    // The SDK says what is wrong with it.
    return [];
  }
}

/** The request itself paid for one call, and a batch holds more. */
function payForCalls({ throttle }: Visit, messages: unknown[]): number {
  const calls = messages.filter((message) => isObject(message) && message.method === "tools/call").length;
  let paid = 1;
  while (paid < Math.min(calls, MAX_BATCHED_CALLS) && !throttle()) paid++;
  return paid;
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
