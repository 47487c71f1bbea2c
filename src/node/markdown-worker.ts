import { isToolError } from "../core/errors.ts";
import { convertToMarkdown, type MarkdownJob, type MarkdownResult } from "../edge/markdown/convert.ts";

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
