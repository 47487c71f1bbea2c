import { messageOf } from "../core/errors.ts";
import { isObject } from "../core/json.ts";

/** A failure that one line explains. The CLI prints that line and exits 1. */
export class JobError extends Error {
  override name = "JobError";
}

export function codeOf(error: unknown): string | undefined {
  return isObject(error) && typeof error.code === "string" ? error.code : undefined;
}

const NETWORK_FAILURES: Record<string, string> = {
  ECONNREFUSED: "connection refused",
  ECONNRESET: "connection reset",
  ENOTFOUND: "host name not found",
  EAI_AGAIN: "host name not found",
  UND_ERR_SOCKET: "connection closed early",
  UND_ERR_CONNECT_TIMEOUT: "timed out",
  UND_ERR_HEADERS_TIMEOUT: "timed out",
  UND_ERR_BODY_TIMEOUT: "timed out",
};

export function describeNetworkError(error: unknown): string {
  return NETWORK_FAILURES[codeOf(error) ?? ""] ?? messageOf(error).split("\n")[0] ?? "";
}

/** Turns the file system's refusal, such as a full disk, into one line. Any other error is a bug, and keeps its stack. */
export function explainFileError(error: unknown): never {
  if (!isObject(error) || !("syscall" in error)) throw error;
  throw new JobError(`${messageOf(error)}. No file is left half written; correct this and run the command again.`);
}
