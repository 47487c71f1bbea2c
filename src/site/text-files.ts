import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { readLimited } from "../core/streams.ts";

const MAX_TEXT_FILE_BYTES = 4 * 2 ** 20;

export function mediaTypeOf(response: Response): string {
  return response.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
}

export const isText = (response: Response): boolean => /^text\/(plain|(x-)?markdown)$/.test(mediaTypeOf(response));

export const isHtml = (text: string): boolean => /^\s*<(!doctype|\?xml|html|head|body)\b/i.test(text);

export async function readText(response: Response): Promise<string> {
  const charset = /charset="?([\w:.-]+)/i.exec(response.headers.get("content-type") ?? "")?.[1];
  const bytes = await readLimited(response.body, MAX_TEXT_FILE_BYTES);
  return new TextDecoder(charset).decode(bytes).replace(/\r\n?/g, "\n");
}
