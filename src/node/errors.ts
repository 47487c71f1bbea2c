import { messageOf } from "../core/errors.ts";
import { isObject } from "../core/json.ts";

/** A failure that one line explains. The CLI prints that line and exits 1. */
export class JobError extends Error {
  override name = "JobError";
}

/** The crawled site is at fault, not this machine. */
export class SiteError extends JobError {}

export function codeOf(error: unknown): string | undefined {
  return isObject(error) && typeof error.code === "string" ? error.code : undefined;
}

const MACHINE_FAULTS: Record<string, string> = {
  ENOSPC: "the disk is full",
  SQLITE_FULL: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "a file passed the system's limit on file sizes",
  EROFS: "the folder is read-only",
  SQLITE_READONLY: "the data folder is read-only",
  SQLITE_CANTOPEN: "the data folder cannot be written to",
  SQLITE_IOERR: "the disk refused a write, and may be full",
};

const faultCode = (error: unknown) => codeOf(error)?.replace(/^(SQLITE_[A-Z]+)_.*/, "$1") ?? "";

/** This machine's disk is at fault, so no page or pack is to blame. */
export const isMachineFault = (error: unknown): boolean =>
  faultCode(error) in MACHINE_FAULTS || faultCode(error).startsWith("SQLITE_");

export function describeFault(error: unknown): string {
  const plain = MACHINE_FAULTS[faultCode(error)];
  return plain ? `${plain}: ${messageOf(error)}` : messageOf(error);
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
