// The route that pages report their calls to.
import { z } from "zod";
import { usageOptions } from "../../config/admin.ts";
import { isToolError } from "../../core/errors.ts";
import { parseJson } from "../../core/snapshot.ts";
import { readLimited } from "../../core/streams.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import { MAX_MISS_CHARS, MAX_STEP } from "../../core/usage.ts";
import type { Visit } from "../host.ts";
import { createRateLimiter } from "../rate-limit.ts";
import { errorResponse, generated, notFound, tooManyRequests } from "../responses.ts";
import { count } from "./count.ts";
import { knownPath, knownTool } from "./known.ts";

const MAX_BEACON_BYTES = 8192;
const MAX_MS = 3_600_000;
const MAX_CHARS = 100_000_000;

const upTo = (limit: number) =>
  z
    .int()
    .min(0)
    .transform((value) => Math.min(value, limit));

const beacon = z.object({
  tool: z.string().regex(TOOL_NAME),
  pack: z.string(),
  path: z.string().startsWith("/"),
  outcome: z.string(),
  ms: upTo(MAX_MS),
  chars: upTo(MAX_CHARS),
  miss: z.string().max(MAX_MISS_CHARS).optional(),
  step: z.int().min(1).max(MAX_STEP).optional(),
  settles: z.boolean().optional(),
});

/** Its own allowance, so that reporting a call never costs an agent a call. */
const limiter = createRateLimiter();

export async function eventsRoute(visit: Visit): Promise<Response> {
  const { request, plan, client } = visit;
  if (!plan.manifest.usage) return notFound();
  if (request.method !== "POST") return errorResponse(405, "not_allowed", "Use POST here.", { allow: "POST" });
  if (isFromAnotherSite(visit)) return errorResponse(403, "not_allowed", "Only this site's pages report calls.");
  const wait = limiter(client, usageOptions(plan.config.usage).beaconsPerMinute);
  if (wait) return tooManyRequests(wait);

  let report: z.output<typeof beacon>;
  try {
    report = beacon.parse(parseJson(await readLimited(request.body, MAX_BEACON_BYTES)));
  } catch (error) {
    return isToolError(error)
      ? errorResponse(413, error.code, error.message)
      : errorResponse(400, "invalid_input", "Send one JSON object with tool, pack, path, outcome, ms and chars.");
  }
  const tool = await knownTool(visit, report);
  // An unknown tool is no error: a page that is still open may report one that has since been switched off.
  if (tool) count(visit, { ...report, tool }, { source: "page", path: await knownPath(visit, report.path) });
  return generated(null, "text/plain", {}, 204);
}

function isFromAnotherSite({ request, origin, url }: Visit): boolean {
  const relation = request.headers.get("sec-fetch-site");
  if (relation) return relation !== "same-origin";
  const sender = request.headers.get("origin");
  return sender !== null && sender !== origin && sender !== url.origin;
}
