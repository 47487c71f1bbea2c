import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import robotsParser from "robots-parser";
import { isToolError } from "../../../core/errors.ts";
import { readLimited } from "../../../core/streams.ts";
import { CRAWLER_AGENT } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { describeNetworkError, JobError, SiteError } from "../../errors.ts";
import { isPrivateHost } from "../../http/listen.ts";
import { MAX_REDIRECTS, redirectTarget, type SiteClient, USER_AGENT } from "./client.ts";
import { Pace } from "./pace.ts";
import { patiently } from "./read-page.ts";

/** RFC 9309 asks for at least 500 KiB. */
const MAX_ROBOTS_BYTES = 2 * 2 ** 20;
const MAX_DELAY_SECONDS = 10;
const OTHER_HOST_MS = 10_000;
/** The rules are about paths, whatever the site is called. */
const ANY_ORIGIN = "http://site";

// The package is CommonJS, but its types describe an ES default export.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;

export interface Robots {
  allows(path: string): boolean;
  sitemaps: string[];
  text?: string;
}

/** RFC 9309, 2.3.1.2: redirects are followed to other hosts too, though never from the public web into a private one. */
async function askForRules(client: SiteClient): Promise<Response> {
  let response = await client.follow("/robots.txt");
  let at = new URL("/robots.txt", client.origin);
  for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
    const target = redirectTarget(response, at);
    if (!target?.protocol.startsWith("http")) break;
    await discard(response);
    at = target;
    if (client.isOnSite(at)) response = await client.fetch(at.pathname + at.search);
    else if (isPrivateHost(at.hostname) && !client.isPrivate)
      throw new JobError(`robots.txt redirects to ${at.host}, a private address`);
    else {
      const headers = { "user-agent": CRAWLER_AGENT };
      response = await fetch(at, { headers, redirect: "manual", signal: AbortSignal.timeout(OTHER_HOST_MS) }).catch(
        (error) => {
          throw new JobError(`robots.txt redirects to ${at.host}: ${describeNetworkError(error.cause ?? error)}`);
        },
      );
    }
  }
  return response;
}

async function readRules(response: Response, obey: boolean): Promise<string> {
  const bytes = await readLimited(response.body, MAX_ROBOTS_BYTES).catch((error) => {
    throw isToolError(error) && error.code === "too_large"
      ? new JobError(`robots.txt is larger than the limit of ${MAX_ROBOTS_BYTES / 2 ** 20} MiB`)
      : error;
  });
  // RFC 9309, 2.3.1.4: while the rules cannot be read, nothing may be crawled.
  if ((response.status >= 500 || response.status === 429) && obey)
    throw new JobError(`robots.txt answered with status ${response.status}`);
  return response.status === 200 ? legacyHookDecode(bytes) : "";
}

/** Throws if the site cannot be reached. */
export async function fetchRobots(client: SiteClient, obey: boolean, pace = new Pace()): Promise<Robots> {
  const text = await patiently(
    pace,
    () => (obey ? askForRules(client) : client.follow("/robots.txt")),
    (response) => readRules(response, obey),
  ).catch((error) => {
    throw new SiteError(describeNetworkError(error));
  });
  const rules = parseRobots(`${ANY_ORIGIN}/robots.txt`, text);
  pace.delayMs = obey ? Math.min(rules.getCrawlDelay(USER_AGENT) ?? 0, MAX_DELAY_SECONDS) * 1000 : 0;
  return {
    allows: (path) => !obey || rules.isAllowed(ANY_ORIGIN + path, USER_AGENT) !== false,
    sitemaps: rules.getSitemaps(),
    text,
  };
}
