import { ToolError } from "../../core/errors.ts";
import { missOf, unconfirmed } from "../../core/expectation.ts";
import { jsonLength, pageItems, pageText } from "../../core/paging.ts";
import { shorten } from "../../core/shorten.ts";
import { readLimited } from "../../core/streams.ts";
import { mediaTypeOf, readText } from "../../site/text-files.ts";
import { findList, valueAt, withFields } from "./json-parts.ts";
import type { PlannedHttpCall } from "./options.ts";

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

/** A message may stand outside a page's main content, and JSON may be spaced and escaped in any way. */
async function readingsOf(text: string, reply: unknown, page?: Response): Promise<string> {
  if (!page) return `${text}\n${JSON.stringify(reply)}`;
  const { body } = new DOMParser().parseFromString(await readText(page), "text/html");
  for (const unseen of body.querySelectorAll("script,style,textarea,[hidden]")) unseen.remove();
  return body.textContent;
}

/** The agent's own choice of a part of the reply. */
export interface Wanted {
  fields?: string[];
  cursor?: string;
}

const hasAnyOf = (reply: unknown, fields: string[] = []) =>
  fields.some((field) => valueAt(reply, field.split(".")[0] ?? "") !== undefined);

/** The request has been carried out by now, so a body that is too long is cut and never made an error. */
export async function resultOf(response: Response, call: PlannedHttpCall, wanted: Wanted, maxChars: number) {
  const { status } = response;
  const copy = call.expect?.text && mediaTypeOf(response).includes("html") ? response.clone() : undefined;
  const text = await textOf(response).catch((error) => {
    if (error instanceof ToolError) return `(Not shown. ${error.message})`;
    throw error;
  });
  if (!response.ok) {
    const excerpt = shorten(text, ERROR_EXCERPT_CHARS);
    throw new ToolError(CODES[status] ?? "unavailable", `The site answered HTTP ${status}. ${excerpt}`.trim());
  }
  const reply = mediaTypeOf(response).endsWith("json") ? parsed(text) : text;
  const miss = call.expect && missOf(call.expect, await readingsOf(text, reply, copy), new URL(response.url));
  if (miss) throw new ToolError("unconfirmed", unconfirmed(miss, text));
  if (!text) return { status };
  const list = findList(reply, call.items?.split("."));
  const isOfItems = list && (call.items || Array.isArray(reply) || !hasAnyOf(reply, call.fields ?? wanted.fields));
  const narrowed = (value: unknown) =>
    [call.fields, wanted.fields].reduce((at, fields) => (fields ? withFields(at, fields) : at), value);
  const body = isOfItems ? list.within(list.items.map(narrowed)) : narrowed(reply);
  if (jsonLength({ status, body }) <= maxChars && !wanted.cursor) return { status, body };

  const hasCursor = call.ownArguments?.includes("cursor");
  const room = maxChars - FRAME_CHARS;
  const long = findList(body, call.items?.split("."));
  const itemRoom = long ? room - jsonLength(long.within([])) : 0;
  if (long?.items.every((item) => jsonLength(item) < itemRoom - FRAME_CHARS)) {
    const { items, nextCursor } = pageItems(long.items, wanted.cursor, itemRoom);
    const more = nextCursor && (hasCursor ? { nextCursor } : { truncated: true });
    return { status, body: long.within(items), count: long.items.length, ...more };
  }
  const whole = typeof body === "string" ? body : JSON.stringify(body);
  const { text: part, nextCursor } = pageText(whole, wanted.cursor, room);
  const advice =
    typeof body !== "string" && call.ownArguments?.includes("fields") ? " Name the fields that you need." : "";
  const note = `Cut from ${whole.length} characters.${advice}`;
  return { status, body: part, truncated: true, note, ...(hasCursor && nextCursor && { nextCursor }) };
}
