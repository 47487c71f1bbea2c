import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import robotsParser from "robots-parser";
import { isToolError } from "../../../core/errors.ts";
import { JobError } from "../../errors.ts";
import { type SiteClient, USER_AGENT } from "./client.ts";

/** RFC 9309 asks for at least 500 KiB. */
const MAX_ROBOTS_BYTES = 2 * 2 ** 20;
const MAX_DELAY_SECONDS = 10;
/** The rules are about paths, whatever the site is called. */
const ANY_ORIGIN = "http://site";

// The package is CommonJS, but its types describe an ES default export.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;

export interface Robots {
  allows(path: string): boolean;
  delayMs: number;
  sitemaps: string[];
}

export async function fetchRobots(client: SiteClient, obey: boolean): Promise<Robots> {
  const { response, bytes } = await client.fetchFile("/robots.txt", MAX_ROBOTS_BYTES).catch((error) => {
    throw isToolError(error) && error.code === "too_large"
      ? new JobError(`robots.txt is larger than the limit of ${MAX_ROBOTS_BYTES / 2 ** 20} MiB`)
      : error;
  });
  // RFC 9309, 2.3.1.4: while the rules cannot be read, nothing may be crawled.
  if (response.status >= 500 && obey) throw new JobError(`robots.txt answered with status ${response.status}`);
  const rules = parseRobots(`${ANY_ORIGIN}/robots.txt`, response.status === 200 ? legacyHookDecode(bytes) : "");
  return {
    allows: (path) => !obey || rules.isAllowed(ANY_ORIGIN + path, USER_AGENT) !== false,
    delayMs: obey ? Math.min(rules.getCrawlDelay(USER_AGENT) ?? 0, MAX_DELAY_SECONDS) * 1000 : 0,
    sitemaps: rules.getSitemaps(),
  };
}
