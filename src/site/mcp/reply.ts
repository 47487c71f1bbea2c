// What a server's reply means for the agent.
import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Message } from "./wire.ts";

const INVALID_PARAMS = -32602;

export interface Reply {
  response: Response;
  answer?: Message;
}

/** A site may also turn a visitor away by redirecting to its sign-in page. */
export function isRefusal({ response, answer }: Reply): boolean {
  return response.status === 401 || response.status === 403 || (response.redirected && response.ok && !answer);
}

export function nextStep(isWrite?: boolean): string {
  return isWrite ? "The call may have been carried out: check before you repeat it." : "Try again shortly.";
}

export function resultOf(reply: Reply, isWrite?: boolean): JsonObject {
  if (!reply.answer?.result) throw failureOf(reply, isWrite);
  return reply.answer.result;
}

export function failureOf(reply: Reply, isWrite?: boolean): ToolError {
  const { status } = reply.response;
  const error = reply.answer?.error;
  const said = error ? ` It said: ${`${error.message}`.slice(0, 600)}` : "";
  if (status === 403) {
    return new ToolError(
      "not_allowed",
      `The site does not let this visitor do that. Ask them to check their account.${said}`,
    );
  }
  if (isRefusal(reply))
    return new ToolError("sign_in_required", "Ask the visitor to sign in on this site, then try again.");
  if (status === 429) return new ToolError("rate_limited", "The site's server is busy. Wait, then try again.");
  if (error?.code === INVALID_PARAMS)
    return new ToolError("invalid_input", `The site's server refused the call.${said}`);
  const what = error ? `failed with error ${error.code}` : `gave no MCP answer (status ${status})`;
  return new ToolError("unavailable", `The site's server ${what}. ${nextStep(isWrite)}${said}`);
}
