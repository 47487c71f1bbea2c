// The owner's policy for crawlers, added to the site's own robots.txt.

import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import type { Config } from "../../config/schema.ts";
import { shortHash } from "../../core/hash.ts";
import { readLimited } from "../../core/streams.ts";
import type { Visit } from "../host.ts";
import { askSiteFor } from "../markdown/respond.ts";
import { discard, fileResponse } from "../responses.ts";
import { isOriginsOwnFile } from "../routes/fallback.ts";
import { policyConflicts, withPolicy } from "./robots-policy.ts";

export const ROBOTS_PATH = "/robots.txt";
/** Crawlers need read only 500 KiB (RFC 9309, 2.5). A larger file than this passes as it is. */
const MAX_ROBOTS_BYTES = 2 ** 21;

export const hasRobotsPolicy = ({ robots }: Config) => !!robots.contentSignal || robots.disallowAgents.length > 0;

export async function robotsRoute(visit: Visit): Promise<Response> {
  const response = await askSiteFor(visit, visit.url, "text/plain");
  const isOwn = isOriginsOwnFile(response, visit.url);
  // To a crawler, a failure means "stay off", and a redirect names the real file.
  if (response.status >= 500 || response.status === 429 || (isOwn && !response.ok)) return response;
  if (!isOwn) await discard(response);
  const body =
    isOwn && response.body && visit.host.decode(response.body, response.headers.get("content-encoding") ?? "identity");
  if (body === undefined) return response;
  const own = await readLimited(body || null, MAX_ROBOTS_BYTES);
  // Byte for byte, whatever its encoding.
  const text = latin1toString(own);
  for (const conflict of policyConflicts(visit.plan.config.robots, text)) visit.host.warnOnce(conflict, conflict);
  const whole = withPolicy(visit.plan.config.robots, text);
  return fileResponse(visit.request, {
    type: "text/plain; charset=utf-8",
    version: shortHash(whole),
    body: () => latin1fromString(whole),
  });
}
