import { tokenProblems } from "../config/origin-trial.ts";
import type { Config } from "../config/schema.ts";
import type { Log } from "../node/log.ts";

/** Tokens are checked against `origin`, where it is known. */
export function announceTokens({ originTrialTokens, polyfill }: Config, origin: string | undefined, log: Log): void {
  for (const [i, token] of originTrialTokens.entries()) {
    for (const { message } of origin ? tokenProblems(token, origin, new Date()) : [])
      log.warn(`The origin-trial token originTrialTokens[${i}] ${message}.`);
  }
  if (originTrialTokens.length === 0 && !polyfill) {
    log.info(
      "Visitors' Chrome shows WebMCP only with an origin-trial token: add originTrialTokens, or polyfill, to the config.",
    );
  }
}
