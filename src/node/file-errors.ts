import { messageOf } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import { JobError } from "./errors.ts";

/** Turns the file system's refusal, such as a full disk, into one line. Any other error is a bug, and keeps its stack. */
export function explainFileError(error: unknown): never {
  if (!isObject(error) || !("syscall" in error)) throw error;
  throw new JobError(`${messageOf(error)}. No file is left half written; correct this and run the command again.`);
}
