import { TextDecoder } from "@exodus/bytes/encoding.js";
// Imported here too: the sniffer require()s it, which Node 20 fails to do while another import() is still loading it.
import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Document } from "domhandler";
import sniffEncoding from "html-encoding-sniffer";
import { contentTypeOf } from "../core/content-type.ts";
import { tooLarge } from "./limits.ts";
import { parseDocument } from "./parse/parser.ts";

export const MAX_HTML_BYTES = 16 * 1024 * 1024;

/** Parses a page as it was sent or saved. The charset comes from the BOM, `contentType` or `<meta>`, else UTF-8. */
export function parseHtml(bytes: Uint8Array, contentType?: string): Document {
  checkLength(bytes.length);
  const { type, charset } = contentTypeOf(contentType);
  const encoding = sniffEncoding(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: "UTF-8" });
  // Node's own TextDecoder departs from the Encoding Standard for several legacy charsets.
  return parseHtmlText(
    new TextDecoder(normalizeEncoding(encoding) ?? undefined).decode(bytes),
    type === "application/xhtml+xml",
  );
}

/** In XHTML, any tag may close itself. */
export function parseHtmlText(html: string, isXhtml = false): Document {
  checkLength(html.length);
  const unmarked = html.replace(/^\ufeff/, "");
  const source = unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
  return parseDocument(source, isXhtml);
}

function checkLength(length: number): void {
  if (length > MAX_HTML_BYTES) throw tooLarge(`its HTML is over ${MAX_HTML_BYTES / 1024 / 1024} MiB`);
}
