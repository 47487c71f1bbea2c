import { ToolError } from "../../core/errors.ts";
import { jsonLength, pageText } from "../../core/paging.ts";
import { shorten } from "../../core/shorten.ts";
import { readLimited } from "../../core/streams.ts";
import { mediaTypeOf, readText } from "../../site/text-files.ts";

const ERROR_EXCERPT_CHARS = 600;
/** Room for the result's other fields. */
const FRAME_CHARS = 200;

const CODES: Record<number, string> = {
  400: "invalid_input",
  401: "not_allowed",
  403: "not_allowed",
  404: "not_found",
  410: "not_found",
  413: "too_large",
  422: "invalid_input",
  429: "rate_limited",
};

async function markdownOf(response: Response): Promise<string> {
  const [{ MAX_HTML_BYTES, parseHtml }, { convertPage }] = await Promise.all([
    import("../../text/html.ts"),
    import("../../text/page.ts"),
  ]);
  const bytes = await readLimited(response.body, MAX_HTML_BYTES);
  const root = parseHtml(bytes, response.headers.get("content-type") ?? undefined);
  return convertPage(root, new URL(response.url), {}).markdown;
}

async function textOf(response: Response): Promise<string> {
  const type = mediaTypeOf(response);
  if (type.includes("html")) return markdownOf(response);
  if (/^(text\/|$)|json$|xml$/.test(type)) return readText(response);
  await response.body?.cancel();
  return `(A file of type ${shorten(type, 80)}, not shown.)`;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The request has been carried out by now, so a body that is too long is cut and never made an error. */
export async function resultOf(response: Response, maxChars: number) {
  const { status } = response;
  const text = await textOf(response).catch((error) => {
    if (error instanceof ToolError) return `(Not shown. ${error.message})`;
    throw error;
  });
  if (!response.ok) {
    const excerpt = shorten(text, ERROR_EXCERPT_CHARS);
    throw new ToolError(CODES[status] ?? "unavailable", `The site answered HTTP ${status}. ${excerpt}`.trim());
  }
  if (!text) return { status };
  const whole = { status, body: mediaTypeOf(response).endsWith("json") ? parsed(text) : text };
  if (jsonLength(whole) <= maxChars) return whole;
  const note = `Cut from ${text.length} characters.`;
  return { status, body: pageText(text, undefined, maxChars - FRAME_CHARS).text, truncated: true, note };
}
