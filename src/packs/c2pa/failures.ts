import { isToolError, messageOf, ToolError, type ToolFailure } from "../../core/errors.ts";

export const damaged = (part: string) => new ToolError("malformed", `The file's ${part} is damaged or cut short.`);

export const overLimit = (what: string, limit: number) =>
  new ToolError("too_large", `The file is over the limit of ${limit} ${what}.`);

/** One image's or manifest's failure, as a value beside the results of the others. */
export function failureOf(error: unknown): ToolFailure {
  return { error: { code: isToolError(error) ? error.code : "internal", message: messageOf(error) } };
}
