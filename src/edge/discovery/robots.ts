// The owner's policy for crawlers, added to the site's own robots.txt.

import type { Config } from "../../config/schema.ts";
import { concat } from "../../core/bytes.ts";
import { shortHash } from "../../core/hash.ts";
import { readLimited } from "../../core/streams.ts";
import type { Visit } from "../host.ts";
import { askSiteFor } from "../markdown/respond.ts";
import { discard, fileResponse } from "../responses.ts";
import { isOriginsOwnFile } from "../routes/fallback.ts";

export const ROBOTS_PATH = "/robots.txt";
/** Crawlers need read only 500 KiB (RFC 9309, 2.5). A larger file than this passes as it is. */
const MAX_ROBOTS_BYTES = 2 ** 21;

export const hasRobotsPolicy = ({ robots }: Config) => !!robots.contentSignal || robots.disallowAgents.length > 0;

/** Crawlers join the groups that name them (RFC 9309, 2.2.1), so the site's own rules keep their force. */
export function robotsAddition({ robots: { contentSignal, disallowAgents } }: Config, own = ""): string {
  // A group without a rule would run on into ours.
  const isOpenEnded = /^user-agent/i.test(
    own
      .match(/^[ \t]*(user-agent|allow|disallow)(?=[ \t]*:)/gim)
      ?.at(-1)
      ?.trim() ?? "",
  );
  const groups = [
    isOpenEnded && "Disallow:",
    disallowAgents.length > 0 && [...disallowAgents.map((agent) => `User-agent: ${agent}`), "Disallow: /"].join("\n"),
    contentSignal &&
      !/^\s*content-signal\s*:/im.test(own) &&
      `User-agent: *\nContent-Signal: ${contentSignal}\nDisallow:`,
  ];
  return `${own && "\n"}${groups.filter(Boolean).join("\n\n")}\n`;
}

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
  const text = new TextDecoder().decode(own);
  const added = robotsAddition(visit.plan.config, text);
  const whole = concat([own, new TextEncoder().encode(added)]);
  return fileResponse(visit.request, {
    type: "text/plain; charset=utf-8",
    version: shortHash(text + added),
    body: () => whole,
  });
}
