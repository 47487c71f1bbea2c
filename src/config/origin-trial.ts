import { z } from "zod";

/** A token is base64 of: version (1 byte), signature (64), payload length (4), JSON payload. */
const PAYLOAD_OFFSET = 69;
const WARN_DAYS_AHEAD = 14;

const payloadSchema = z.object({
  origin: z.url(),
  feature: z.string(),
  expiry: z.number().min(0).max(2e11),
  isSubdomain: z.boolean().optional(),
  isThirdParty: z.boolean().optional(),
});

export type TrialToken = z.output<typeof payloadSchema>;

/** Reads what a token says. Its signature is the browser's to check. */
export function readToken(token: string): TrialToken | undefined {
  try {
    return payloadSchema.parse(JSON.parse(atob(token).slice(PAYLOAD_OFFSET)));
  } catch {
    return undefined;
  }
}

export interface TokenProblem {
  /** The browser ignores the token already. */
  fatal: boolean;
  message: string;
}

/** Why this token will not, or soon will not, switch WebMCP on at `origin`. */
export function tokenProblems(token: string, origin: string, now: Date): TokenProblem[] {
  const fatal = (message: string) => ({ fatal: true, message });
  const payload = readToken(token);
  if (!payload) return [fatal("is not an origin-trial token; paste it again, whole")];

  const problems: TokenProblem[] = [];
  const expiry = new Date(payload.expiry * 1000);
  const day = expiry.toISOString().slice(0, 10);
  if (expiry <= now) problems.push(fatal(`expired on ${day}; renew it`));
  else if (expiry.getTime() - now.getTime() < WARN_DAYS_AHEAD * 86_400_000) {
    problems.push({ fatal: false, message: `expires on ${day}; renew it` });
  }
  if (!covers(payload, new URL(origin))) {
    problems.push(
      fatal(
        `is for another origin, ${new URL(payload.origin).origin}, not ${origin}; register this origin, or correct --site`,
      ),
    );
  }
  if (!/webmcp/i.test(payload.feature))
    problems.push(fatal(`is for the trial ${JSON.stringify(payload.feature)}, not WebMCP`));
  if (payload.isThirdParty)
    problems.push(fatal("is a third-party token, which a page cannot send; register without that option"));
  return problems;
}

function covers(token: TrialToken, site: URL): boolean {
  const issued = new URL(token.origin);
  const hostMatches =
    site.hostname === issued.hostname || (!!token.isSubdomain && site.hostname.endsWith(`.${issued.hostname}`));
  return hostMatches && site.protocol === issued.protocol && site.port === issued.port;
}
