import { constants, getPriority, setPriority } from "node:os";
import { isToolError } from "../../core/errors.ts";
import { convertToMarkdown, type MarkdownJob, type MarkdownResult } from "../../edge/markdown/convert.ts";

// Visitors' pages come first. Only Linux gives each thread its own priority.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

/** A thrown error loses its class between threads, so a refusal is returned. */
export type WorkerAnswer = MarkdownResult | { refusal: { code: string; message: string } };

export default function convert(job: MarkdownJob): WorkerAnswer {
  try {
    return convertToMarkdown(job);
  } catch (error) {
    if (!isToolError(error)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}
