// The rules of `<meta name="robots">` and X-Robots-Tag. No standard defines them, so this follows Google's account.
import { USER_AGENT } from "./client.ts";

/** Rules that take a value after a colon. Any other word before a colon names a crawler. */
const VALUED_RULE = /^(max-[\w-]+|unavailable_after)$/;
/** With `nosnippet` the page's text may not be shown, and showing its text is all that the index does. */
const FORBIDDING_RULE = /(?:^|[\s,;])(noindex|none|nosnippet|max-snippet:0+)(?=$|[\s,;])/;
/** The dates of RFC 822 and RFC 850 have a comma after the weekday. */
const WEEKDAY = /(unavailable_after:)(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,/g;

export interface Directives {
  /** The rule that keeps the page out of the index. */
  forbidding?: string;
  /** From this time on it is kept out, in milliseconds. */
  expiresAt?: number;
}

/** The rules of one header line that speak to us. After `googlebot:`, the line speaks to that crawler alone. */
function rulesForUs(line: string): string[] {
  let isForUs = true;
  const parts = line
    .toLowerCase()
    .replace(/\s*:\s*/g, ":")
    .replace(WEEKDAY, "$1")
    .split(",");
  return parts.flatMap((part) => {
    const [, name, rest = ""] = /^\s*([a-z*][\w-]*):(.*)$/s.exec(part) ?? [];
    const namesCrawler = name !== undefined && !VALUED_RULE.test(name);
    if (namesCrawler) isForUs = [USER_AGENT.toLowerCase(), "robots", "*"].includes(name);
    return isForUs ? [namesCrawler ? rest : part] : [];
  });
}

/** `lines` are header lines and the contents of meta tags, each by itself. The strictest rule counts. */
export function readDirectives(lines: string[]): Directives {
  const rules = lines.flatMap(rulesForUs);
  const ends = rules.map((rule) => Date.parse(/unavailable_after:(.*)/s.exec(rule)?.[1]?.toUpperCase() ?? ""));
  const expiresAt = ends.filter(Number.isFinite).sort((a, b) => a - b)[0];
  const forbidding = rules.map((rule) => FORBIDDING_RULE.exec(rule)?.[1]).find(Boolean);
  return { forbidding, expiresAt };
}
