import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { contentTypeOf } from "../core/content-type.ts";
import { readLimited } from "../core/streams.ts";

const MAX_TEXT_FILE_BYTES = 4 * 2 ** 20;

export const mediaTypeOf = (response: Response): string => contentTypeOf(response.headers.get("content-type")).type;

export const isText = (response: Response): boolean => /^text\/(plain|(x-)?markdown)$/.test(mediaTypeOf(response));

export const isHtml = (text: string): boolean => /^\s*<(!doctype|\?xml|html|head|body)\b/i.test(text);

export async function readText(response: Response): Promise<string> {
  const { charset } = contentTypeOf(response.headers.get("content-type"));
  const bytes = await readLimited(response.body, MAX_TEXT_FILE_BYTES);
  return new TextDecoder(charset).decode(bytes).replace(/\r\n?/g, "\n");
}
