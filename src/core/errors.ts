import { isObject } from "./json.ts";

export interface ToolFailure {
  error: { code: string; message: string };
  /** On every failure of a whole call, since some agents take any value without it for a success. */
  isError?: true;
}

export const failure = (code: string, message: string): ToolFailure => ({ error: { code, message }, isError: true });

/**
 * Thrown by a handler, returned to the agent as a value. The message says what to do next, and
 * names another tool as `{tool:search_site}` so that a rename cannot strand it.
 *
 * Shared codes: invalid_input, not_found, not_allowed, not_ready, too_large, unavailable,
 * cancelled, timeout, denied, rate_limited, internal.
 */
export class ToolError extends Error {
  override name = "ToolError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** By name, because each browser bundle has its own copy of the class. */
export function isToolError(error: unknown): error is ToolError {
  return error instanceof Error && error.name === "ToolError";
}

export function isFailure(result: unknown): result is ToolFailure {
  return isObject(result) && isObject(result.error) && typeof result.error.code === "string";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
